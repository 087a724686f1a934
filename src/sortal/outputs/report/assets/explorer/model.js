// The model's records, as the reviewer's decisions leave them. A part that it lacks is an empty list.
// What a decision can change is kept under `learnt`, and worked out again after each one.

import { data, records } from "../shared/data.js";
import { EXCLUDED, NONE, SEPARATOR, UNPINNED } from "../shared/review.js";
import { address } from "../shared/router.js";
import { onDecision, state } from "../shared/state.js";

export const terms = records(data.terms);
export const islands = records(data.categories); // the categories that were learnt
export const categories = []; // those that there are now
export const types = records(data.types);
export const objects = records(data.objects);
export const predicates = records(data.predicates);
export const nodes = records(data.nodes);
export const kinds = records(data.kinds);
export const schema = records(data.schema);

const byName = (list) => new Map(list.map((record) => [record.name, record]));
export const termNamed = byName(terms);
export const objectNamed = byName(objects);
export const predicateNamed = byName(predicates);
export const categoryNamed = new Map(); // by the name that decisions use
export const commonestTerms = terms.toSorted((a, b) => b.mentions - a.mentions);

export const termAddress = (term) => address("term", term.name);
export const categoryAddress = (category) => address("category", category.id);
export const typeAddress = (type) => address("type", type.position);
export const objectAddress = ({ name }) => address(termNamed.has(name) ? "term" : "object", name);
export const predicateAddress = (predicate) => address("predicate", predicate.name);
export const pairAddress = (object, predicate) => address("ask", "", { object: object?.name, predicate: predicate?.name });

export const colourOf = (category) => data.colours[category.colour];
export const tint = (category) => ({ "--colour": colourOf(category) });
export const isDoubtful = (term) => term.doubtful === 1 && !term.isPinned;

/** The nodes from the root down to this one. */
export const pathTo = (node) => (node ? [...pathTo(nodes[node.parent]), node] : []);

/** What a term or a category has been merged into, or else itself. */
export function heirOf(record) {
  return record.heir ? heirOf(record.heir) : record;
}

export function isAbove(term, other, passed = new Set()) {
  if (term === other) return true;
  return !passed.has(other) && passed.add(other) && other.broader.some((link) => isAbove(term, link.term, passed));
}

const pinned = new Set(data.pinned);
for (const node of nodes) node.children = [];
for (const node of nodes) nodes[node.parent]?.children.push(node);
for (const island of islands) {
  island.name = `${island.id}: ${island.label}`;
  island.learnt = { label: island.label, members: island.members.map((term) => terms[term]) };
}
for (const term of terms) {
  const broader = term.broader.map(([other, evidence, confidence, sentence, source]) =>
    ({ term: terms[other], evidence, confidence, sentence, source }));
  term.learnt = { category: islands[term.category], broader, definition: term.definition, isPinned: pinned.has(term.name) };
  term.second = islands[term.second];
}

function categoryCalled(name) {
  if (!categoryNamed.has(name)) {
    const colour = categoryNamed.size % data.colours.length;
    const unknown = { types: [], words: [], near: [], features: [], group: "" };
    categoryNamed.set(name, { id: `new ${name}`, name, label: name, colour, members: [], ...unknown });
  }
  return categoryNamed.get(name);
}

function mergeInto(record, heir) {
  if (heir && heirOf(heir) !== record) record.heir = heir;
}

const EFFECTS = {
  label: (name, label) => Object.assign(categoryCalled(name), { label }),
  join: (name, other) => mergeInto(categoryCalled(name), categoryCalled(other)),
};
const EFFECTS_ON_A_TERM = {
  merge: (term, other) => mergeInto(term, termNamed.get(other)),
  definition: (term, text) => Object.assign(term, { definition: text === NONE ? "" : text }),
  category(term, name) {
    term.isExcluded = name === EXCLUDED;
    term.isPinned = name !== UNPINNED;
    if (term.isPinned && !term.isExcluded) term.category = categoryCalled(name);
  },
  broader(term, names) {
    const linkTo = (other) => ({ ...term.learnt.broader.find((link) => link.term === other), term: other, isAccepted: true });
    term.broader = names.split(SEPARATOR).map((name) => termNamed.get(name)).filter(Boolean).map(linkTo);
  },
};

function applyDecisions() {
  categoryNamed.clear();
  for (const island of islands) {
    categoryNamed.set(island.name, Object.assign(island, { label: island.learnt.label, members: [], heir: null }));
  }
  for (const term of terms) {
    ({ category: term.category, broader: term.broader, definition: term.definition, isPinned: term.isPinned } = term.learnt);
    term.heir = null;
    term.isExcluded = false;
    term.narrower = [];
  }
  for (const { decision, about, value } of state.decisions.values()) {
    EFFECTS[decision]?.(about, value);
    if (termNamed.has(about)) EFFECTS_ON_A_TERM[decision]?.(termNamed.get(about), value);
  }
  for (const term of terms) {
    term.isGone = term.isExcluded || term.heir !== null;
    term.category = heirOf(term.category);
  }
  // A category's own members come first, the most typical first, and then the newcomers.
  for (const isOwn of [true, false]) {
    for (const island of islands) {
      for (const term of island.learnt.members) {
        if (!term.isGone && (term.category === island) === isOwn) term.category.members.push(term);
      }
    }
  }
  categories.splice(0, Infinity, ...[...categoryNamed.values()].filter(({ members }) => members.length));
  for (const term of commonestTerms) {
    if (term.broader.some((link) => link.term.isGone)) term.broader = withHeirs(term);
    if (!term.isGone) for (const link of term.broader) link.term.narrower.push(term);
  }
}

/** A term's links, less those to excluded terms, and with each merged term's heir in its place. */
function withHeirs(term) {
  const links = term.broader.map((link) => ({ ...link, term: heirOf(link.term) }));
  return links.filter((link, at) => !link.term.isGone && link.term !== term && links.findIndex((other) => other.term === link.term) === at);
}

applyDecisions();
onDecision(applyDecisions);
