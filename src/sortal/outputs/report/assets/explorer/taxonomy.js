// Broader and narrower terms: each link with its strength and its sentence, and all as an outline.

import { actions, bar, button, h, heading, number, percent } from "../shared/dom.js";
import { growing, listHeading, listing } from "../shared/lists.js";
import { accept, reject } from "./corrections.js";
import { branch } from "./folding.js";
import { isAbove, terms } from "./model.js";
import { dot, marked, plainLink, quotation, stringAt } from "./pieces.js";

// A row is [the narrower term, its link].
const LINK_COLUMNS = {
  term: ([term]) => term.name,
  broader: ([, link]) => link.term.name,
  confidence: ([, link]) => link.confidence,
  evidence: ([, link]) => (link.isAccepted ? "accepted" : link.evidence),
  sentence: ([, link]) => link.sentence,
  source: ([, link]) => stringAt(link.source),
};

function strength({ confidence, isAccepted, evidence }) {
  if (isAccepted || evidence === "pinned") return h("span.tag", "set by a person");
  return confidence != null && h("span.figure", { title: "How likely the link is to be right" }, percent(confidence), bar(confidence));
}

export function linkEvidence(term, link) {
  return [
    link.evidence && link.evidence !== "pinned" && h("p.note", `Evidence: ${link.evidence}`),
    link.sentence && quotation(marked(link.sentence, term, link.term), stringAt(link.source)),
  ].filter(Boolean);
}

/** A term's links, and those that were learnt and have been set aside. */
export function broaderList(term) {
  const isKept = (other) => term.broader.some((link) => link.term === other);
  const links = [...term.broader, ...term.learnt.broader.filter((link) => !link.term.isGone && !isKept(link.term))];
  const draw = ([, link]) => {
    const [other, about] = [link.term, link.term.name];
    return h("div.entry",
      h("div", h(isKept(other) ? "p" : "p.gone", plainLink(other), " ", strength(link)), linkEvidence(term, link)),
      !term.isGone && actions(
        !isAbove(term, other) && button("Accept", () => accept(term, other), { about, pressed: link.isAccepted === true }),
        button("Reject", () => reject(term, other), { about, pressed: !isKept(other) })));
  };
  return listing("Broader terms", links.map((link) => [term, link]), { draw, columns: LINK_COLUMNS, into: "div.entries" });
}

const byBreadth = (a, b) => b.narrower.length - a.narrower.length;

export function taxonomyView() {
  const kept = terms.filter((term) => !term.isGone);
  const tops = kept.filter((term) => term.narrower.length && !term.broader.length).sort(byBreadth);
  const links = kept.flatMap((term) => term.broader.map((link) => [term, link]));
  return [
    heading("Broader and narrower terms", null,
      "A draft taxonomy. Beside each term is how likely its link is to be right, and under it is the evidence. " +
      "A term's own page accepts, rejects or sets its broader terms."),
    listHeading("Links", links.length, LINK_COLUMNS, () => links),
    growing("taxonomy", h("div.tree"), tops, (term) => taxon(term, null, term === tops[0]), 60),
  ];
}

function taxon(term, parent, isOpen = false) {
  const link = term.broader.find((each) => each.term === parent);
  const head = h("div",
    h("p", dot(term.category), plainLink(term), " ", link && strength(link),
      term.narrower.length > 0 && h("span.id", ` ${number(term.narrower.length)} narrower`)),
    link && linkEvidence(term, link).at(-1));
  if (!term.narrower.length) return h("div.head.leaf", head);
  const key = `${parent?.name} > ${term.name}`;
  const inside = () => growing(key, h("div"), term.narrower.toSorted(byBreadth), (each) => taxon(each, term), 12);
  return branch(key, term.name, head, inside, isOpen);
}
