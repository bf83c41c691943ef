// The evidence: all the reviews behind a count, and the wordings in them.

import { addressWith, exactAddress } from "./address.js";
import { countWordings, meanRating } from "./counting.js";
import { SIDES } from "./data.js";
import { el, words } from "./dom.js";
import { describeFilters, periodText } from "./filter-bar.js";
import { filterReviews } from "./filtering.js";
import { counted, number, percent, ratingText } from "./format.js";
import { reviewList, reviewTable } from "./review-list.js";
import { findSubject, narrowSubject, reviewsOn } from "./subjects.js";
import { paged } from "./widgets.js";

const FIRST_WORDINGS = 8;
const SIDE_NOUNS = ["Complaint", "Praise", "Neutral"];
const ROLE_TITLES = { aspect: "About", opinion: "In their words" };

function panelScope({ data, state, reviews }) {
  const { inGroup, inFrom, inTo, notGroup, notFrom, notTo } = state;
  const inside = filterReviews(data, reviews, { group: inGroup, from: inFrom, to: inTo });
  if (!notGroup && !notFrom) return inside;
  const outside = new Set(
    filterReviews(data, inside, { group: notGroup, from: notFrom, to: notTo }),
  );
  const isPlaced = (review) => !notFrom || data.day?.values[review] !== null;
  return inside.filter((review) => !outside.has(review) && isPlaced(review));
}

function describeScope({ data, state }) {
  return [
    ...describeFilters(data, state),
    state.inGroup && words(state.inGroup),
    state.notGroup && ["not ", words(state.notGroup)],
    periodText(state.inFrom, state.inTo),
    state.notFrom && `not ${periodText(state.notFrom, state.notTo)}`,
  ].filter(Boolean);
}

// Each role's counts follow the choice in the other, so that they are what a click will show.
function wordingChips(context, scope, subject, role) {
  const { data, state } = context;
  const narrowed = narrowSubject(data, subject, { ...state, [role]: "" });
  const wordings = countWordings(data, scope, narrowed, role)
    .map(({ place, count }) => ({ text: data[`${role}s`][place], count }))
    .filter(({ text }) => text);
  const { shown, more } = paged({ state }, `${role}s`, wordings, FIRST_WORDINGS);
  const chosen = wordings.slice(shown.length).filter(({ text }) => text === state[role]);
  const chips = [...shown, ...chosen].map(({ text, count }, place) => {
    const isChosen = text === state[role];
    const href = exactAddress({ [role]: isChosen ? "" : text, listed: "" });
    const attributes = { href, id: `${role}-${place}`, "aria-current": isChosen };
    return el("a.chip", attributes, words(text), " ", el("b", {}, number(count)));
  });
  const title = el("h3", {}, ROLE_TITLES[role]);
  return (
    chips.length > 0 && [title, el(`p.chips.${role}s.${SIDES[subject.side]}`, {}, chips, more)]
  );
}

function otherViews({ data }, subject) {
  const link = (view, text) => {
    const href = addressWith({ view, focus: subject.key });
    return el("a", { href }, text);
  };
  return [
    data.group && link("groups", "Compare groups"),
    data.day && link("time", "See over time"),
  ];
}

// Null where the address opens nothing that this report has.
export function panelView(context) {
  const { data, state } = context;
  const whole = findSubject(data, state.open);
  if (!whole) return null;
  const scope = panelScope(context);
  const subject = narrowSubject(data, whole, state);
  const reviews = reviewsOn(data, scope, subject);
  const rating = meanRating(data, reviews);
  const { menu, list } = reviewList(context, reviews, subject, "listed");
  const hasSide = subject.side !== undefined;
  const figures = [
    hasSide && el(`b.${SIDES[subject.side]}`, {}, SIDE_NOUNS[subject.side]),
    reviews.length < scope.length &&
      el("span", {}, `${percent(reviews.length / scope.length)} of ${counted(scope.length)}`),
    rating !== null && el("span", {}, `rated ${ratingText(data, rating)}`),
    describeScope(context).map((text) => el("span", {}, text)),
  ];
  return {
    title: words(subject.name),
    content: [
      el("p.facts", {}, figures),
      hasSide && el("p.links", {}, otherViews(context, subject)),
      hasSide && ["aspect", "opinion"].map((role) => wordingChips(context, scope, whole, role)),
      el("div.head", {}, el("h3", { id: "panel-count" }, counted(reviews.length)), menu),
      list,
    ],
    table: () => reviewTable(data, reviews),
  };
}
