// A review's text, with its opinions, aspects and search hits marked.

import { remarksOf, SIDES, spansOf } from "./data.js";
import { directionOf, el } from "./dom.js";
import { quoteRange } from "./quotes.js";
import { findHits } from "./search.js";

// Spans can overlap, so each character has flags. The lowest two bits are an opinion's side, from 1.
const SIDE_BITS = 3;
const IS_ASIDE = 4;
const IS_ASPECT = 8;
const IS_HIT = 16;

function flagCharacters(data, review, hasRemark, patterns) {
  const flags = new Uint8Array(data.texts[review].length);
  const set = ([start, end], flag, cleared = 0) => {
    for (let at = start; at < end; at++) flags[at] = (flags[at] & ~cleared) | flag;
  };
  for (const remark of remarksOf(data, review).sort((a, b) => hasRemark(a) - hasRemark(b))) {
    const { aspect, opinion } = spansOf(data, review, remark);
    const side = data.remarks.side[remark] + 1;
    set(opinion, hasRemark(remark) ? side : side | IS_ASIDE, SIDE_BITS | IS_ASIDE);
    if (hasRemark(remark)) set(aspect, IS_ASPECT);
  }
  for (const hit of findHits(data.texts[review], patterns)) set(hit, IS_HIT);
  return flags;
}

function markedPiece(text, flag) {
  let piece = flag & IS_HIT ? el("span.hit", {}, text) : text;
  if (flag & IS_ASPECT) piece = el("b", {}, piece);
  const side = SIDES[(flag & SIDE_BITS) - 1];
  return side ? el(`${flag & IS_ASIDE ? "span.aside" : "mark"}.${side}`, {}, piece) : piece;
}

// The remarks that `hasRemark` holds are marked strongly, and the others faintly.
export function markedText(data, review, hasRemark, patterns, range) {
  const text = data.texts[review];
  const flags = flagCharacters(data, review, hasRemark, patterns);
  const pieces = [];
  let [start, end] = range ?? [0, text.length];
  for (let at = start + 1; at <= end; at++) {
    if (at < end && flags[at] === flags[start]) continue;
    pieces.push(markedPiece(text.slice(start, at), flags[start]));
    start = at;
  }
  return pieces;
}

export function markedQuote(data, { review, remark }) {
  const { range, isCut } = quoteRange(data, review, remark);
  const pieces = markedText(data, review, (each) => each === remark, [], range);
  const dir = directionOf(data.texts[review].slice(...range));
  return el("p.quote", { dir }, isCut[0] && "… ", pieces, isCut[1] && " …");
}
