// The parts that several views share.

import { addressWith, go } from "./address.js";
import { NEGATIVE, NEUTRAL, POSITIVE, SIDES } from "./data.js";
import { el, words } from "./dom.js";
import { number, part, percent } from "./format.js";
import { shareInterval } from "./statistics.js";
import { findSubject, reviewsOn } from "./subjects.js";

const PRINTED_ROWS = 1000;

// A link that opens the reviews behind a count. `name` is the element's, such as "a.quiet".
export function evidenceLink(name, panel, ...children) {
  return el(name, { href: addressWith(panel) }, children);
}

export function card(title, hint, control, ...children) {
  const head = el("div.head", {}, el("h2", {}, title), control);
  return el("section.card", {}, head, hint && el("p.hint", {}, hint), children);
}

export function emptyNote(...text) {
  return el("p.empty", {}, text);
}

// Links of which one is chosen. `options` has a label for each value of the address's `key`.
export function switcher(label, key, chosen, options) {
  const links = Object.entries(options).map(([value, text]) => {
    const href = addressWith({ [key]: value });
    return el("a", { href, id: `${key}-${value}`, "aria-current": value === chosen }, text);
  });
  return el("div.switcher", { role: "group", "aria-label": label }, links);
}

// The first items of a long list, and a way to more. The address's `key` holds how many.
export function paged({ state, isPrint }, key, items, first, printed = PRINTED_ROWS) {
  const onScreen = Number(state[key]) > 0 ? Number(state[key]) : first;
  const shown = items.slice(0, isPrint ? Math.max(onScreen, printed) : onScreen);
  const rest = items.length - shown.length;
  const onclick = () => go({ [key]: onScreen + Math.max(20, onScreen) }, { replace: true });
  const more = isPrint
    ? emptyNote(`${number(rest)} more are not printed. “Save table” has them all.`)
    : el("button.more", { id: `more-${key}`, onclick }, `Show more (${number(rest)} left)`);
  return { shown, onScreen, more: rest > 0 && more };
}

// The subject that a comparison or a chart is about, with its reviews, and the menu to choose it.
export function focusMenu({ data, state, reviews }, subjects) {
  const found = findSubject(data, state.focus);
  const subject = found?.side === undefined ? findSubject(data, SIDES[NEGATIVE]) : found;
  const listed = subjects.some(({ key }) => key === subject.key)
    ? subjects
    : [...subjects, subject];
  const options = (side) =>
    listed
      .filter((each) => (each.side === NEGATIVE) === (side === NEGATIVE))
      .map(({ key, name }) => el("option", { value: key, selected: key === subject.key }, name));
  const menu = el(
    "select",
    { id: "focus", "aria-label": "Theme", onchange: () => go({ focus: menu.value }) },
    el("optgroup", { label: "Complaints" }, options(NEGATIVE)),
    el("optgroup", { label: "Praise" }, options(POSITIVE)),
  );
  return { menu, subject: { ...subject, reviews: reviewsOn(data, reviews, subject) } };
}

export function subjectName(subject) {
  return el(`span.subject.${SIDES[subject.side]}`, {}, words(subject.name));
}

export function intervalText({ count, size }) {
  const { low, high } = shareInterval(count, size);
  return `${percent(low)} to ${percent(high)}`;
}

// A share as a dot within its 95% interval, on a scale up to `top`, perhaps beside a tick.
export function intervalBar(side, counts, top, tick) {
  const { share, low, high } = shareInterval(counts.count, counts.size);
  const label = `${percent(share)}, likely from ${intervalText(counts)}`;
  const band = { left: part(low / top), right: part(1 - Math.min(1, high / top)) };
  return el(
    `span.interval.${SIDES[side]}`,
    { role: "img", "aria-label": label, title: label },
    el("span.band", { style: band }),
    tick !== undefined && el("span.tick", { style: { left: part(tick / top) } }),
    el("span.dot", { style: { left: part(share / top) } }),
  );
}

// A row of a list of findings: two sets of reviews, each with its share, on one scale.
export function findingRow(subject, title, parts) {
  const top = Math.max(...parts.map(({ counts }) => shareInterval(counts.count, counts.size).high));
  const figures = parts.map(({ label, counts, panel, isOutside }) => [
    evidenceLink(
      "a.quiet",
      { open: subject.key, ...panel },
      el("b", {}, percent(counts.count / counts.size)),
      ` ${label} (${number(counts.count)} of ${number(counts.size)})`,
    ),
    intervalBar(isOutside ? NEUTRAL : subject.side, counts, top),
  ]);
  return el("li.finding", {}, el("p.name", {}, title), el("p.figures", {}, figures));
}

export function shareColumns({ count, size }) {
  const { share, low, high } = size ? shareInterval(count, size) : {};
  return { reviews: size, matching: count, share: share ?? "", low: low ?? "", high: high ?? "" };
}
