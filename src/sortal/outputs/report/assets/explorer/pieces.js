// The small parts that views are made of.

import { data } from "../shared/data.js";
import { bar, breakable, h, joined, percent } from "../shared/dom.js";
import { listing } from "../shared/lists.js";
import { categoryAddress, colourOf, heirOf, isDoubtful, objectAddress, predicateAddress, termAddress, tint, typeAddress, types } from "./model.js";

export const twoColumns = (wide, narrow) => h("div.columns", h("div", wide), h("div.aside", narrow));
/** As many whole words as fit on one line. */
export const line = (words) => h("span.line", words.map((word, at) => h("span", at ? `, ${word}` : word)));
export const dot = (category) => h("span.dot", tint(category));
export const stringAt = (position) => data.strings[position];

export function termLink(term) {
  const mark = term.isGone ? ".gone" : isDoubtful(term) ? ".doubtful" : term.isPinned ? ".pinned" : "";
  return h(`a${mark}`, { href: termAddress(term), ...tint(term.category) }, breakable(term.name));
}

export function categoryLink(learnt) {
  const category = heirOf(learnt);
  return h("a", { href: categoryAddress(category) }, dot(category), category.label);
}

export const plainLink = (term) => h("a.link", { href: termAddress(term) }, term.name);
export const typeLink = (type) => h("a", { href: typeAddress(type) }, type.label);
export const objectLink = (object) => h("a", { href: objectAddress(object) }, breakable(object.name));
export const predicateLink = (predicate) => h("a", { href: predicateAddress(predicate) }, predicate.phrase);

export const TERM_COLUMNS = {
  term: (term) => term.name,
  label: (term) => term.category.label,
  mentions: (term) => term.mentions,
  typicality: (term) => term.typicality,
  confidence: (term) => term.confidence,
};
export const OBJECT_COLUMNS = { object: (object) => object.whole || object.name };
export const PREDICATE_COLUMNS = { predicate: (each) => each.whole || each.name, in_words: (each) => each.phrase };

export const termList = (title, some, options) => listing(title, some, { draw: termLink, columns: TERM_COLUMNS, ...options });
export const objectList = (title, some, options) => listing(title, some, { draw: objectLink, columns: OBJECT_COLUMNS, ...options });
export const wordList = (title, words) => listing(title, words, { draw: (word) => h("span", word), columns: { word: String }, into: "div.words", first: 40 });

/** A label, a share from 0 to 1 as a bar, the amount as text, and a category to colour the bar. */
export function barRow(label, share, amount, category) {
  return h("div.row",
    label,
    h("span", category ? tint(category) : {}, share != null && bar(share)),
    h("span.amount", share != null && (amount ?? percent(share))));
}

/** Rows of [feature type, share, words]. */
export function typeList(title, rows, note) {
  const draw = ([position, share, words]) => {
    const type = types[position];
    return barRow(h("div", words.join(", "), type && h("a.note", { href: typeAddress(type) }, `Feature type ${position}: ${type.label}`)), share);
  };
  const columns = { feature_type: (row) => row[0], share: (row) => row[1], words: (row) => row[2].join(", ") };
  return listing(title, rows, { draw, columns, into: "div.rows", note });
}

export function quotation(text, ...caption) {
  return h("figure.sentence", h("blockquote", text), h("figcaption", joined(caption.filter(Boolean), " · ")));
}

/** A text with each use of some terms marked, in whatever ending it has. */
export function marked(text, ...some) {
  const names = some.flatMap((term) => [term.name, ...term.variants]).sort((a, b) => b.length - a.length);
  const stems = names.map((name) => name.replace(/(?<=...)[ey]$/, "").replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/[ -]/g, "[ -]*"));
  const uses = new RegExp(`(?<!\\p{L})((?:${stems.join("|")})\\p{L}{0,3})(?!\\p{L})`, "iu");
  return text.split(uses).map((part, at) => (at % 2 ? h("mark", part) : part));
}

// A quote is [before, mention, after, source] and, if it is one of a term's examples, its feature type.
export const textOf = (quote) => quote.slice(0, 3).join("");
export const QUOTE_COLUMNS = {
  term: ([term]) => term.name,
  before: ([, quote]) => quote[0],
  mention: ([, quote]) => quote[1],
  after: ([, quote]) => quote[2],
  source: ([, quote]) => stringAt(quote[3]),
};

export function sentence([term, [before, mention, after, source]], ...caption) {
  const figure = quotation([before, h("a", { href: termAddress(term) }, h("mark", mention)), after], stringAt(source), ...caption);
  figure.style.setProperty("--colour", colourOf(term.category));
  return figure;
}

/** Rows of [term, quote]. */
export const sentenceList = (title, rows, options) =>
  listing(title, rows, { draw: (row) => sentence(row), columns: QUOTE_COLUMNS, into: "div", first: 6, ...options });

/** One sentence from each of some terms: the first that is of a wanted type, and is new. */
export function sentencesFrom(some, isWanted) {
  const rows = new Map();
  for (const term of some) {
    const quote = term.sentences.find((each) => isWanted(each[4]) && !rows.has(textOf(each)));
    if (quote) rows.set(textOf(quote), [term, quote]);
  }
  return sentenceList("In the text", [...rows.values()]);
}

/** Features under their relations, as in "has: wing, beak". `draw` gives each one's element. */
export function byRelation(features, draw) {
  const groups = [...Map.groupBy(features, ({ relation }) => relation)];
  return h("dl.relations", groups.map(([relation, own]) => [h("dt", relation), h("dd.words", own.map(draw))]));
}
