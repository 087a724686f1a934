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

const unnamed = (node) => (node.parent < 0 ? "everything" : "rare predicates");

function nodeName(node) {
  const named = pick(predicates, node.predicates.slice(0, 2)).map(predicateName);
  return [h("span.id", `${node.position} `), named.length ? joined(named) : unnamed(node)];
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
  const span = h("span.id", node.label !== "" && h("b", `${node.label} · `),
    counted(node.span, "object"), bar(node.span / nodes[0].span));
  const said = growing(h("span.predicates"), pick(predicates, node.predicates), predicateLink, 6);
  const details = h(node === chosen ? "details.chosen" : "details", { open: open.has(node) },
    h("summary", h("span.id", node.position), said || h("span", unnamed(node)), span),
    h("div.inside",
      chips(pick(objects, node.objects), objectLink, 10),
      node.children.map((child) => branch(child, open, chosen))));
  details.ontoggle = () => (details.open ? open.add(node) : open.delete(node));
  return details;
}
