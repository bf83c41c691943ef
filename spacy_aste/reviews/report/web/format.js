// Numbers as the page writes them.

const numberFormat = new Intl.NumberFormat("en");

export function number(value) {
  return numberFormat.format(value);
}

export function counted(count, noun = "review") {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.995 && share < 1) return ">99%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

export function ratingText(data, rating, digits = 1) {
  if (rating === null) return "";
  return `${digits === null ? rating : rating.toFixed(digits)}${data.rating.hasStars ? "★" : ""}`;
}

// A list's costs have the same number of digits, which suits the highest of them.
export function costText(data, cost, highest) {
  const digits = highest < 0.2 ? 3 : 2;
  return cost >= 0.5 / 10 ** digits ? `−${ratingText(data, cost, digits)}` : "–";
}

// A share as a CSS length.
export function part(share) {
  return `${100 * Math.min(1, share)}%`;
}
