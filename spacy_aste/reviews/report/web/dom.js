// Elements are only ever made here, and strings only become text, so no review turns into markup.

// `name` may carry classes, as in "p.note". An attribute that is false or undefined is left out.
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") Object.assign(element.style, value);
    else if (value !== false && value !== undefined) element.setAttribute(key, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export function byId(id) {
  return document.getElementById(id);
}

// By most of its letters. The browser goes by the first, which may be a brand's Latin name.
export function directionOf(text) {
  const letters = text.slice(0, 2000).match(/\p{L}/gu) ?? [];
  const rightToLeft = letters.filter((letter) => /[\u0590-\u08ff\ufb1d-\ufefc]/.test(letter));
  return 2 * rightToLeft.length > letters.length ? "rtl" : "ltr";
}

// Reviewers' words, kept from reordering the text around them where they run right to left.
export function words(text) {
  return el("bdi", { dir: directionOf(text) }, text);
}
