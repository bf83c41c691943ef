// The groups that stand out, and the themes that rose or fell.

import { countByPlace, rankThemes } from "./counting.js";
import { NEGATIVE, POSITIVE, SIDES } from "./data.js";
import { beyondChance, chanceOfExcess } from "./statistics.js";
import { findSubject, reviewsOn } from "./subjects.js";

// Each further comparison makes the test stricter for all, so rare things are not compared.
const MOST_COMPARED = [40, 15];
const FEWEST_REVIEWS = 5;
const FEWEST_IN_FINDING = 3;

function total(counts) {
  return counts.reduce((sum, count) => sum + count, 0);
}

// What is worth comparing: any complaint, any praise, and the commonest themes of each.
export function comparedSubjects(data, reviews, tallies) {
  return [NEGATIVE, POSITIVE].flatMap((side) => {
    const any = findSubject(data, SIDES[side]);
    const themes = rankThemes(tallies, side).slice(0, MOST_COMPARED[side]);
    return [{ ...any, reviews: reviewsOn(data, reviews, any) }, ...themes];
  });
}

function withCounts(subjects, placeOf, places) {
  return subjects
    .map((subject) => ({ subject, counts: countByPlace(subject.reviews, placeOf, places) }))
    .filter(({ counts }) => total(counts) >= FEWEST_REVIEWS);
}

function complaintsFirst(findings) {
  return findings.sort((a, b) => a.subject.side - b.subject.side);
}

// Each group against all the others. `sizes` has the number of reviews in each.
export function findStandouts(subjects, placeOf, sizes) {
  const all = total(sizes);
  const tests = withCounts(subjects, placeOf, sizes.length).flatMap(({ subject, counts }) => {
    const marked = total(counts);
    return Array.from(sizes, (size, place) => ({
      subject,
      place,
      inside: { count: counts[place], size },
      outside: { count: marked - counts[place], size: all - size },
      chance: chanceOfExcess(counts[place], size, marked, all),
    })).filter(({ inside }) => inside.size >= FEWEST_REVIEWS);
  });
  return complaintsFirst(beyondChance(tests).filter((t) => t.inside.count >= FEWEST_IN_FINDING));
}

// For each subject, its clearest rise, fall or peak. `inside` is the time since, or the peak.
export function findChanges(subjects, placeOf, sizes) {
  const tests = withCounts(subjects, placeOf, sizes.length).flatMap(({ subject, counts }) => {
    const tried = possibleChanges(counts, sizes);
    if (!tried.length) return [];
    const best = tried.reduce((a, b) => (b.chance < a.chance ? b : a));
    // The best of many tries is that many times likelier to be luck.
    return { ...best, subject, chance: Math.min(1, best.chance * tried.length) };
  });
  return complaintsFirst(beyondChance(tests));
}

function possibleChanges(counts, sizes) {
  const [marked, all] = [total(counts), total(sizes)];
  const tried = [];
  const add = (kind, place, inside) => {
    const outside = { count: marked - inside.count, size: all - inside.size };
    const higher = kind === "fell" ? outside : inside;
    if (Math.min(inside.size, outside.size) < FEWEST_REVIEWS) return;
    const isEnough = higher.count >= FEWEST_IN_FINDING;
    const chance = isEnough ? chanceOfExcess(higher.count, higher.size, marked, all) : 1;
    tried.push({ kind, place, inside, outside, chance });
  };
  let since = { count: 0, size: 0 };
  for (let place = sizes.length - 1; place >= 0; place--) {
    if (!sizes[place]) continue;
    const isInner = since.size > 0 && since.size + sizes[place] < all;
    since = { count: since.count + counts[place], size: since.size + sizes[place] };
    add("rose", place, since);
    add("fell", place, since);
    if (isInner) add("peaked", place, { count: counts[place], size: sizes[place] });
  }
  return tried;
}
