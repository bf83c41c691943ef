// The groups that stand out, and each group's own worst themes.

import { countByPlace, meanRating, rankThemes, splitByPlace, tallyPoints } from "./counting.js";
import { NEGATIVE } from "./data.js";
import { el, words } from "./dom.js";
import { comparedSubjects, findStandouts } from "./findings.js";
import { counted, number, percent, ratingText } from "./format.js";
import { shareInterval } from "./statistics.js";
import {
  card,
  emptyNote,
  evidenceLink,
  findingRow,
  focusMenu,
  intervalBar,
  paged,
  shareColumns,
  subjectName,
} from "./widgets.js";

const FIRST_STANDOUTS = 6;
const FIRST_GROUPS = 20;
const WORST_THEMES = 3;

function standoutCard(context, subjects, sizes) {
  const { names, values } = context.data.group;
  const standouts = findStandouts(subjects, values, sizes);
  const { shown, more } = paged(context, "standouts", standouts, FIRST_STANDOUTS);
  const rows = shown.map((finding) => {
    const [name, { subject, inside, outside }] = [names[finding.place], finding];
    const parts = [
      { label: "here", counts: inside, panel: { inGroup: name } },
      { label: "elsewhere", counts: outside, panel: { notGroup: name }, isOutside: true },
    ];
    return findingRow(subject, [words(name), ": ", subjectName(subject)], parts);
  });
  const hint = "Said more often in one group than in the others, by more than chance explains.";
  const none = context.state.group
    ? "Clear the filter on the group to compare it with the others."
    : "No group differs from the others by more than chance.";
  const list = rows.length ? el("ul.findings", {}, rows) : emptyNote(none);
  return card("What stands out", hint, null, list, more);
}

// Groups are ranked by the low end of their interval, so that a few reviews put none on top.
function describeGroups({ data, reviews }, subject) {
  const { names, values } = data.group;
  const counts = countByPlace(subject.reviews, values, names.length);
  return splitByPlace(reviews, values, names.length)
    .map((own, place) => ({ name: names[place], own, count: counts[place], size: own.length }))
    .filter(({ size }) => size)
    .map((group) => ({ ...group, ...shareInterval(group.count, group.size) }))
    .sort((a, b) => b.low - a.low || b.size - a.size);
}

function worstThemes({ data, byCost }, { own }) {
  return rankThemes(tallyPoints(data, own), NEGATIVE, { byCost }).slice(0, WORST_THEMES);
}

function groupRow(context, subject, group, top) {
  const { data, reviews } = context;
  const inGroup = group.name;
  const rating = meanRating(data, group.own);
  const facts = [
    evidenceLink("a.quiet", { open: "all", inGroup }, counted(group.size)),
    rating !== null && el("span", {}, `rated ${ratingText(data, rating)}`),
  ];
  const worst = worstThemes(context, group).map(({ key, name, reviews: { length } }) =>
    evidenceLink("a.chip", { open: key, inGroup }, words(name), " ", el("b", {}, number(length))),
  );
  return el(
    "li.group",
    {},
    el("div", {}, el("p.name", {}, words(group.name)), el("p.facts", {}, facts)),
    evidenceLink(
      "a.share",
      { open: subject.key, inGroup },
      el("b", {}, percent(group.share)),
      intervalBar(subject.side, group, top, subject.reviews.length / reviews.length),
    ),
    el("p.chips.negative", {}, worst),
  );
}

export function groupsView(context) {
  const { data, reviews, tallies } = context;
  const subjects = comparedSubjects(data, reviews, tallies);
  const { menu, subject } = focusMenu(context, subjects);
  const sizes = countByPlace(reviews, data.group.values, data.group.names.length);
  const groups = describeGroups(context, subject);
  const { shown, more } = paged(context, "groups", groups, FIRST_GROUPS);
  const top = Math.min(1, 1.05 * Math.max(...shown.map(({ high }) => high)));
  const hint = [
    "The dot is the share of a group's reviews, and the band is where its true share likely lies. ",
    `The line is all groups together, at ${percent(subject.reviews.length / reviews.length)}.`,
  ];
  const titles = [words(data.group.column), subjectName(subject), "Its worst themes"];
  const list = el(
    "ol.groups",
    {},
    el(
      "li.group.titles",
      { "aria-hidden": true },
      titles.map((title) => el("span", {}, title)),
    ),
    shown.map((group) => groupRow(context, subject, group, top)),
  );
  return {
    content: [standoutCard(context, subjects, sizes), card("Each group", hint, menu, list, more)],
    table: () =>
      groups.map((group) => ({
        group: group.name,
        theme: subject.name,
        ...shareColumns(group),
        mean_rating: data.rating && meanRating(data, group.own),
        worst_themes: worstThemes(context, group)
          .map(({ name, reviews: { length } }) => `${name} (${length})`)
          .join("; "),
      })),
  };
}
