// What surrounds every view: the heading, the tabs, the notes and the panel's window.

import { addressWith, SCOPE_KEYS } from "./address.js";
import { meanRating } from "./counting.js";
import { byId, el, fill, words } from "./dom.js";
import { describeFilters } from "./filter-bar.js";
import { counted, number, ratingText } from "./format.js";
import { dayName, dayRange } from "./periods.js";

let openScope = null;
let opener = null;

export function showHeading(data) {
  document.title = `What reviewers say: ${data.title}`;
  fill(byId("source"), words(data.title));
  const facts = [
    counted(data.size),
    data.day && dayRange(data.day.values).map(dayName).join(" to "),
    data.rating && `rated ${ratingText(data, meanRating(data, data.all), 2)} on average`,
  ];
  fill(
    byId("facts"),
    facts.map((fact) => fact && el("span", {}, fact)),
  );
  const sample = [
    `The counts are exact, but the texts are a sample: ${number(data.textCount)} of the `,
    `${counted(data.size)}. Search sees only those.`,
  ];
  const notes = [...data.notes, data.textCount < data.size && sample];
  fill(
    byId("notes"),
    notes.map((note) => note && el("li", {}, note)),
  );
  byId("about-cost").hidden = !data.rating;
  if (data.rating) fill(byId("usual"), ratingText(data, data.rating.usual));
}

export function showTabs(views, current) {
  const tabs = views.map(({ key, title }) => {
    const href = addressWith({ view: key === views[0].key ? "" : key });
    return el(
      "a",
      { href, id: `tab-${key}`, "aria-current": key === current.key && "page" },
      title,
    );
  });
  fill(byId("tabs"), tabs);
}

export function showScope({ data, state, reviews }) {
  const filters = describeFilters(data, state);
  const rating = !state.stars && meanRating(data, reviews);
  byId("scope").hidden = !filters.length;
  fill(
    byId("scope-text"),
    el("b", {}, `${number(reviews.length)} of ${counted(data.size)}`),
    filters.map((text) => el("span", {}, text)),
    rating && el("span", {}, `rated ${ratingText(data, rating)}`),
  );
}

// The panel takes the keyboard when it opens, starts at its top, and gives the keyboard back.
export function showPanel(panel, state) {
  const scope = panel && JSON.stringify(SCOPE_KEYS.map((key) => state[key]));
  if (panel && !openScope) opener = document.activeElement;
  document.body.classList.toggle("has-panel", Boolean(panel));
  byId("page").inert = Boolean(panel);
  byId("overlay").hidden = !panel;
  fill(byId("panel-title"), panel?.title);
  fill(byId("panel-body"), panel?.content);
  if (panel && scope !== openScope) {
    byId("panel-body").scrollTop = 0;
    byId("panel-body").focus();
  } else if (!panel && openScope) {
    (opener?.isConnected ? opener : byId("view")).focus({ preventScroll: true });
  }
  openScope = scope;
}
