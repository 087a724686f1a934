// Making elements. Users' text enters the page through `h` alone, and so stays text.

export const main = document.querySelector("main");

const SVG_TAGS = new Set(["svg", "path", "circle"]);

/**
 * An element, as h("a.chip", {href}, "owl"). Among the attributes, "onclick" adds a listener and
 * "--colour" sets a CSS variable. Children may be nested in arrays; false and null are skipped.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) element.append(child);
  }
  return element;
}

const NUMBERS = new Intl.NumberFormat("en");
export const number = (value) => NUMBERS.format(value);
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const joined = (items, mark = ", ") => items.map((item, at) => (at ? [mark, item] : item));
export const bar = (share) => h("span.bar", { "--share": Math.max(0, Math.min(share, 1)) });
export const verdictMark = (verdict, text = verdict) => h("span.verdict", { "data-verdict": verdict }, text);

/** A name that a narrow screen may break between its words, as in "New_York" or "cities/Paris". */
export const breakable = (name) => name.split(/(?<=[_/])/).map((part, at) => [at > 0 && h("wbr"), part]);

export function heading(title, above, ...notes) {
  return h("div.heading",
    above && h("p.above", above),
    h("h1", title),
    notes.filter(Boolean).map((note) => h("p", note)));
}

/** A titled section, or nothing if it would be empty. */
export function section(title, ...content) {
  const shown = content.flat().filter(Boolean);
  return shown.length > 0 && h("section", h("h2", title), shown);
}

/** With a `key`, pressing that key anywhere in the view presses the button. `about` tells it from others like it. */
export function button(label, onclick, { key, pressed, about } = {}) {
  const states = { "aria-keyshortcuts": key, "aria-pressed": pressed == null ? null : String(pressed) };
  return h("button.action", { type: "button", onclick, "aria-label": !key && about && `${label}: ${about}`, ...states },
    label, key && h("kbd", { "aria-hidden": "true" }, key));
}

export const actions = (...buttons) => h("div.actions", buttons);
