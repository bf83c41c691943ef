// Draw the view that the address names, and again whenever it changes.

import { addressWith, go, PANEL_KEYS, readState, watchAddress, without } from "./address.js";
import { tallyPoints } from "./counting.js";
import { saveTable } from "./csv.js";
import { indexData, unpack } from "./data.js";
import { byId, fill } from "./dom.js";
import { setUpFilters, showFilters } from "./filter-bar.js";
import { filterReviews, ratingScale, searchReviews } from "./filtering.js";
import { showHeading, showPanel, showScope, showTabs } from "./frame.js";
import { groupsView } from "./groups-view.js";
import { panelView } from "./panel.js";
import { reviewsView } from "./reviews-view.js";
import { themesView } from "./themes-view.js";
import { timeView } from "./time-view.js";
import { emptyNote } from "./widgets.js";

// What is on the page now. Opening the panel must not search again or redraw what is behind it.
const drawn = {};

function viewsOf(data) {
  return [
    { key: "themes", title: data.hasTopics ? "Topics" : "Themes", draw: themesView },
    data.group && { key: "groups", title: "Groups", draw: groupsView },
    data.day && { key: "time", title: "Over time", draw: timeView },
    { key: "reviews", title: "Reviews", draw: reviewsView },
  ].filter(Boolean);
}

function makeContext(data, state, isPrint) {
  const query = state.q ?? "";
  if (drawn.query !== query) Object.assign(drawn, { query, found: searchReviews(data, query) });
  const reviews = filterReviews(data, drawn.found, state);
  const tallies = tallyPoints(data, reviews);
  const hasCost = tallies.some(({ cost }) => cost > 0);
  const byCost = hasCost && (state.rank ?? (data.rating.ranks ? "cost" : "count")) === "cost";
  return { data, state, isPrint, reviews, tallies, hasCost, byCost };
}

function drawView(context) {
  const views = viewsOf(context.data);
  const view = views.find(({ key }) => key === context.state.view) ?? views[0];
  const { content, table } = context.reviews.length
    ? view.draw(context)
    : { content: emptyNote("There is no review to show."), table: () => [] };
  showFilters(context.state);
  showTabs(views, view);
  showScope(context);
  fill(byId("view"), content);
  if (drawn.view && drawn.view !== view.key) scrollTo(0, 0);
  drawn.view = view.key;
  byId("save").onclick = () => saveTable(view.key, table());
}

function draw(data, { isPrint = false } = {}) {
  const state = readState();
  const focused = document.activeElement;
  const viewKey = isPrint + addressWith({});
  if (viewKey !== drawn.viewKey) {
    Object.assign(drawn, { viewKey, context: makeContext(data, state, isPrint) });
    drawView(drawn.context);
  }
  const panel = panelView({ ...drawn.context, state });
  showPanel(panel, state);
  byId("panel-save").onclick = () => saveTable("reviews", panel.table());
  // A control that was redrawn keeps the keyboard.
  if (!focused.isConnected && document.activeElement === document.body) {
    (byId(focused.id) ?? byId(panel ? "panel-body" : "view")).focus({ preventScroll: true });
  }
}

function closePanel() {
  if (!byId("overlay").hidden) go(without(PANEL_KEYS));
}

async function start() {
  const parts = await Promise.all(["counts", "texts"].map((id) => unpack(byId(id).textContent)));
  const data = indexData(...parts);
  if (data.rating) Object.assign(data.rating, ratingScale(data.rating.values));
  showHeading(data);
  setUpFilters(data);
  watchAddress(() => draw(data));
  for (const id of ["close", "backdrop"]) byId(id).addEventListener("click", closePanel);
  for (const id of ["print", "panel-print"]) byId(id).addEventListener("click", () => print());
  byId("skip").onclick = () => (document.querySelector("#view a.name") ?? byId("view")).focus();
  addEventListener("keydown", (event) => event.key === "Escape" && closePanel());
  addEventListener("beforeprint", () => draw(data, { isPrint: true }));
  addEventListener("afterprint", () => draw(data));
  draw(data);
  document.body.classList.add("ready");
}

start().catch((error) => {
  fill(byId("view"), emptyNote("The report cannot be shown. Is the browser up to date?"));
  throw error;
});
