// What every page needs. Users' text enters the page through `h` alone, and so stays text.

const data = JSON.parse(document.getElementById("data").textContent);
const pageTitle = document.getElementById("title").textContent;
const main = document.querySelector("main");

const SVG_TAGS = new Set(["svg", "path", "circle"]);

/**
 * An element, as h("a.chip", {href}, "owl"). Among the attributes, "onclick" adds a listener and
 * "--colour" sets a CSS variable. Children may be nested in arrays; false and null are skipped.
 */
function h(selector, ...children) {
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

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) element.append(child);
  }
  return element;
}

/** The records of a table that is given as columns. */
function records(columns = {}) {
  const keys = Object.keys(columns);
  return (columns[keys[0]] ?? []).map((_, position) => {
    const record = { position };
    for (const key of keys) record[key] = columns[key][position];
    return record;
  });
}

const number = (value) => value.toLocaleString("en");
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const counted = (count, thing) => `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
const joined = (items, mark = ", ") => items.map((item, at) => (at ? [mark, item] : item));
const bar = (share) => h("span.bar", { "--share": Math.max(0, Math.min(share, 1)) });

/** Text as it is compared in a search: without case, accents or underscores. */
const folded = (text) =>
  text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("_", " ");

/** Sends "/" to a search box, unless the user is typing elsewhere. */
function focusOnSlash(input) {
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input[type=search]")) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}

function followTheme() {
  const preference = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const setDark = (isDark) => {
    root.classList.toggle("dark", isDark);
    dispatchEvent(new Event("themechange"));
  };
  setDark(preference.matches);
  preference.addEventListener("change", () => setDark(preference.matches));
  document.getElementById("theme").onclick = () => setDark(!root.classList.contains("dark"));
}

followTheme();
