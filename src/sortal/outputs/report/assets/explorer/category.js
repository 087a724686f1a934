// The pages of a category and of a feature type.

import { pick } from "../shared/data.js";
import { counted, h, heading, percent, section } from "../shared/dom.js";
import { listing } from "../shared/lists.js";
import { address } from "../shared/router.js";
import { categoryActions } from "./corrections.js";
import { categoryFeatures } from "./features.js";
import { sharingGraph } from "./graph.js";
import { locator } from "./map-drawing.js";
import { categories, categoryNamed, heirOf, isDoubtful, islands, terms, tint, types } from "./model.js";
import { barRow, categoryLink, dot, sentencesFrom, termLink, termList, twoColumns, typeList, wordList } from "./pieces.js";

const categoryList = (title, some) => listing(title, some, {
  draw: (category) => h("li", categoryLink(category)),
  columns: { category: ({ id }) => id, label: ({ label }) => label },
  into: "ul.list",
});

export function categoryView(id) {
  const named = [...categoryNamed.values()].find((category) => String(category.id) === id);
  if (!named) return null;
  const category = heirOf(named);
  const { members, group, learnt } = category;
  const own = category.types.map(([type]) => type);
  const secondOf = (term) => !term.isGone && isDoubtful(term) && term.second && heirOf(term.second) !== term.category && heirOf(term.second);
  const doubtItem = (term) => h("li", termLink(term), h("span.note", "or ", categoryLink(term.second)));
  const near = new Set(pick(islands, category.near).map(heirOf));
  const above = [dot(category), learnt ? `Category ${category.id}` : "A new category",
    Boolean(group) && [" in the group ", h("a.link", { href: address("glossary", "", { group }) }, group)]];
  return h("div", tint(category),
    heading(category.label, above, `${counted(members.length, "term")}, the most typical first.`,
      named !== category && `You merged “${named.label}” into it.`),
    categoryActions(category),
    twoColumns([
      termList("Members", members, { first: 80 }),
      categoryFeatures(category),
      typeList("Words around its members", category.types.map(([type, share]) => [type, share, types[type].words.slice(0, 12)])),
      sentencesFrom(members, (type) => !own.length || own.includes(type)),
      section("Shares its feature types with", learnt && sharingGraph(category)),
    ], [
      learnt && h("section.card", h("h2", "On the map"), locator(category)),
      wordList("Shared words", category.words),
      categoryList("In the same group", categories.filter((other) => group && other.group === group && other !== category)),
      categoryList("Nearest categories", [...near].filter((other) => other !== category)),
      termList("In doubt, with the second choice", members.filter(secondOf), { draw: doubtItem, into: "ul.list", first: 8 }),
      termList("Might belong here", terms.filter((term) => secondOf(term) === category)),
    ]));
}

export function typeView(id) {
  const type = types.find((type) => String(type.position) === id);
  if (!type) return null;
  const users = pick(terms, type.terms);
  const words = type.words.map((word, rank) => [word, type.weights[rank]]);
  return [
    heading(type.label, `Feature type ${id}`, `${percent(type.share)} of all mentions`),
    twoColumns([
      listing("Categories that draw most on it", type.categories, {
        draw: ([category, share]) => barRow(categoryLink(islands[category]), share, null, islands[category]),
        columns: { label: ([category]) => islands[category].label, share: ([, share]) => share },
        into: "div.rows",
        note: "The share of each category's mentions that are of this type.",
      }),
      termList("Terms that it describes most", users),
      sentencesFrom(users, (other) => other === type.position),
    ], listing("Words that mark it", words, {
      draw: ([word, weight]) => barRow(h("span", word), weight / type.weights[0], percent(weight)),
      columns: { word: ([word]) => word, weight: ([, weight]) => weight },
      into: "div.rows",
    })),
  ];
}
