// Reviews in full: as a list, and as a table to save.

import { go } from "./address.js";
import { NEGATIVE, POSITIVE, remarksOf } from "./data.js";
import { directionOf, el, words } from "./dom.js";
import { counted, number, ratingText } from "./format.js";
import { markedText } from "./marking.js";
import { dayName, dayToIso } from "./periods.js";
import { byTypicality } from "./quotes.js";
import { parseQuery } from "./search.js";
import { pointName } from "./subjects.js";
import { emptyNote, paged } from "./widgets.js";

const FIRST_REVIEWS = 30;

// A review without a rating or a date comes last.
function sortedBy(reviews, values, sign) {
  const key = (review) => (values[review] === null ? Number.MAX_VALUE : sign * values[review]);
  return reviews.toSorted((a, b) => key(a) - key(b));
}

function reviewOrders(data, reviews, subject) {
  const typical = () => byTypicality(data, reviews, subject).map(({ review }) => review);
  return [
    !subject.hasReview && ["typical", "Most typical first", typical],
    data.day && ["newest", "Newest first", () => sortedBy(reviews, data.day.values, -1)],
    data.rating && ["low", "Lowest rating first", () => sortedBy(reviews, data.rating.values, 1)],
    data.rating && [
      "high",
      "Highest rating first",
      () => sortedBy(reviews, data.rating.values, -1),
    ],
    ["file", "In the file's order", () => reviews],
  ].filter(Boolean);
}

function reviewItem(data, review, subject, patterns) {
  const [rating, day] = [data.rating?.values[review] ?? null, data.day?.values[review] ?? null];
  const facts = [
    rating !== null &&
      el("b", {}, `${data.rating.hasStars ? "" : "Rated "}${ratingText(data, rating, null)}`),
    data.group && el("span", {}, words(data.group.names[data.group.values[review]])),
    day !== null && el("span", {}, dayName(day)),
    el("span", {}, `row ${number(data.rows[review])}`),
  ];
  const pieces = markedText(data, review, subject.hasRemark, patterns);
  const text = el("p.text", { dir: directionOf(data.texts[review]) }, pieces);
  return el("li.review", {}, text, el("p.facts", {}, facts));
}

// `key` is the part of the address that holds how many are listed.
export function reviewList(context, reviews, subject, key) {
  const { data, state } = context;
  const orderKey = `${key}Order`;
  const orders = reviewOrders(data, reviews, subject);
  const [chosen, , sort] = orders.find(([name]) => name === state[orderKey]) ?? orders[0];
  const listed = sort().filter((review) => data.texts[review] !== null);
  const { shown, more } = paged(context, key, listed, FIRST_REVIEWS);
  const patterns = parseQuery(state.q ?? "");
  const menu = el(
    "select.order",
    { id: orderKey, "aria-label": "Order", onchange: () => go({ [orderKey]: menu.value }) },
    orders.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
  const sample = `The page's sample has the texts of ${number(listed.length)} of these`;
  return {
    menu: orders.length > 1 && menu,
    list: [
      listed.length < reviews.length && emptyNote(`${sample} ${counted(reviews.length)}.`),
      el(
        "ol.reviews",
        {},
        shown.map((review) => reviewItem(data, review, subject, patterns)),
      ),
      more,
    ],
  };
}

export function reviewTable(data, reviews) {
  const themes = (review, side) => {
    const points = remarksOf(data, review).map((remark) => data.points[data.pointOf[remark]]);
    const names = points.filter((point) => point.side === side).map((p) => pointName(data, p));
    return [...new Set(names)].join("; ");
  };
  return reviews.map((review) => ({
    row: data.rows[review],
    rating: data.rating?.values[review],
    date: data.day && (data.day.values[review] === null ? "" : dayToIso(data.day.values[review])),
    group: data.group?.names[data.group.values[review]],
    text: data.texts[review] ?? "(not in the page's sample)",
    complaints: themes(review, NEGATIVE),
    praise: themes(review, POSITIVE),
  }));
}
