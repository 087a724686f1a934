// The predicability tree, as an outline whose nodes fold.

function treeView(id, memory) {
  if (!nodes.length) return null;
  const leftOut = data.objectsLeftOut > 0 &&
    `This file leaves out the ${counted(data.objectsLeftOut, "object")} that were seen least.`;
  return [
    heading("What can be said of what", null,
      "A predicate (in bold) can be said of the objects at its node, and of all those below it.",
      data.pairNotes.slice(1).join(" "),
      leftOut),
    treeOutline(memory, nodes.find((node) => String(node.position) === id)),
  ];
}

function nodeName(node, most, draw = predicateName) {
  const named = pick(predicates, node.predicates.slice(0, most)).map(draw);
  const unnamed = node.parent < 0 ? "everything" : "rare predicates";
  return [h("span.id", `${node.position} `), named.length ? joined(named) : unnamed];
}

function treeOutline(memory, chosen) {
  const atFirst = nodes.filter((node) => nodes.length <= 20 || pathTo(node).length <= 2);
  memory.open ??= new Set([...atFirst, ...pathTo(chosen)]);
  const outline = h("div.tree", branch(nodes[0], memory.open, chosen));
  const openOnly = (some) => () => {
    memory.open = new Set(some);
    fill(outline, branch(nodes[0], memory.open, chosen));
  };
  return h("div",
    h("div.tools",
      h("button.more", { onclick: openOnly(nodes) }, "Unfold all"),
      h("button.more", { onclick: openOnly([nodes[0]]) }, "Fold all")),
    outline);
}

function branch(node, open, chosen) {
  const SHOWN = 6;
  const span = h("span.id", counted(node.span, "object"), bar(node.span / nodes[0].span));
  const rest = pick(predicates, node.predicates.slice(SHOWN));
  const details = h(node === chosen ? "details.chosen" : "details", { open: open.has(node) },
    h("summary", h("span", nodeName(node, SHOWN, predicateLink)), span),
    h("div.inside",
      growing(h("div.predicates"), rest, predicateLink, 0, "more predicates"),
      chips(pick(objects, node.objects), objectLink, 12),
      node.children.map((child) => branch(child, open, chosen))));
  details.ontoggle = () => (details.open ? open.add(node) : open.delete(node));
  return details;
}
