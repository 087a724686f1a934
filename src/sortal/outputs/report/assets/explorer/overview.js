// The first view: what was read, what the marks mean, a card for each category, and the settings.

import { data, pick } from "../shared/data.js";
import { button, counted, h, heading, number, section } from "../shared/dom.js";
import { growing, listHeading, listing } from "../shared/lists.js";
import { address } from "../shared/router.js";
import { decided } from "../shared/state.js";
import { restore } from "./corrections.js";
import { categories, categoryAddress, kinds, nodes, objects, predicates, schema, terms, tint, typeAddress, types } from "./model.js";
import { barRow, categoryLink, line, objectLink, predicateLink, TERM_COLUMNS, termLink, wordList } from "./pieces.js";

const link = (view, text) => h("a.link", { href: address(view) }, text);

export function overview() {
  const kept = terms.filter((term) => !term.isGone).length;
  const headline = terms.length ? `${counted(kept, "term")} in ${counted(categories.length, "category", "categories")}` : data.headline;
  return [
    heading(headline, null, data.read, legend()),
    categories.length > 0 && categoryCards(),
    !terms.length && listing("Kinds of thing", kinds.toSorted((a, b) => isUnnamed(a) - isUnnamed(b)), {
      draw: kindCard,
      columns: { kind: (kind) => kind.label, size: (kind) => kind.size },
      into: "div.cards",
      first: 30,
    }),
    nodes.length > 0 && section("What can be said of what",
      h("p.summary", data.pairNotes.join(" ")),
      h("p", link("ask", "Ask about a pair"), " · ", link("tree", "Open the tree"))),
    wordList("Not placed, for want of a mention", data.unmentioned ?? []),
    exclusions(),
    listing("Files skipped", data.skipped, {
      draw: ([file, why]) => h("li", `${file} (${why})`),
      columns: { file: ([file]) => file, reason: ([, why]) => why },
      into: "ul.list",
    }),
    section("Settings", data.settings.length > 0 && h("dl.settings",
      data.settings.map(([name, value]) => h("div", h("dt", name), h("dd", value))))),
  ];
}

function legend() {
  const review = [" To correct the model, start with the ", link("queue", "queue"), "."];
  if (!terms.length) {
    const rules = schema.length > 0 && [" The ", link("schema", "schema"), " says what each class has."];
    return ["Each card is a kind of thing that was learnt, with its most typical members first. " +
      "A bar is the share of them that were seen with a predicate.", rules, review];
  }
  return ["Each card is a category, with its most typical terms first. ",
    h("span.doubtful", "A term in italics"), " may belong elsewhere, and ", h("span.pinned", "a ticked one"), " was placed by a person. ",
    types.length > 0 && "A bar is the share of the category's mentions that use such words. ",
    "Colours only tell categories apart.", review];
}

function categoryCards() {
  const groups = Map.groupBy(categories, ({ group }) => group);
  const grouped = [...groups].filter(([name]) => name).flatMap(([, own]) => own).concat(groups.get("") ?? []);
  const columns = { ...TERM_COLUMNS, group: (term) => term.category.group };
  return h("section",
    listHeading("Categories", categories.length, columns, () => grouped.flatMap(({ members }) => members)),
    growing("categories", h("div.cards"), grouped, categoryCard, 48));
}

function exclusions() {
  const earlier = (data.excluded ?? []).filter((name) => !decided({ decision: "category", about: name }));
  return listing("Excluded", [...terms.filter((term) => term.isExcluded).map(({ name }) => name), ...earlier], {
    draw: (name) => h("div.entry", h("span", name), button("Restore", () => restore(name), { about: name })),
    columns: { term: String },
    into: "div.entries",
    first: 8,
  });
}

/** The first few of a card's members, and a link to them all. */
function someOf(members, count, draw, href, most) {
  const shown = members.slice(0, count > most + 2 ? most : most + 2);
  return h("div.chips", shown.map(draw),
    count > shown.length && h("span", h("a.more", { href }, `${number(count - shown.length)} more`)));
}

const isUnnamed = (kind) => Boolean(objects[kind.objects[0]]?.name.startsWith("_:"));

function kindCard(kind) {
  const href = address("kind", kind.position);
  const said = kind.predicates.slice(0, 4).map(([each, share]) => barRow(predicateLink(predicates[each]), share));
  return h("article.card",
    h("h3", h("a", { href }, kind.label), h("span.id", counted(kind.size, "thing"))),
    isUnnamed(kind) ? h("p.note", "Blank nodes, which have no names.") : someOf(pick(objects, kind.objects.slice(0, 8)), kind.size, objectLink, href, 6),
    h("div.rows", said));
}

function categoryCard(category) {
  const { members, group } = category;
  const described = category.types.slice(0, 3).map(([position, share]) =>
    barRow(h("a", { href: typeAddress(types[position]) }, line(types[position].words.slice(0, 8))), share));
  return h("article.card", tint(category),
    h("div",
      h("h3", categoryLink(category), h("span.id", counted(members.length, "term"))),
      Boolean(group) && h("a.note", { href: address("glossary", "", { group }) }, `In the group “${group}”`)),
    someOf(members, members.length, termLink, categoryAddress(category), 10),
    described.length ? h("div.rows", described) : h("p.note", category.words.slice(0, 10).join(", ")));
}
