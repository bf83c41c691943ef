// The search box and the filters, which hold for the whole page.

import { FILTER_KEYS, go, readState, without } from "./address.js";
import { byId, el, fill, words } from "./dom.js";
import { ratingText } from "./format.js";
import { dayName, dayRange, dayToIso, isoToDay } from "./periods.js";

const TYPING_PAUSE = 200;

function chosenLevels(state) {
  return state.stars ? state.stars.split(",").map(Number) : [];
}

function setUpSearch() {
  const box = byId("q");
  let timer;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A new search is for reading the reviews. The other views then keep it as a filter.
      const isNew = !readState().q && box.value;
      go({ q: box.value, reviews: "", ...(isNew && { view: "reviews" }) }, { replace: !isNew });
    }, TYPING_PAUSE);
  });
}

function levelButton(data, level) {
  const onclick = () => {
    const chosen = chosenLevels(readState());
    const stays = (each) => chosen.includes(each) !== (each === level);
    go({ stars: data.rating.levels.filter(stays).join(",") });
  };
  return el("button", { value: level, onclick }, ratingText(data, level, null));
}

function setUpDates(data) {
  const [min, max] = dayRange(data.day.values).map(dayToIso);
  for (const key of ["from", "to"]) {
    const box = Object.assign(byId(key), { min, max, defaultValue: key === "from" ? min : max });
    box.addEventListener("change", () => {
      // While a year is being typed, the box holds dates such as 0002-01-01.
      if (box.value && box.value < "1000") return;
      go({ [key]: box.value === box.defaultValue ? "" : box.value }, { replace: true });
    });
  }
}

export function setUpFilters(data) {
  setUpSearch();
  byId("clear").addEventListener("click", () => {
    go(without(FILTER_KEYS));
    byId("view").focus({ preventScroll: true });
  });
  if (data.rating) {
    byId("stars").classList.toggle("points", !data.rating.hasStars);
    fill(
      byId("stars"),
      data.rating.levels.map((level) => levelButton(data, level)),
    );
  }
  if (data.group) {
    const options = data.group.names.map((name) => el("option", { value: name }, name));
    fill(byId("group"), el("option", { value: "" }, `${data.group.column}: all`), options);
    byId("group").addEventListener("change", (event) => go({ group: event.target.value }));
  }
  if (data.day) setUpDates(data);
  byId("stars").hidden = !data.rating;
  byId("group").hidden = !data.group;
  byId("period").hidden = !data.day;
}

export function showFilters(state) {
  for (const key of ["q", "group", "from", "to"]) {
    const box = byId(key);
    const value = state[key] ?? box.defaultValue ?? "";
    const isBeingTyped = box.type === "date" && box === document.activeElement;
    if (box.value !== value && !isBeingTyped) box.value = value;
    box.classList.toggle("set", key in state);
  }
  for (const button of byId("stars").children) {
    button.setAttribute("aria-pressed", chosenLevels(state).includes(Number(button.value)));
  }
}

export function periodText(from, to) {
  const [first, last] = [from, to].map((iso) => iso && dayName(isoToDay(iso)));
  if (first && last) return `${first} to ${last}`;
  return first ? `since ${first}` : last && `until ${last}`;
}

export function describeFilters(data, state) {
  const levels = data.rating ? chosenLevels(state).map((l) => ratingText(data, l, null)) : [];
  return [
    state.q?.trim() && ["containing “", words(state.q.trim()), "”"],
    levels.length > 0 && `rating ${levels.join(", ")}`,
    data.group && state.group && words(state.group),
    data.day && periodText(state.from, state.to),
  ].filter(Boolean);
}
