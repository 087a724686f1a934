// Categories on the left, feature types on the right, and a ribbon for each strong association.

import { data, pick } from "../shared/data.js";
import { fill, h, heading } from "../shared/dom.js";
import { downloadButton, listing } from "../shared/lists.js";
import { state } from "../shared/state.js";
import { categoryAddress, islands, tint, typeAddress, types } from "./model.js";
import { line, typeLink } from "./pieces.js";

const drawsOn = (category, type) => category.types.some(([own]) => own === type.position);

const RIBBON_COLUMNS = {
  label: ([category]) => category.label,
  feature_type: ([, type]) => type,
  words: ([, type]) => types[type].words.join(", "),
  weight: ([, , weight]) => weight,
};

export function graphView() {
  if (!types.length) return null;
  const { memory } = state;
  const [left, right] = [pick(islands, data.graph.left).filter(({ members }) => members.length), pick(types, data.graph.right)];
  const shared = right.filter((type) => left.filter((each) => drawsOn(each, type)).length > 1);
  const sharing = left.filter((category) => shared.some((type) => drawsOn(category, type)));
  const holder = h("section");
  const draw = () => fill(holder, memory.onlyShared ? graph(sharing, shared) : graph(left, right));
  const choice = h("input", { type: "checkbox", checked: memory.onlyShared });
  choice.onchange = () => {
    memory.onlyShared = choice.checked;
    draw();
  };
  return [
    heading("Categories and feature types", null,
      "A feature type is a group of words that things are described by. The wider a ribbon, the " +
        "more of a category's mentions are of that type. Point at either end to trace its ribbons.",
      shared.length > 0 && h("label", choice, " Only the types that categories share")),
    downloadButton("ribbons", RIBBON_COLUMNS, () => left.flatMap((category) => category.types.map((row) => [category, ...row]))),
    draw(),
    listing("Types that set no category apart", types.filter((type) => !right.includes(type)),
      { draw: typeLink, columns: { feature_type: (type) => type.position, label: (type) => type.label } }),
  ];
}

/** A category's own types, and the other categories that draw most on them. */
export function sharingGraph(category) {
  const own = category.types.map(([type]) => types[type]);
  const others = own.flatMap((type) => pick(islands, type.categories.map(([other]) => other))
    .filter((other) => other !== category && drawsOn(other, type))
    .slice(0, 3));
  return others.length > 0 && graph([...new Set([category, ...others])], own);
}

function graph(left, right) {
  const leftEnds = left.map((category) => graphEnd(categoryAddress(category), tint(category),
    category.label, category.members.slice(0, 10).map((term) => term.name)));
  const rightEnds = right.map((type) =>
    graphEnd(typeAddress(type), { "--colour": "var(--quiet)" }, null, type.words.slice(0, 10)));
  const links = left.flatMap((category, row) => category.types.flatMap(([type, weight]) => {
    const column = right.indexOf(types[type]);
    if (column < 0) return [];
    const [from, to] = [(row + 0.5) / left.length, (column + 0.5) / right.length];
    const d = `M0 ${from} C0.5 ${from} 0.5 ${to} 1 ${to}`;
    const ribbon = h("path", { d, "--weight": weight, ...tint(category) });
    return [[leftEnds[row], ribbon, rightEnds[column]]];
  }));
  const whole = h("div.graph",
    h("div.side.left", leftEnds),
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
      links.map(([, ribbon]) => ribbon)),
    h("div.side.right", rightEnds));
  const trace = (end) => {
    for (const part of whole.querySelectorAll(".traced")) part.classList.remove("traced");
    const traced = links.filter((link) => link.includes(end)).flat();
    for (const part of traced) part.classList.add("traced");
    whole.classList.toggle("tracing", traced.length > 0);
  };
  for (const type of ["pointerover", "focusin"]) {
    whole.addEventListener(type, (event) => trace(event.target.closest("a")));
  }
  for (const type of ["pointerleave", "focusout"]) whole.addEventListener(type, () => trace(null));
  return whole;
}

function graphEnd(href, colour, label, words) {
  return h("a", { href, ...colour },
    label && h("b", label),
    h(label ? "span.note" : "span", line(words)),
    h("span.dot"));
}
