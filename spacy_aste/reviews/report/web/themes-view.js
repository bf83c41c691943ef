// What to fix first, and what is praised.

import { rankThemes } from "./counting.js";
import { NEGATIVE, NEUTRAL, POSITIVE, pointKey, SIDES } from "./data.js";
import { el, words } from "./dom.js";
import { costText, counted, number, part, percent, ratingText } from "./format.js";
import { markedQuote } from "./marking.js";
import { typicalQuote } from "./quotes.js";
import { findSubject, MOODS, pointName, reviewsOn } from "./subjects.js";
import { card, emptyNote, evidenceLink, paged, switcher } from "./widgets.js";

const FIRST_THEMES = [10, 10, 3];
const PRINTED_THEMES = [50, 25, 10];
const SIDE_TITLES = ["Fix first", "Most praised", "Neither good nor bad"];
const NOTHING_SAID = ["No complaint names a problem.", "No praise names a reason.", ""];
const OTHER_SIDE = ["praised in", "criticised in"];

function moodBar({ data, reviews }) {
  const moods = MOODS.map((mood) => {
    const { length } = reviewsOn(data, reviews, findSubject(data, mood.key));
    return { ...mood, count: length };
  }).filter(({ count }) => count);
  const parts = moods.map(({ key, count }) => el(`span.${key}`, { style: { flexGrow: count } }));
  const legend = moods.map(({ key, name, count }) =>
    evidenceLink(
      `a.quiet.${key}`,
      { open: key },
      el("b", {}, percent(count / reviews.length)),
      ` ${name.toLowerCase()} (${number(count)})`,
    ),
  );
  return el("div.moods", {}, el("div.parts", {}, parts), el("p.legend", {}, legend));
}

function themeRow({ data, reviews }, theme, { width, hasQuote, topCost, opposite }) {
  const count = theme.reviews.length;
  const typical = hasQuote && typicalQuote(data, theme.reviews, findSubject(data, theme.key));
  const facts = [
    evidenceLink("a.count", { open: theme.key }, counted(count)),
    el("span", {}, percent(count / reviews.length)),
    theme.rating !== null && el("span", {}, `rated ${ratingText(data, theme.rating)}`),
    opposite &&
      evidenceLink(
        "a.quiet",
        { open: opposite.key },
        `${OTHER_SIDE[theme.side]} ${number(opposite.reviews.length)}`,
      ),
  ];
  // The name is the row's one stop for the keyboard.
  facts[0].tabIndex = -1;
  return el(
    "li.theme",
    {},
    evidenceLink("a.name", { open: theme.key }, words(theme.name)),
    el("span.bar", {}, el("span", { style: { width: part(width) } })),
    topCost > 0 && el("span.cost", {}, costText(data, theme.cost, topCost)),
    el("p.facts", {}, facts),
    typical && markedQuote(data, typical),
  );
}

function apartLinks(data, tallies, side) {
  const links = tallies
    .filter((tally) => tally.side === side && tally.kind !== "theme")
    .map((tally) => {
      const example = tally.kind === "verdict" && [", such as “", words(tally.name), "”"];
      const text = [pointName(data, tally), example, `: ${counted(tally.reviews.length)}`];
      return evidenceLink("a.quiet", { open: tally.key }, text);
    });
  return links.length > 0 && el("p.apart", {}, links);
}

function costHint(data, byCost) {
  const unit = data.rating.hasStars ? "stars" : "points";
  return `${byCost ? "Ranked by" : "On the right are"} the ${unit} that each takes off the average rating.`;
}

function sideCard(context, side) {
  const { data, tallies } = context;
  const hasCost = side === NEGATIVE && context.hasCost;
  const byCost = hasCost && context.byCost;
  const themes = rankThemes(tallies, side, { byCost });
  const apart = apartLinks(data, tallies, side);
  if (side === NEUTRAL && !themes.length && !apart) return null;
  const { shown, onScreen, more } = paged(
    context,
    SIDES[side],
    themes,
    FIRST_THEMES[side],
    PRINTED_THEMES[side],
  );
  const measure = (theme) => (byCost ? Math.max(0, theme.cost) : theme.reviews.length);
  const top = shown.reduce((most, theme) => Math.max(most, measure(theme)), 1e-9);
  const topCost = hasCost && themes.reduce((most, { cost }) => Math.max(most, cost), 1e-9);
  const byKey = new Map(data.hasTopics && side !== NEUTRAL ? tallies.map((t) => [t.key, t]) : []);
  const rows = shown.map((theme, rank) =>
    themeRow(context, theme, {
      width: measure(theme) / top,
      hasQuote: rank < onScreen,
      topCost,
      opposite: byKey.get(pointKey(side === NEGATIVE ? POSITIVE : NEGATIVE, "theme", theme.name)),
    }),
  );
  const orders = { cost: "By cost", count: "By reviews" };
  const section = card(
    SIDE_TITLES[side],
    hasCost ? costHint(data, byCost) : side !== NEUTRAL && "Ranked by the number of reviews.",
    hasCost && switcher("Rank", "rank", byCost ? "cost" : "count", orders),
    rows.length ? el("ol.themes", {}, rows) : emptyNote(NOTHING_SAID[side]),
    more,
    apart,
  );
  section.id = SIDES[side];
  section.classList.add(SIDES[side]);
  return section;
}

function themeTable({ data, reviews, tallies, byCost }) {
  return [NEGATIVE, POSITIVE, NEUTRAL]
    .flatMap((side) => [
      ...rankThemes(tallies, side, { byCost }),
      ...tallies.filter((tally) => tally.side === side && tally.kind !== "theme"),
    ])
    .map((tally) => ({
      theme: pointName(data, tally),
      sentiment: SIDES[tally.side],
      reviews: tally.reviews.length,
      share: tally.reviews.length / reviews.length,
      mean_rating: data.rating && tally.rating,
      cost: data.rating && tally.cost,
    }));
}

export function themesView(context) {
  const [fix, keep, neutral] = [NEGATIVE, POSITIVE, NEUTRAL].map((side) => sideCard(context, side));
  return {
    content: [moodBar(context), el("div.columns", {}, fix, el("div", {}, keep, neutral))],
    table: () => themeTable(context),
  };
}
