// The pages of a term, an object and a predicate. A term that is an object too has one page.

function termView(name) {
  const term = termNamed.get(name);
  if (!term) return objectView(name);
  const category = categoryOf(term);
  const object = objectNamed.get(name);
  const facts = [
    term.kind,
    counted(term.mentions, "mention"),
    term.variants.length > 0 && `also written ${term.variants.join(", ")}`,
  ];
  return h("div", tint(category),
    heading(term.name, categoryLink(category), facts.filter(Boolean).join(" · ")),
    twoColumns([
      section("Described by", barRows(term.features.toSorted(byShare).map(featureRow))),
      section("In the text", term.sentences.map((row) => sentence(term, row))),
      section("Broader terms", list(term.broader.map(broaderItem))),
      object && sketchSection(object),
    ], [
      placement(term),
      section("Nearest terms", chips(pick(terms, term.neighbours), termLink)),
      section("Narrower terms", chips(term.narrower, termLink)),
      section("What sets it apart", list(term.contrasts.map((row) => contrastItem(term, row)))),
      object && pathSection(object),
    ]));
}

const byShare = (a, b) => b[1] - a[1];

function featureRow([position, share, words]) {
  const type = types[position];
  const link = type && h("a.note", { href: typeAddress(type) }, `Type ${position} · ${type.label}`);
  return [h("div", words.join(", "), link), share];
}

function broaderItem([broader, evidence, stated, source]) {
  return [
    h("a.link", { href: termAddress(terms[broader]) }, terms[broader].name),
    h("span.note", evidence),
    stated ? quotation(stated, data.sources[source]) : null,
  ];
}

function contrastItem(term, [neighbour, own, theirs]) {
  const side = (who, words) => words.length > 0 && h("span.note", `${who}: ${words.join(", ")}`);
  const other = terms[neighbour];
  return ["From ", termLink(other), side(term.name, own), side(other.name, theirs)];
}

function placement(term) {
  const second = categories[term.second];
  const measure = (name, title, value) => [h("span", { title }, name), value, value.toFixed(2)];
  return h("section.card",
    h("h3", categoryLink(categoryOf(term))),
    barRows([
      measure("Typicality", "How well it stands for its category", term.typicality),
      measure("Confidence", "How sure the model is of its category", term.confidence),
    ]),
    data.pinned.includes(term.name) && h("p.note", "Pinned to this category."),
    term.doubtful === 1 &&
      h("p.note", "Low confidence.", second && [" Second choice: ", categoryLink(second)]),
    locator(categoryOf(term), term));
}

function objectView(name) {
  const object = objectNamed.get(name);
  if (!object) return null;
  const kind = kinds[object.kind];
  const kin = pick(objects, kind.objects).filter((other) => other !== object);
  return [
    heading(name, `Object · ${kind.label}`, `Seen with ${counted(object.pairs, "predicate")}`),
    twoColumns(
      [sketchSection(object), section("Objects of its kind", chips(kin, objectLink))],
      pathSection(object)),
  ];
}

function sketchSection(object) {
  const column = (selector, title, positions) => h(selector,
    h("h3", title),
    list(pick(predicates, positions).map(predicateLink)) || h("p.note", "None found"));
  const listed = pick(predicates, [...object.seen, ...object.likeliest, ...object.least_sensible]);
  return section("What can be said of it", h("div.sketch",
    column("div.card", "Seen", object.seen),
    column("div.card.sensible", "Unseen but sensible", object.likeliest),
    column("div.card.nonsense", "Nonsense", object.least_sensible)),
    listed.some(relationOf) &&
      h("p.note", "amod: describes it. obj: is done to it. nsubj: is what it does."),
    listed.some(isInverse) && h("p.note", "^-1: it is the tail of the relation."));
}

function predicateView(name) {
  const predicate = predicateNamed.get(name);
  if (!predicate) return null;
  const node = nodes[predicate.node];
  const facts = [
    RELATIONS[relationOf(predicate)] ?? (isInverse(predicate) && "Said of the relation's tail"),
    `Seen with ${counted(predicate.pairs, "object")}`,
    `In the tree it spans ${number(node.span)}`,
  ];
  const beside = pick(predicates, node.predicates).filter((other) => other !== predicate);
  return [
    heading(predicateName(predicate), "Predicate", facts.filter(Boolean).join(" · ")),
    twoColumns([
      section("Said of", chips(pick(objects, predicate.seen), objectLink)),
      section("At the same node", chips(beside, predicateLink)),
    ], pathSection(predicate)),
  ];
}

function pathSection(member) {
  const step = (node, depth) => h("li", { "--depth": depth },
    h("a", { href: address("tree", node.position) }, nodeName(node)));
  return section("In the tree", h("ol.path", pathTo(nodes[member.node]).map(step)));
}
