// Long lists. Each says how many it holds back, remembers how far it was opened, and downloads whole.

import { download } from "./csv.js";
import { pageTitle } from "./data.js";
import { h, main, number } from "./dom.js";
import { state } from "./state.js";

const STEP = 200;

/** Puts the first items in a container, and after it a button that adds more. */
export function growing(key, container, items, draw, first) {
  if (!items.length) return false;
  const { memory } = state;
  memory.lists ??= {};
  let shown = 0;
  const more = h("button.more", { type: "button" });
  const grow = (count) => {
    const added = items.slice(shown, count).map(draw);
    for (const element of added) container.append(element);
    shown += added.length;
    more.textContent = `${number(items.length - shown)} more`;
    if (shown === items.length) more.remove();
    else if (container.matches("div, span")) container.append(more);
    return added;
  };
  more.onclick = () => {
    const [next] = grow(shown + STEP);
    memory.lists[key] = shown;
    (next.querySelector("a, button") ?? next).focus();
  };
  grow(state.isPrinting ? Infinity : (memory.lists[key] ?? first));
  return container.matches("div, span") ? container : [container, shown < items.length && more];
}

export function downloadButton(title, columns, items) {
  const onclick = () => {
    const names = new Set([pageTitle, main.querySelector("h1").textContent, title]);
    download(`${[...names].join(" - ").slice(0, 120)}.csv`, columns, items());
  };
  return h("button.download", { type: "button", onclick, "aria-label": `Download as CSV: ${title}` }, "CSV");
}

export function listHeading(title, count, columns, items) {
  return h("div.titled",
    h("h2", title, " ", h("span.count", number(count))), downloadButton(title, columns, items));
}

/** A section that holds one list, or nothing if that is empty. `columns` are those of its CSV. */
export function listing(title, items, { draw, columns, into = "div.chips", first = 24, note, key = title }) {
  return items.length > 0 && h("section",
    listHeading(title, items.length, columns, () => items),
    note && h("p.note.lead", note),
    growing(key, h(into), items, draw, first));
}
