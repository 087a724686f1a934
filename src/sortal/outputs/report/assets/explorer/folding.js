// Outlines whose branches fold. A branch is drawn when it is first unfolded.

import { h } from "../shared/dom.js";
import { state } from "../shared/state.js";

/** `head` may hold links, so the button that folds stands beside it and not around it. */
export function branch(key, name, head, drawInside, isOpenAtFirst) {
  const { memory } = state;
  memory.folds ??= {};
  const inside = h("div.inside");
  const toggle = h("button.fold", { type: "button", "aria-label": `Unfold ${name}` });
  const setOpen = (isOpen) => {
    toggle.setAttribute("aria-expanded", isOpen);
    inside.hidden = !isOpen;
    if (isOpen && !inside.childElementCount) inside.append(h("div", drawInside()));
  };
  toggle.onclick = () => {
    memory.folds[key] = inside.hidden;
    setOpen(inside.hidden);
  };
  setOpen(memory.folds[key] ?? memory.isAllOpen ?? isOpenAtFirst);
  return h("div.branch", h("div.head", toggle, head), inside);
}
