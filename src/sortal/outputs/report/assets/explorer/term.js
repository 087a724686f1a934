// The page of a term, and its concordance. A term that is an object too has one page.

import { pick } from "../shared/data.js";
import { button, counted, h, heading, joined, number, percent, section } from "../shared/dom.js";
import { listing } from "../shared/lists.js";
import { address } from "../shared/router.js";
import { define, termActions } from "./corrections.js";
import { sensesOf } from "./features.js";
import { locator } from "./map-drawing.js";
import { heirOf, isDoubtful, objectNamed, termNamed, terms, tint } from "./model.js";
import { objectView, pathSection, sketch } from "./pairs.js";
import { barRow, categoryLink, marked, plainLink, QUOTE_COLUMNS, quotation, sentence, sentenceList, stringAt, termLink, termList, textOf, twoColumns, typeList } from "./pieces.js";
import { broaderList } from "./taxonomy.js";

export function termView(name) {
  const term = termNamed.get(name);
  if (!term) return objectView(name);
  const [object, [best]] = [objectNamed.get(name), term.broader];
  const variants = [...term.variants, ...terms.filter((other) => other.heir === term).map((other) => other.name)];
  const facts = [
    best && [term.isInstance ? "An instance of " : "A kind of ", plainLink(best.term)],
    counted(term.mentions, "mention"),
    variants.length > 0 && `Also written ${variants.join(", ")}`,
  ];
  const fate = term.heir ? ["You merged this term into ", plainLink(heirOf(term)), "."] : "You excluded this term.";
  return h("div", tint(term.category),
    heading(name, categoryLink(term.category), joined(facts.filter(Boolean), " · "), term.isGone && h("b", fate)),
    termActions(term),
    twoColumns([
      definitionOf(term),
      broaderList(term),
      sensesOf(term),
      examplesOf(term),
      object && sketch(object),
      typeList("Words around it", term.features.toSorted((a, b) => b[1] - a[1])),
    ], [
      placement(term),
      termList("Nearest terms", pick(terms, term.neighbours)),
      termList("Narrower terms", term.narrower),
      contrastsOf(term),
      object && pathSection(object),
    ]));
}

export function definitionOf(term) {
  const source = term.definition === term.learnt.definition ? stringAt(term.definedIn).replace(/^pinned$/, "Set by a person") : "Your definition";
  return section("Definition", term.definition && quotation(marked(term.definition, term), source));
}

function definingButton(term, quote) {
  const isChosen = term.definition === textOf(quote);
  return !term.isGone && button("Use as definition", () => define(term, isChosen ? "" : textOf(quote)), { pressed: isChosen });
}

function examplesOf(term) {
  const draw = (row) => sentence(row, definingButton(...row));
  const note = term.quotes.length > 0 && h("a.link", { href: address("mentions", term.name) }, "Open the concordance");
  return sentenceList("In the text", term.sentences.map((quote) => [term, quote]), { draw, note });
}

function contrastsOf(term) {
  const draw = ([neighbour, own, theirs]) => {
    const side = (who, words) => words.length > 0 && h("span.note", `${who.name}: ${words.join(", ")}`);
    return h("li", "From ", termLink(terms[neighbour]), side(term, own), side(terms[neighbour], theirs));
  };
  const columns = { other: (row) => terms[row[0]].name, own: (row) => row[1].join(", "), theirs: (row) => row[2].join(", ") };
  return listing("What sets it apart", term.contrasts, { draw, columns, into: "ul.list" });
}

/** What a term has in common with a category, whether it is a member or not. */
export function grounds(term, category) {
  const near = pick(terms, term.neighbours);
  const fellows = near.filter((other) => !other.isGone && other.category === category);
  const own = new Set(term.features.flatMap((group) => group[2]));
  const shared = category.words.filter((word) => own.has(word));
  return h("ul.list",
    h("li", `${fellows.length || "None"} of its ${near.length} nearest terms ${fellows.length > 1 ? "are" : "is"} here`,
      fellows.length > 0 && [": ", joined(fellows.map(termLink))], "."),
    shared.length > 0 && h("li", `Like many members, it is used with: ${shared.join(", ")}.`));
}

function placement(term) {
  const { category, learnt } = term;
  const measure = (name, title, value) => barRow(h("span", { title }, name), value, value.toFixed(2));
  const second = term.second && heirOf(term.second);
  return h("section.card",
    h("h2", "Why it is in its category"),
    h("h3", categoryLink(category)),
    term.isPinned && !term.isGone && h("p.note", "Pinned here by a person.",
      category !== heirOf(learnt.category) && [" The model had it in ", categoryLink(learnt.category), "."]),
    grounds(term, category),
    category === learnt.category && h("div.rows",
      measure("Typicality", "How well it stands for its category", term.typicality),
      measure("Confidence", "How sure the model is of its category", term.confidence)),
    isDoubtful(term) && h("p.note", "Low confidence.", second && second !== category && [" Second choice: ", categoryLink(second)]),
    locator(learnt.category, term));
}

export function mentionsView(name, { sense }) {
  const term = termNamed.get(name);
  if (!term) return null;
  const rows = term.quotes.filter((quote) => !sense || String(quote[4]) === sense).map((quote) => [term, quote]);
  const draw = ([, quote]) => h("div.use",
    h("span.before", quote[0]), h("mark", quote[1]), h("span.after", quote[2]),
    h("span.note", stringAt(quote[3]), " ", definingButton(term, quote)));
  const senseLink = ([share], at) => h("a.facet",
    { href: address("mentions", name, { sense: at + 1 }), "aria-current": sense === String(at + 1) && "true" },
    `Sense ${at + 1} (${percent(share)})`);
  const held = `This page holds ${number(term.quotes.length)} of its ${counted(term.mentions, "mention")}.`;
  return h("div", tint(term.category),
    heading(`Mentions of ${name}`, plainLink(term), [held,
      term.quotes.length < term.mentions && [" ", h("code", "sortal export MODEL mentions"), " gives all that the model kept."]]),
    term.senses.length > 1 && h("div.controls",
      h("a.facet", { href: address("mentions", name), "aria-current": !sense && "true" }, "All"), term.senses.map(senseLink)),
    listing("Concordance", rows, { draw, columns: { ...QUOTE_COLUMNS, sense: ([, quote]) => quote[4] }, into: "div.uses", first: 50 }));
}
