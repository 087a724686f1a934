// The small parts that views are made of.

function heading(title, above, ...notes) {
  return h("div.heading",
    above && h("p.above", above),
    h("h1", title),
    notes.filter(Boolean).map((note) => h("p", note)));
}

/** A titled section, or nothing if it would be empty. */
function section(title, ...content) {
  const shown = content.flat().filter(Boolean);
  return shown.length > 0 && h("section", h("h2", title), shown);
}

const twoColumns = (wide, narrow) => h("div.columns", h("div", wide), h("aside", narrow));
const list = (items) => items.length > 0 && h("ul.list", items.map((item) => h("li", item)));
/** As many whole words as fit on one line. */
const line = (words) => h("span.line", words.map((word, at) => h("span", at ? `, ${word}` : word)));
const dot = (category) => h("span.dot", tint(category));

function termLink(term) {
  return h(term.doubtful ? "a.doubtful" : "a", {
    href: termAddress(term),
    title: term.doubtful ? "Low confidence" : null,
    ...tint(categoryOf(term)),
  }, term.name);
}

const categoryLink = (category) =>
  h("a", { href: categoryAddress(category) }, dot(category), category.label);
const typeLink = (type) => h("a", { href: typeAddress(type) }, type.label);
const objectLink = (object) => h("a", { href: objectAddress(object) }, object.name);

const RELATIONS = {
  "amod:": "An adjective that describes the object",
  "obj:": "A verb for what is done to the object",
  "nsubj:": "A verb for what the object does",
};
const relationOf = ({ name }) => Object.keys(RELATIONS).find((start) => name.startsWith(start));
const isInverse = ({ name }) => name.endsWith("^-1");

function predicateName(predicate) {
  const relation = relationOf(predicate);
  if (!relation) return predicate.name;
  const start = h("span.relation", { title: RELATIONS[relation] }, relation);
  return [start, predicate.name.slice(relation.length)];
}

const predicateLink = (predicate) =>
  h("a", { href: predicateAddress(predicate) }, predicateName(predicate));

/** Puts the first items in a container, with a button that adds more. */
function growing(container, items, draw, first) {
  const grow = (start, stop) => {
    const added = items.slice(start, stop).map(draw);
    container.append(...added);
    if (stop >= items.length) return added;
    const button = h("button.more", `${number(items.length - stop)} more`);
    button.onclick = (event) => {
      event.preventDefault(); // or it would fold a branch of the tree as well
      button.remove();
      const [first] = grow(stop, stop + 200);
      (first.querySelector("a") ?? first).focus();
    };
    container.append(button);
    return added;
  };
  grow(0, first);
  return items.length > 0 && container;
}

const chips = (items, link, first = 24) => growing(h("div.chips"), items, link, first);

/** Rows of [label, share from 0 to 1, the amount as text, a category to colour the bar]. */
function barRows(rows) {
  return rows.length > 0 && h("div.rows", rows.map(([label, share, amount, category]) => [
    label,
    h("span", category ? tint(category) : {}, share != null && bar(share)),
    h("span.amount", share != null && (amount ?? percent(share))),
  ]));
}

function quotation(text, ...caption) {
  return h("figure.sentence",
    h("blockquote", text),
    h("figcaption", joined(caption.filter(Boolean), " · ")));
}

function sentence(term, [before, mention, after, source, type]) {
  const marked = h("a", { href: termAddress(term) }, h("mark", mention));
  const about = types[type] &&
    h("a", { href: typeAddress(types[type]), title: types[type].label }, `type ${type}`);
  const figure = quotation([before, marked, after], data.sources[source], about);
  figure.style.setProperty("--colour", colourOf(categoryOf(term)));
  return figure;
}

/** One sentence from each of some terms: the first that is of a wanted type, and is new. */
function sentencesFrom(someTerms, isWanted, most = 6) {
  const shown = new Map();
  const text = (row) => row.slice(0, 3).join("");
  for (const term of someTerms) {
    const row = term.sentences.find((row) => isWanted(row[4]) && !shown.has(text(row)));
    if (row) shown.set(text(row), sentence(term, row));
    if (shown.size === most) break;
  }
  return [...shown.values()];
}
