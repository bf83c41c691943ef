// A theme over time, and what rose or fell.

import { addressWith } from "./address.js";
import { timeChart } from "./chart.js";
import { countByPlace } from "./counting.js";
import { el } from "./dom.js";
import { comparedSubjects, findChanges } from "./findings.js";
import { counted, number, percent } from "./format.js";
import { chooseUnits, dayRange, dayToIso, firstDay, periodName, periodOf } from "./periods.js";
import {
  card,
  emptyNote,
  evidenceLink,
  findingRow,
  focusMenu,
  intervalText,
  paged,
  shareColumns,
  subjectName,
  switcher,
} from "./widgets.js";

const FIRST_CHANGES = 8;

// Every period from the first review to the last, and each review's place among them.
function layOutPeriods(data, dated, unit) {
  const days = data.day.values;
  const [first, last] = dayRange(dated.map((r) => days[r])).map((day) => periodOf(day, unit));
  const placeOf = new Int32Array(data.size).fill(-1);
  for (const review of dated) placeOf[review] = periodOf(days[review], unit) - first;
  const sizes = countByPlace(dated, placeOf, last - first + 1);
  const periods = Array.from(sizes, (size, place) => {
    const [start, next] = [0, 1].map((step) => firstDay(first + place + step, unit));
    const panel = { inFrom: dayToIso(start), inTo: dayToIso(next - 1) };
    return { name: periodName(first + place, unit), size, panel };
  });
  return { periods, placeOf, sizes };
}

function changeRow(change, periods, unit) {
  const { subject, kind, place, inside, outside } = change;
  const { name, panel } = periods[place];
  const parts =
    kind === "peaked"
      ? [
          { label: "then", counts: inside, panel },
          {
            label: "otherwise",
            isOutside: true,
            counts: outside,
            panel: { notFrom: panel.inFrom, notTo: panel.inTo },
          },
        ]
      : [
          {
            label: "before",
            isOutside: true,
            counts: outside,
            panel: { inTo: periods[place - 1].panel.inTo },
          },
          { label: "since", counts: inside, panel: { inFrom: panel.inFrom } },
        ];
  const href = addressWith({ focus: subject.key });
  const onclick = () => scrollTo(0, 0);
  const title = [
    el("a", { href, onclick, title: "Draw it" }, subjectName(subject)),
    ` ${{ rose: "▲", fell: "▼", peaked: "◆" }[kind]} ${kind} in `,
    unit === "week" ? `the week of ${name}` : name,
  ];
  return findingRow(subject, title, parts);
}

function periodTable({ isPrint }, subject, periods, unit) {
  const titles = [unit, "Reviews", "With it", "Share", "Likely"];
  const rows = periods.map((period) => {
    const { name, size, count, panel } = period;
    const cells = [
      size ? evidenceLink("a", { open: "all", ...panel }, number(size)) : "0",
      size > 0 && evidenceLink("a", { open: subject.key, ...panel }, number(count)),
      size > 0 && percent(count / size),
      size > 0 && intervalText(period),
    ];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      cells.map((cell) => el("td", {}, cell)),
    );
  });
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      titles.map((title) => el("th", {}, title)),
    ),
  );
  const table = el("table", {}, head, el("tbody", {}, rows));
  return el("details.figures", { open: isPrint }, el("summary", {}, "The figures"), table);
}

export function timeView(context) {
  const { data, state, reviews, tallies } = context;
  const dated = reviews.filter((review) => data.day.values[review] !== null);
  if (!dated.length) return { content: emptyNote("These reviews have no dates."), table: () => [] };
  const { possible, best } = chooseUnits(dated.map((review) => data.day.values[review]));
  const unit = possible.includes(state.unit) ? state.unit : best;
  const { periods, placeOf, sizes } = layOutPeriods(data, dated, unit);
  const subjects = comparedSubjects(data, reviews, tallies);
  const { menu, subject } = focusMenu(context, subjects);
  const counts = countByPlace(subject.reviews, placeOf, periods.length);
  const counting = periods.map((period, place) => ({ ...period, count: counts[place] }));
  const undated = reviews.length - dated.length;
  const hint = [
    `The share of each ${unit}'s reviews, with the band where its true share likely lies. `,
    "The grey bars are the number of reviews. ",
    undated > 0 && `Left out here: ${counted(undated)} with no date.`,
  ];
  const units = switcher("Period", "unit", unit, Object.fromEntries(possible.map((u) => [u, u])));
  const changes = findChanges(subjects, placeOf, sizes);
  const { shown, more } = paged(context, "changes", changes, FIRST_CHANGES);
  const rows = shown.map((change) => changeRow(change, periods, unit));
  return {
    content: [
      card(
        subjectName(subject),
        hint,
        el("div.controls", {}, menu, units),
        timeChart(subject, counting),
        periodTable(context, subject, counting, unit),
      ),
      card(
        "What rose or fell",
        "Only changes that are larger than chance explains.",
        null,
        rows.length ? el("ul.findings", {}, rows) : emptyNote("Nothing changed beyond chance."),
        more,
      ),
    ],
    table: () =>
      counting.map((period) => ({
        from: period.panel.inFrom,
        to: period.panel.inTo,
        theme: subject.name,
        ...shareColumns(period),
      })),
  };
}
