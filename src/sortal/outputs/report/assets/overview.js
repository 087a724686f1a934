// The first view: what was read, a card for each category, and the settings.

function overview() {
  const hasDoubts = terms.some((term) => term.doubtful);
  return [
    heading(data.headline, null, data.read),
    categories.length > 0 && h("section",
      h("div.cards", categories.map(categoryCard)),
      hasDoubts && h("p.note.legend", "The most typical terms come first. A ? marks low confidence.")),
    nodes.length > 0 && section("What can be said of what",
      h("p.summary", data.pairNotes.join(" ")),
      categories.length
        ? h("p", h("a.link", { href: address("tree") }, "Open the tree"))
        : treeOutline({})),
    section("Not placed, for want of a mention", longList(data.unmentioned ?? [])),
    section("Files skipped", longList(data.skipped.map(([file, why]) => `${file} (${why})`))),
    section("Settings", h("dl.settings",
      data.settings.map(([name, value]) => h("div", h("dt", name), h("dd", value))))),
  ];
}

function longList(names) {
  const item = (name) => h("span", name, name !== names.at(-1) && ", ");
  return growing(h("p"), names, item, 40);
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
