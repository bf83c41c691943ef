// Which reviews are typical of a subject, and which part of one to quote.

import { countWordings } from "./counting.js";
import { remarksOf, spansOf } from "./data.js";

const QUOTE_REACH = 60;
const QUOTES_TRIED = 20;
const EASY_LENGTH = 110;
const sentenceCutter = new Intl.Segmenter(undefined, { granularity: "sentence" });
const wordCutter = new Intl.Segmenter(undefined, { granularity: "word" });

// The reviews that have a text, each with its most typical remark: common wordings come first.
export function byTypicality(data, reviews, subject) {
  const [aspects, opinions] = ["aspect", "opinion"].map(
    (role) => new Map(countWordings(data, reviews, subject, role).map((w) => [w.place, w.count])),
  );
  const scored = [];
  for (const review of reviews) {
    if (data.texts[review] === null) continue;
    const best = { review, remark: -1, score: 0 };
    for (let at = data.firstRemark[review]; at < data.firstRemark[review + 1]; at++) {
      if (!subject.hasRemark(at)) continue;
      const aspect = aspects.get(data.remarks.aspect[at]) ?? 1;
      const score = (opinions.get(data.remarks.opinion[at]) ?? 1) * Math.sqrt(aspect);
      if (score > best.score) Object.assign(best, { remark: at, score });
    }
    scored.push(best);
  }
  const oddness = ({ review }) => Math.abs(data.texts[review].length - EASY_LENGTH);
  return scored.sort((a, b) => b.score - a.score || oddness(a) - oddness(b));
}

// Of the most typical remarks, the one whose sentence reads best alone.
export function typicalQuote(data, reviews, subject) {
  const ranked = byTypicality(data, reviews, subject).slice(0, QUOTES_TRIED);
  const awkwardness = ({ review, remark }) => {
    const { range, isCut } = quoteRange(data, review, remark);
    const isMixed = remarksOf(data, review).some((other) => {
      const [start] = spansOf(data, review, other).opinion;
      const { side } = data.remarks;
      return side[other] !== side[remark] && range[0] <= start && start < range[1];
    });
    const faults = isMixed + isCut.includes(true);
    return Math.abs(range[1] - range[0] - QUOTE_REACH) + faults * QUOTE_REACH;
  };
  return ranked
    .filter(({ score }) => score >= 0.75 * ranked[0].score)
    .map((quote) => ({ ...quote, awkwardness: awkwardness(quote) }))
    .sort((a, b) => a.awkwardness - b.awkwardness)[0];
}

// The sentences around a remark. Long ones are cut between words, and `isCut` says at which ends.
export function quoteRange(data, review, remark) {
  const text = data.texts[review];
  const { aspect, opinion } = spansOf(data, review, remark);
  const isNear = Math.abs(aspect[0] - opinion[0]) <= 3 * QUOTE_REACH;
  const start = isNear ? Math.min(aspect[0], opinion[0]) : opinion[0];
  const end = isNear ? Math.max(aspect[1], opinion[1]) : opinion[1];
  const from = Math.max(0, start - 2 * QUOTE_REACH);
  const near = text.slice(from, end + 2 * QUOTE_REACH);
  const around = (cutter, at) => {
    const { index, segment } = cutter.segment(near).containing(at - from);
    return [from + index, from + index + segment.length];
  };
  const range = [around(sentenceCutter, start)[0], around(sentenceCutter, end - 1)[1]];
  const isCut = [start - range[0] > 1.5 * QUOTE_REACH, range[1] - end > 1.5 * QUOTE_REACH];
  if (isCut[0]) range[0] = Math.min(start, around(wordCutter, start - QUOTE_REACH)[1]);
  if (isCut[1]) range[1] = Math.max(end, around(wordCutter, end + QUOTE_REACH)[0]);
  return { range, isCut };
}
