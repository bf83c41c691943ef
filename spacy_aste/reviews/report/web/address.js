// A view is its address, so it survives a reload, can be shared, and the back button undoes it.

export const FILTER_KEYS = ["q", "stars", "group", "from", "to"];
// The open panel: its subject and reviews, and then what is chosen and listed within it.
export const SCOPE_KEYS = ["open", "inGroup", "inFrom", "inTo", "notGroup", "notFrom", "notTo"];
export const PANEL_KEYS = [
  ...SCOPE_KEYS,
  "aspect",
  "opinion",
  "aspects",
  "opinions",
  "listed",
  "listedOrder",
];

export function readState() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function without(keys) {
  return Object.fromEntries(keys.map((key) => [key, ""]));
}

// For a link to another view or panel. It may be drawn behind a panel that is closed later.
export function addressWith(changes) {
  return exactAddress({ ...without(PANEL_KEYS), ...changes });
}

export function exactAddress(changes) {
  const entries = Object.entries({ ...readState(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(entries)}`;
}

// `replace` is for steps too small for the back button, such as a letter that is typed.
export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", exactAddress(changes));
  dispatchEvent(new Event("viewchange"));
}

export function watchAddress(onChange) {
  addEventListener("viewchange", onChange);
  addEventListener("hashchange", onChange);
  // Left to itself, the browser would scroll to the top for an empty address.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.getAttribute("href"));
    onChange();
  });
}
