// Which reviews a view is about.

import { isoToDay } from "./periods.js";
import { matchesAll, parseQuery } from "./search.js";

const MOST_LEVELS = 11;

// Ratings are filtered by whole stars, or by tens on a scale of 100.
export function ratingScale(values) {
  const ratings = [...new Set(values)].filter((value) => value !== null);
  for (let step = 1; ; step *= 10) {
    const levelOf = (rating) => Math.floor(rating / step) * step;
    const levels = [...new Set(ratings.map(levelOf))].sort((a, b) => a - b);
    if (levels.length <= MOST_LEVELS) return { levels, levelOf, hasStars: levels.at(-1) <= 5 };
  }
}

export function searchReviews(data, query) {
  const patterns = parseQuery(query);
  if (!patterns.length) return data.all;
  return data.all.filter((review) => matchesAll(data.texts[review] ?? "", patterns));
}

// A filter on a column that this report lacks is ignored.
export function filterReviews(data, reviews, { stars, group, from, to }) {
  let kept = reviews;
  if (stars && data.rating) {
    const [levels, { values, levelOf }] = [new Set(stars.split(",").map(Number)), data.rating];
    kept = kept.filter((review) => values[review] !== null && levels.has(levelOf(values[review])));
  }
  if (group && data.group) {
    const place = data.group.names.indexOf(group);
    kept = kept.filter((review) => data.group.values[review] === place);
  }
  if ((from || to) && data.day) {
    const [first, last] = [from ? isoToDay(from) : -Infinity, to ? isoToDay(to) : Infinity];
    const days = data.day.values;
    kept = kept.filter((r) => days[r] !== null && first <= days[r] && days[r] <= last);
  }
  return kept;
}
