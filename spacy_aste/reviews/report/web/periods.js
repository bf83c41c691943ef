// Days count from 1970. A period is a number too, so that the empty ones between can be listed.

const DAY = 86_400_000;
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MOST_PERIODS = 160;
const EASY_PERIODS = 40;
const FEWEST_PERIODS = 3;
const ENOUGH_REVIEWS = 20;

export const UNITS = ["week", "month", "quarter", "year"];

export function dayToIso(day) {
  return new Date(day * DAY).toISOString().slice(0, 10);
}

export function isoToDay(iso) {
  return Date.parse(iso) / DAY;
}

export function dayName(day) {
  const date = new Date(day * DAY);
  return `${date.getUTCDate()} ${MONTH_NAMES[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

export function periodOf(day, unit) {
  // The first day of 1970 was a Thursday, and weeks start on Monday.
  if (unit === "week") return Math.floor((day + 3) / 7);
  const date = new Date(day * DAY);
  return Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / MONTHS_IN[unit]);
}

export function firstDay(period, unit) {
  if (unit === "week") return period * 7 - 3;
  return new Date(0).setUTCFullYear(0, period * MONTHS_IN[unit]) / DAY;
}

export function periodName(period, unit) {
  const [, month, year] = dayName(firstDay(period, unit)).split(" ");
  if (unit === "week") return dayName(firstDay(period, unit));
  if (unit === "quarter") return `Q${(period % 4) + 1} ${year}`;
  return unit === "month" ? `${month} ${year}` : year;
}

export function dayRange(days) {
  let [first, last] = [Infinity, -Infinity];
  for (const day of days) {
    if (day !== null) [first, last] = [Math.min(first, day), Math.max(last, day)];
  }
  return [first, last];
}

// The units that can be drawn, and the finest that has few periods with enough reviews in each.
export function chooseUnits(days) {
  const [first, last] = dayRange(days);
  const periods = (unit) => periodOf(last, unit) - periodOf(first, unit) + 1;
  const onlyMonths = days.every((day) => firstDay(periodOf(day, "month"), "month") === day);
  const possible = UNITS.filter(
    (unit) =>
      unit === "year" || (periods(unit) <= MOST_PERIODS && !(unit === "week" && onlyMonths)),
  );
  const suits = (unit) => periods(unit) <= Math.min(EASY_PERIODS, days.length / ENOUGH_REVIEWS);
  const telling = possible.filter((unit) => periods(unit) >= FEWEST_PERIODS);
  return { possible, best: telling.find(suits) ?? telling.at(-1) ?? possible[0] };
}
