// The first view: what was read, a card for each category, and the settings.

function overview() {
  const hasDoubts = terms.some((term) => term.doubtful);
  return [
    heading(data.headline, null, data.read),
    categories.length > 0 && h("section",
      growing(h("div.cards"), categories, categoryCard, 60),
      hasDoubts && h("p.note.legend", "The most typical terms come first. A ? marks low confidence.")),
    nodes.length > 0 && section("Predicability",
      h("p.summary", data.pairNotes.join(" ")),
      h("p", h("a.link", { href: address("tree") }, "Open the tree"))),
    !categories.length && section("Kinds of object, and the share seen with each predicate",
      growing(h("div.cards"), kinds, kindCard, 30)),
    section("Not placed, for want of a mention", longList(data.unmentioned ?? [])),
    section("Excluded by a pin", longList(data.excluded ?? [])),
    section("Files skipped", longList(data.skipped.map(([file, why]) => `${file} (${why})`))),
    section("Settings", h("dl.settings",
      data.settings.map(([name, value]) => h("div", h("dt", name), h("dd", value))))),
  ];
}

function longList(names) {
  const item = (name) => h("span", name, name !== names.at(-1) && ", ");
  return growing(h("p"), names, item, 40);
}

function kindCard(kind) {
  const said = kind.predicates.map(([each, share]) => [predicateLink(predicates[each]), share]);
  return h("article.card",
    h("h3", h("span", kind.label), h("span.id", counted(kind.size, "object"))),
    h("div", chips(pick(objects, kind.objects), objectLink, 6)),
    barRows(said) || h("div"));
}

function categoryCard(category) {
  const { members } = category;
  const href = categoryAddress(category);
  const shown = members.length > 12 ? 10 : 12;
  const described = category.types.slice(0, 3).map(([position, share]) => {
    const type = types[position];
    return [h("a", { href: typeAddress(type) }, line(type.words.slice(0, 8))), share];
  });
  return h("article.card", tint(category),
    h("h3", categoryLink(category), h("span.id", counted(members.length, "term"))),
    h("div.chips",
      pick(terms, members.slice(0, shown)).map(termLink),
      members.length > shown &&
        h("span", h("a.more", { href }, `${number(members.length - shown)} more`))),
    barRows(described) || h("p.note", category.words.slice(0, 10).join(", ")));
}
