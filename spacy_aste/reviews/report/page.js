"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const VERBS = { negative: "Criticised", positive: "Praised", neutral: "Neutral" };
const PAGE = 20;
const FEW_REVIEWS = 10;
let shown = PAGE;
let selected = null;

// Children are appended as text nodes, so no review is ever parsed as markup.
function el(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}
const number = (n) => n.toLocaleString("en");
const reviews = (n) => `${number(n)} review${n === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;

function ranked(order) {
  const count = (aspect) => (order === "reviews" ? aspect.reviews : aspect[order].reviews);
  return [...data.aspects].sort((a, b) => count(b) - count(a));
}

function aspectButton(aspect, className, ...children) {
  const button = el("button", className, ...children);
  button.onclick = () => {
    selected = aspect;
    drawBars();
    byId("detail").scrollIntoView({ block: "nearest" });
    if (className === "bar") document.querySelector('.bar[aria-pressed="true"]').focus({ preventScroll: true });
  };
  return button;
}

function drawHeadlines(id, side) {
  const other = side === "negative" ? "positive" : "negative";
  const cards = ranked(side).slice(0, 3).filter((aspect) => aspect[side].reviews).map((aspect) =>
    aspectButton(aspect, "card",
      el("b", "", aspect.name),
      el("span", "figure", `${reviews(aspect[side].reviews)}, ${percent(aspect[side].reviews / data.reviews)}`),
      el("span", "", aspect[side].opinions.slice(0, 3).map(([name]) => name).join(", ")),
      el("span", "quiet", `${VERBS[other]} in ${number(aspect[other].reviews)}`)));
  byId(id).replaceChildren(...(cards.length ? cards : [el("p", "quiet", "Nothing was found.")]));
}

// The commonest complaints are often about what everyone mentions. These are the true weak spots.
function drawLopsided() {
  const lead = (aspect) => aspect.negative.reviews - aspect.positive.reviews;
  const worst = data.aspects.filter((aspect) => lead(aspect) > 1).sort((a, b) => lead(b) - lead(a)).slice(0, 6);
  byId("lopsided").hidden = !worst.length;
  byId("lopsided").replaceChildren("More criticised than praised: ", ...worst.map((aspect) =>
    aspectButton(aspect, "chip", el("b", "", aspect.name), ` ${number(aspect.negative.reviews)} to ${number(aspect.positive.reviews)}`)));
}

function matching() {
  const query = byId("search").value.trim().toLowerCase();
  const all = ranked(byId("order").value);
  const named = (aspect) => aspect.name.includes(query) || `${aspect.name}s` === query;
  const said = (aspect) => Object.keys(VERBS).some((side) =>
    aspect[side].opinions.some(([name]) => name.includes(query)) ||
    aspect[side].quotes.some(([, pieces]) => pieces.map(([text]) => text).join("").toLowerCase().includes(query)));
  return [...all.filter(named), ...all.filter((aspect) => !named(aspect) && said(aspect))];
}

function drawBars() {
  const found = matching();
  const visible = found.slice(0, shown);
  selected ??= visible[0];
  const longest = Math.max(1, ...visible.flatMap((a) => [a.negative.reviews, a.positive.reviews]));
  const half = (aspect, side) => {
    const fill = el("i", "");
    fill.style.width = `${(76 * aspect[side].reviews) / longest}%`;
    return el("span", side, fill, number(aspect[side].reviews));
  };
  const bars = visible.map((aspect) => {
    const bar = aspectButton(aspect, "bar", el("span", "", aspect.name), half(aspect, "negative"), half(aspect, "positive"));
    bar.title = aspect.name;
    bar.setAttribute("aria-pressed", aspect === selected);
    return bar;
  });
  byId("bars").replaceChildren(...(bars.length ? bars : [el("p", "quiet", "No aspect matches.")]));
  byId("more").hidden = found.length <= shown;
  drawDetail(selected);
  drawMatrix(visible);
}

function quote(row, ...pieces) {
  return el("blockquote", "", ...pieces, " ", el("cite", "", `row ${number(row)}`));
}

function drawDetail(aspect) {
  byId("detail").hidden = !aspect;
  if (!aspect) return;
  const sides = byId("order").value === "positive" ? ["positive", "negative", "neutral"] : Object.keys(VERBS);
  byId("detail").replaceChildren(
    el("h2", "", `${aspect.name} `, el("span", "quiet", `in ${reviews(aspect.reviews)}`)),
    ...sides.filter((side) => aspect[side].reviews).map((side) => el("div", side,
      el("h3", "", `${VERBS[side]} in ${reviews(aspect[side].reviews)}`),
      ...aspect[side].opinions.map(([name, count]) => el("span", "chip", `${name} `, el("b", "", number(count)))),
      ...aspect[side].quotes.map(([row, pieces]) =>
        quote(row, ...pieces.map(([text, role]) => (role ? el("mark", role, text) : text)))))));
}

function drawMatrix(visible) {
  if (!data.groupBy) return;
  const side = byId("compare-side").value;
  const aspects = visible.filter((aspect) => aspect[side].groups);
  const count = (aspect, i) => aspect[side].groups[i] ?? 0;
  // One complaint in a group of two must not be the darkest cell.
  const weight = (aspect, i) => count(aspect, i) / Math.max(data.groups[i][1], FEW_REVIEWS);
  const darkest = Math.max(1e-9, ...aspects.map((a) => Math.max(...data.groups.map((_, i) => weight(a, i)))));
  const cell = (aspect, [name, size], i) => {
    const td = el("td", size < FEW_REVIEWS ? "few" : "", count(aspect, i) ? percent(count(aspect, i) / size) : "·");
    td.style.background = `color-mix(in srgb, var(--tone) ${(55 * weight(aspect, i)) / darkest}%, white)`;
    td.title = `${name}: ${number(count(aspect, i))} of ${reviews(size)}`;
    return td;
  };
  const scrolled = byId("matrix").firstChild ? byId("matrix").scrollLeft : data.byMonth ? 1e9 : 0;
  byId("matrix").replaceChildren(el("table", side,
    el("thead", "", el("tr", "", el("th", ""),
      ...data.groups.map(([name, size]) => el("th", "", name, el("span", "quiet", `n = ${number(size)}`))))),
    el("tbody", "", ...aspects.map((aspect) => el("tr", "",
      el("th", "", aspectButton(aspect, "", aspect.name)),
      ...data.groups.map((group, i) => cell(aspect, group, i)))))));
  byId("matrix").scrollLeft = scrolled;
  byId("compare-note").textContent = `Groups of under ${FEW_REVIEWS} reviews are in italics.` +
    (aspects.length < visible.length ? " Rare aspects are not compared." : "");
}

function drawLeftOut() {
  const none = data.silent + data.empty;
  byId("scope").textContent = `${reviews(data.reviews)}. ${number(data.reviews - none)} ` +
    `(${percent(1 - none / data.reviews)}) give an opinion on something that they name. Each review counts once for an aspect.`;
  byId("left-out").textContent = [
    `${reviews(none)} (${percent(none / data.reviews)}) gave no triplet${data.empty ? `, and ${number(data.empty)} of them have no text` : ""}.`,
    data.aspectsLeftOut ? `The ${number(data.aspectsLeftOut)} rarest aspects are not listed.` : "",
    data.otherLabels.length ? `These labels are counted as neutral: ${data.otherLabels.join(", ")}.` : "",
    data.silent > data.silentSample.length ? "A random sample of the reviews without a triplet:" : "",
  ].join(" ");
  byId("silent").replaceChildren(...data.silentSample.map(([row, text]) => quote(row, text)));
}

document.title = byId("title").textContent = `What reviewers say: ${data.title}`;
byId("compare").hidden = !data.groupBy;
byId("compare-title").textContent = data.byMonth ? `By month of ${data.groupBy}` : `By ${data.groupBy}`;
byId("search").oninput = byId("order").onchange = () => {
  [shown, selected] = [PAGE, null];
  drawBars();
};
byId("compare-side").onchange = drawBars;
byId("more").onclick = () => {
  shown += 2 * PAGE;
  drawBars();
};
drawHeadlines("fix", "negative");
drawHeadlines("keep", "positive");
drawLopsided();
drawLeftOut();
drawBars();
