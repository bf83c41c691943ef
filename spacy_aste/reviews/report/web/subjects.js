// A subject is what a count counts: a theme, any complaint, or a kind of review.

import { NEGATIVE, POSITIVE, SIDES } from "./data.js";

const COMPLAINS = 1 << NEGATIVE;
const PRAISES = 1 << POSITIVE;
const ANY_NAMES = ["Any complaint", "Any praise", "Any neutral remark"];

// Each review is of exactly one of these kinds.
export const MOODS = [
  { key: "complain", name: "Only complaints", sides: COMPLAINS },
  { key: "mixed", name: "Complaints and praise", sides: COMPLAINS | PRAISES },
  { key: "praise", name: "Only praise", sides: PRAISES },
  { key: "neither", name: "Neither", sides: 0 },
];

export function moodSides(data, review) {
  return data.sidesOf[review] & (COMPLAINS | PRAISES);
}

export function pointName(data, { kind, name }) {
  if (kind === "verdict") return "Bare verdicts";
  if (kind === "other") return data.hasTopics ? "In no topic" : "In no theme";
  return name;
}

// `hasRemark` says which remarks are the evidence. A subject of whole reviews has `hasReview`.
export function findSubject(data, key) {
  const index = data.pointByKey.get(key);
  if (index !== undefined) {
    const point = data.points[index];
    const hasRemark = (remark) => data.pointOf[remark] === index;
    return { key, name: pointName(data, point), side: point.side, hasRemark };
  }
  const side = SIDES.indexOf(key);
  if (side >= 0) {
    const hasRemark = (remark) => data.remarks.side[remark] === side;
    return { key, name: ANY_NAMES[side], side, hasRemark };
  }
  const mood = MOODS.find((each) => each.key === key);
  if (!mood && key !== "all") return null;
  return {
    key,
    name: mood?.name ?? "Reviews",
    hasRemark: () => true,
    hasReview: (review) => !mood || moodSides(data, review) === mood.sides,
  };
}

// The subject, in one wording of its aspect or opinion.
export function narrowSubject(data, subject, wordings) {
  let { hasRemark } = subject;
  for (const role of ["aspect", "opinion"]) {
    if (!wordings[role]) continue;
    const [wider, names, places] = [hasRemark, data[`${role}s`], data.remarks[role]];
    hasRemark = (remark) => wider(remark) && names[places[remark]] === wordings[role];
  }
  return { ...subject, hasRemark };
}

export function reviewsOn(data, reviews, { hasRemark, hasReview }) {
  if (hasReview) return reviews.filter(hasReview);
  return reviews.filter((review) => {
    for (let at = data.firstRemark[review]; at < data.firstRemark[review + 1]; at++) {
      if (hasRemark(at)) return true;
    }
    return false;
  });
}
