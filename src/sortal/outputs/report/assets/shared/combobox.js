// A box to type in, over a list to choose from with the arrow keys.

import { fill, h } from "./dom.js";

let boxes = 0;

/** `offer` takes what was typed, and gives a `status` and `options`: { label, note, choose }. */
export function combobox(label, offer, attributes = {}) {
  const id = `options-${boxes++}`;
  const list = h("div", { id, role: "listbox", "aria-label": label });
  const status = h("p.note", { role: "status" });
  const results = h("div.results", { hidden: true }, status, list);
  const input = h("input", {
    type: "search", autocomplete: "off", spellcheck: "false", role: "combobox",
    "aria-label": label, "aria-controls": id, "aria-expanded": "false", ...attributes,
  });
  let active;
  const activate = (option) => {
    active?.setAttribute("aria-selected", false);
    active = option;
    active?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", active?.id ?? "");
  };
  const setOpen = (isOpen) => {
    results.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    if (!isOpen) activate(null);
  };
  const option = ({ label, note, choose }, at) => {
    const onclick = () => {
      input.value = "";
      setOpen(false);
      choose();
    };
    return h("div", { id: `${id}-${at}`, role: "option", onclick }, h("span", label), note && h("span.note", note));
  };
  const search = () => {
    const offered = offer(input.value.trim());
    fill(list, offered.options.map(option)).hidden = !offered.options.length;
    fill(status, offered.status);
    setOpen(Boolean(offered.status || offered.options.length));
    activate(list.firstElementChild);
  };
  const step = (next) => {
    activate(next);
    active?.scrollIntoView({ block: "nearest" });
  };
  const keys = {
    ArrowDown: () => step(active?.nextElementSibling ?? list.firstElementChild),
    ArrowUp: () => step(active?.previousElementSibling ?? list.lastElementChild),
    Enter: () => active?.click(),
    Escape: () => (input.closest("dialog") ? input.closest("dialog").close() : input.blur()),
  };
  input.oninput = input.onfocus = search;
  input.onblur = () => input.closest("dialog") || setOpen(false);
  input.onkeydown = (event) => {
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  };
  results.onmousedown = (event) => event.preventDefault(); // or the list would close before a click
  return h("div.combobox", input, results);
}
