// The predicability trees, as outlines whose nodes fold.

import { data, pick } from "../shared/data.js";
import { actions, bar, button, counted, h, heading } from "../shared/dom.js";
import { downloadButton, growing } from "../shared/lists.js";
import { redraw } from "../shared/router.js";
import { state } from "../shared/state.js";
import { branch } from "./folding.js";
import { nodes, objects, pathTo, predicates } from "./model.js";
import { objectLink, predicateLink } from "./pieces.js";

const roots = nodes.filter((node) => node.parent < 0);

export function treeView(id) {
  if (!nodes.length) return null;
  const chosen = nodes.find((node) => String(node.position) === id);
  const foldAll = (isAllOpen) => () => {
    Object.assign(state.memory, { isAllOpen, folds: {} });
    redraw();
  };
  const members = () => nodes.flatMap((node) => [
    ...pick(predicates, node.predicates).map((member) => ({ node, kind: "predicate", member })),
    ...pick(objects, node.objects).map((member) => ({ node, kind: "object", member })),
  ]);
  const columns = {
    node: ({ node }) => node.position,
    parent: ({ node }) => nodes[node.parent]?.position,
    kind: ({ kind }) => kind,
    name: ({ member }) => member.whole || member.name,
  };
  return [
    heading("What can be said of what", null,
      "A predicate (in bold) can be said of the things at its node, and of all those below it.",
      roots.length > 1 && "Things can be sorted in more than one way, so there are several trees. Each has every thing, and its own predicates.",
      data.pairNotes.slice(1).join(" "),
      data.objectsLeftOut > 0 && `This file leaves out the ${counted(data.objectsLeftOut, "thing")} that were seen least.`),
    actions(button("Unfold all", foldAll(true)), button("Fold all", foldAll(false)), downloadButton("tree", columns, members)),
    roots.map((root, at) => h("section.tree", roots.length > 1 && h("h2", `Tree ${at + 1} of ${roots.length}`), outline(root, pathTo(chosen)))),
  ];
}

export function nodeName(node) {
  const named = pick(predicates, node.predicates.slice(0, 2)).map(({ phrase }) => phrase);
  return node.label || named.join(", ") || (node.parent < 0 ? "everything" : "rare predicates");
}

function outline(node, chosenPath) {
  const { position } = node;
  const said = growing(`said ${position}`, h("span.predicates"), pick(predicates, node.predicates), predicateLink, 6);
  const head = h(node === chosenPath.at(-1) ? "div.node.chosen" : "div.node",
    said || h("span", nodeName(node)),
    h("span.id", Boolean(node.label) && h("b", `${node.label} · `), counted(node.span, "thing"), bar(node.span / roots[0].span)));
  const inside = () => [
    growing(`of ${position}`, h("div.chips"), pick(objects, node.objects), objectLink, 10),
    node.children.map((child) => outline(child, chosenPath)),
  ];
  return branch(position, nodeName(node), head, inside, nodes.length <= 20 || pathTo(node).length <= 2 || chosenPath.includes(node));
}
