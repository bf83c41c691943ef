// The reviews that the search and the filters leave.

import { el } from "./dom.js";
import { counted } from "./format.js";
import { reviewList, reviewTable } from "./review-list.js";
import { findSubject } from "./subjects.js";
import { card } from "./widgets.js";

export function reviewsView(context) {
  const { data, reviews } = context;
  const { menu, list } = reviewList(context, reviews, findSubject(data, "all"), "reviews");
  const legend = [
    "Marked: ",
    [el("mark.negative", {}, "complaints"), ", ", el("mark.positive", {}, "praise"), ", "],
    [el("mark.neutral", {}, "neutral remarks"), " and ", el("b", {}, "what they are about"), "."],
  ];
  return {
    content: card(counted(reviews.length), legend, menu, list),
    table: () => reviewTable(data, reviews),
  };
}
