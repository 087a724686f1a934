// The pages of a category and of a feature type.

function categoryView(id) {
  const category = categories.find((category) => String(category.id) === id);
  if (!category) return null;
  const members = pick(terms, category.members);
  const own = category.types.map(([type]) => type);
  const typeRow = ([type, share]) => featureRow([type, share, types[type].words.slice(0, 12)]);
  const doubts = members.filter((term) => term.doubtful && categories[term.second]);
  const doubtItem = (term) =>
    h("div", termLink(term), h("span.note", "or ", categoryLink(categories[term.second])));
  const nearMisses = terms.filter((term) => term.doubtful && term.second === category.position);
  return h("div", tint(category),
    heading(category.label, [dot(category), `Category ${id}`],
      `${counted(members.length, "term")}, the most typical first`),
    twoColumns([
      h("section", chips(members, termLink, 80)),
      section("Described by", barRows(category.types.map(typeRow))),
      section("In the text", sentencesFrom(members, (type) => !own.length || own.includes(type))),
      section("Shares its feature types with", sharingGraph(category)),
    ], [
      h("section.card", h("h3", "On the map"), locator(category)),
      section("Words that mark many members", category.words.join(", ")),
      section("Nearest categories", list(pick(categories, category.near).map(categoryLink))),
      section("In doubt, with the second choice", growing(h("div.list"), doubts, doubtItem, 8)),
      section("Might belong here", chips(nearMisses, termLink)),
    ]));
}

function typeView(id) {
  const type = types.find((type) => String(type.position) === id);
  if (!type) return null;
  const users = pick(terms, type.terms);
  const categoryRow = ([category, share]) =>
    [categoryLink(categories[category]), share, null, categories[category]];
  const wordRow = (word, rank) =>
    [h("span", word), type.weights[rank] / type.weights[0], percent(type.weights[rank])];
  return [
    heading(type.label, `Feature type ${id}`, `${percent(type.share)} of all mentions`),
    twoColumns([
      section("Categories that draw on it", barRows(type.categories.map(categoryRow)),
        h("p.note", "The share of each category's mentions that are of this type.")),
      section("Terms that it describes", chips(users, termLink)),
      section("In the text", sentencesFrom(users, (other) => other === type.position, 8)),
    ], h("section.card", h("h2", "Words that mark it"), barRows(type.words.map(wordRow)))),
  ];
}
