// A share over time, with its interval, above the number of reviews in each period.

import { SIDES } from "./data.js";
import { el } from "./dom.js";
import { counted, number, part, percent } from "./format.js";
import { shareInterval } from "./statistics.js";
import { evidenceLink, intervalText } from "./widgets.js";

const GRID_STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25];
const MOST_GRID_LINES = 5;
const MOST_LABELS = 8;
const FEW_REVIEWS = 10;
const SVG = "http://www.w3.org/2000/svg";

// The scale has room for every dot, and for the intervals that rest on enough reviews.
function chooseGrid(periods) {
  const heights = periods.map((p) => (p.size < FEW_REVIEWS ? (p.share ?? 0) : p.high));
  const highest = Math.max(0.001, ...heights);
  const step = GRID_STEPS.find((s) => highest <= s * MOST_GRID_LINES);
  const lines = Math.ceil(highest / step);
  return Array.from({ length: lines + 1 }, (_, line) => line * step);
}

// The line breaks at a period without reviews, since nothing is known there.
function shareLine(periods, top) {
  const steps = periods.map(({ size, share }, place) => {
    const verb = periods[place - 1]?.size ? "L" : "M";
    return size ? `${verb}${place + 0.5} ${1 - share / top}` : "";
  });
  const [svg, path] = ["svg", "path"].map((name) => document.createElementNS(SVG, name));
  svg.setAttribute("viewBox", `0 0 ${periods.length} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  path.setAttribute("d", steps.join(""));
  svg.append(path);
  return svg;
}

// The table below the chart gives the keyboard and screen readers the same links.
function chartLink(panel, title, marks) {
  const link = evidenceLink("a.column", panel, marks);
  return Object.assign(link, { title, tabIndex: -1 });
}

function shareColumn(subject, period, top) {
  const { name, count, size, share, low, high, panel } = period;
  if (!size) return el("span.column", { title: `${name}: no reviews` });
  const figures = `${number(count)} of ${counted(size)}, ${percent(share)}`;
  const title = `${name}: ${figures} (likely ${intervalText(period)})`;
  return chartLink({ open: subject.key, ...panel }, title, [
    el("span.band", { style: { bottom: part(low / top), top: part(1 - Math.min(1, high / top)) } }),
    el(size < FEW_REVIEWS ? "span.dot.few" : "span.dot", { style: { bottom: part(share / top) } }),
  ]);
}

export function timeChart(subject, counts) {
  const periods = counts.map((p) => ({ ...p, ...(p.size ? shareInterval(p.count, p.size) : {}) }));
  const grid = chooseGrid(periods);
  const top = grid.at(-1);
  const busiest = Math.max(...periods.map(({ size }) => size));
  const every = Math.ceil(periods.length / MOST_LABELS);
  const gridLine = (at, label) =>
    el("span.rule", { style: { bottom: part(at) } }, el("i", {}, label));
  const volumes = periods.map(({ name, size, panel }) =>
    chartLink({ open: "all", ...panel }, `${name}: ${counted(size)}`, [
      el("span.volume", { style: { height: part(size / busiest) } }),
    ]),
  );
  const labels = periods.flatMap(({ name }, place) =>
    place % every
      ? []
      : el("span", { style: { left: part((place + 0.5) / periods.length) } }, name),
  );
  return el(
    `div.chart.${SIDES[subject.side]}`,
    { "aria-hidden": true },
    el(
      "div.plot",
      {},
      grid.map((share) => gridLine(share / top, `${Number((100 * share).toFixed(1))}%`)),
      shareLine(periods, top),
      periods.map((period) => shareColumn(subject, period, top)),
    ),
    el("div.plot.volumes", {}, gridLine(0, "0"), gridLine(1, number(busiest)), volumes),
    el("div.labels", {}, labels),
  );
}
