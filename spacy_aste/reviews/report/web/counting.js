// The counting rules. Every figure counts reviews, however often one of them says a thing.

import { NEGATIVE } from "./data.js";

// For each point that the reviews make: those that make it, their mean rating, and its cost.
export function tallyPoints(data, reviews) {
  const lists = data.points.map(() => []);
  for (const review of reviews) {
    for (let at = data.firstRemark[review]; at < data.firstRemark[review + 1]; at++) {
      const list = lists[data.pointOf[at]];
      if (list[list.length - 1] !== review) list.push(review);
    }
  }
  const rated = ratedAmong(data, reviews).length;
  return data.points.flatMap((point, index) => {
    const list = lists[index];
    if (!list.length) return [];
    const hasCost = rated && point.side === NEGATIVE && point.kind !== "verdict";
    const lost = hasCost ? sumOf(list, data.rating.losses) : 0;
    const cost = hasCost ? lost / rated : null;
    return { ...point, reviews: list, rating: meanRating(data, list), cost };
  });
}

function ratedAmong(data, reviews) {
  return data.rating ? reviews.filter((review) => data.rating.values[review] !== null) : [];
}

function sumOf(reviews, values) {
  return reviews.reduce((sum, review) => sum + values[review], 0);
}

export function meanRating(data, reviews) {
  const rated = ratedAmong(data, reviews);
  return rated.length ? sumOf(rated, data.rating.values) / rated.length : null;
}

// One side's themes, worst or commonest first. A lone review never leads, however angry.
export function rankThemes(tallies, side, { byCost = false } = {}) {
  const isShared = (tally) => Math.min(tally.reviews.length, 2);
  return tallies
    .filter((tally) => tally.side === side && tally.kind === "theme")
    .sort(
      (a, b) =>
        isShared(b) - isShared(a) ||
        (byCost && b.cost - a.cost) ||
        b.reviews.length - a.reviews.length ||
        (a.name < b.name ? -1 : 1),
    );
}

// How many reviews use each wording of the subject's aspect or opinion, commonest first.
export function countWordings(data, reviews, subject, role) {
  const places = data.remarks[role];
  const found = new Map();
  for (const review of reviews) {
    for (let at = data.firstRemark[review]; at < data.firstRemark[review + 1]; at++) {
      if (places[at] < 0 || !subject.hasRemark(at)) continue;
      const wording = found.get(places[at]) ?? { count: 0 };
      if (wording.review !== review) found.set(places[at], { review, count: wording.count + 1 });
    }
  }
  return Array.from(found, ([place, { count }]) => ({ place, count })).sort(
    (a, b) => b.count - a.count || a.place - b.place,
  );
}

// How many of the reviews fall in each of `size` groups or periods. A place of -1 is in none.
export function countByPlace(reviews, placeOf, size) {
  const counts = new Int32Array(size);
  for (const review of reviews) if (placeOf[review] >= 0) counts[placeOf[review]]++;
  return counts;
}

export function splitByPlace(reviews, placeOf, size) {
  const parts = Array.from({ length: size }, () => []);
  for (const review of reviews) parts[placeOf[review]]?.push(review);
  return parts;
}
