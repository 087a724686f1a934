// What a reviewer can do to a term or a category, and how those are named in the saved file.

import { data } from "../shared/data.js";
import { choose, write } from "../shared/dialogs.js";
import { actions, button, counted } from "../shared/dom.js";
import { Index } from "../shared/matching.js";
import { EXCLUDED, NONE, SEPARATOR, UNPINNED } from "../shared/review.js";
import { decide, decided, state } from "../shared/state.js";
import { categories, categoryNamed, commonestTerms, heirOf, isAbove, islands, objects, predicates, termNamed, terms } from "./model.js";
import { dot } from "./pieces.js";

const MEMBERS_NAMED = 12;

export const termIndex = new Index(commonestTerms.flatMap((record) =>
  [record.name, ...record.variants].map((name) => ({ name, record }))));

export const placing = (term) => ({ decision: "category", about: term.name });
export const move = (term, category) => decide({ ...placing(term), value: category.name });
export const define = (term, text) => decide({ decision: "definition", about: term.name, value: text || NONE });

const underTerms = (term, broader) =>
  ({ decision: "broader", about: term.name, value: broader.map(({ name }) => name).join(SEPARATOR) || NONE });
const without = (term, broader) => underTerms(term, term.broader.map((link) => link.term).filter((other) => other !== broader));
const accepted = (term) => term.broader.filter((link) => link.isAccepted || link.evidence === "pinned").map((link) => link.term);

/** A term's broader terms are then those that people accepted, and no others. */
export const accept = (term, broader) => decide(underTerms(term, [...new Set([...accepted(term), broader])]));
export const reject = (term, broader) => decide(without(term, broader));

/** The terms that the reviewer has put under this one. */
const putUnder = (term) => term.narrower.filter(({ name }) => decided({ decision: "broader", about: name }));

/** An excluded term can be no other's broader term. */
export const exclude = (term) =>
  decide({ ...placing(term), value: EXCLUDED }, ...putUnder(term).map((other) => without(other, term)));

export const restore = (name) => decide({ decision: "category", about: name, value: termNamed.has(name) ? null : UNPINNED });

function chooseTerm(title, suggested, isAllowed, onChosen) {
  const find = (typed) => (typed ? termIndex.find(typed).map(({ record }) => record) : suggested)
    .filter((other) => !other.isGone && isAllowed(other));
  choose(title, find, (other) => ({ label: other.name, note: other.category.label, choose: () => onChosen(other) }));
}

const neighboursOf = (term) => term.neighbours.map((other) => terms[other]);

export function chooseBroader(term) {
  const near = [term, ...neighboursOf(term)].flatMap((other) => other.learnt.broader.map((link) => link.term));
  chooseTerm(`What is ${term.name} a kind of?`, [...new Set(near)], (other) => !isAbove(term, other), (other) => accept(term, other));
}

function chooseHeir(term) {
  const merge = (heir) => {
    const own = ["broader", "definition"].map((decision) => ({ decision, about: term.name }));
    const circular = putUnder(term).includes(heir) ? [without(heir, term)] : [];
    decide({ decision: "merge", about: term.name, value: heir.name }, ...own, ...circular);
  };
  chooseTerm(`Which term is ${term.name} another name for?`, neighboursOf(term), (other) => other !== term, merge);
}

const labelKey = (label) => label.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/\.+$/, "");

function objectionToLabel(label, own) {
  if (!label) return "A category needs a label.";
  if (/^\(?(excluded?|unpinned)\)?$/i.test(label)) return "That word has another meaning to Sortal. Choose another.";
  const others = [...categoryNamed.values()].filter((other) => other !== own);
  const taken = others.flatMap((other) => [other.label, other.learnt?.label ?? other.name]);
  return taken.map(labelKey).includes(labelKey(label)) ? "Another category has that label, or had it. To make them one, merge them." : "";
}

/** A category is found by its label, or by the name of a member. */
function chooseCategory(title, own, suggested, onChosen, extra) {
  const index = new Index(categories.map((record) => ({ name: record.label, record })));
  const find = (typed) => {
    const found = typed
      ? [...index.find(typed).map(({ record }) => record), ...termIndex.find(typed).map(({ record }) => record.category)]
      : [...suggested.filter(Boolean).map(heirOf), ...categories];
    return [...new Set(found)].filter((other) => other !== own && other.members.length);
  };
  choose(title, find, (other) => ({
    label: [dot(other), other.label],
    note: `${counted(other.members.length, "term")}: ${other.members.slice(0, 3).map(({ name }) => name).join(", ")}`,
    choose: () => onChosen(other),
  }), extra);
}

export function chooseHome(term) {
  const fresh = (typed) => (objectionToLabel(typed) ? []
    : [{ label: `New category: ${typed}`, choose: () => move(term, { name: typed.replace(/\s+/g, " ") }) }]);
  const suggested = [term.second, ...neighboursOf(term).map((other) => other.category)];
  chooseCategory(`Move ${term.name} to a category, or type a new one`, term.category, suggested, (other) => move(term, other), fresh);
}

export function termActions(term) {
  if (term.isGone) return actions(button("Restore", () => restore(term.name), { key: "r" }));
  const unpin = () => decide({ ...placing(term), value: term.learnt.isPinned ? UNPINNED : null });
  return actions(
    term.isPinned ? button("Unpin", unpin, { key: "k" }) : button("Keep here", () => move(term, term.category), { key: "k" }),
    button("Move…", () => chooseHome(term), { key: "m" }),
    button("Merge into…", () => chooseHeir(term), { key: "g" }),
    button("Exclude", () => exclude(term), { key: "x" }),
    button("Set a broader term…", () => chooseBroader(term), { key: "b" }),
    button("Define…", () => write(`Define ${term.name}`, term.definition, (text) => define(term, text)), { key: "d" }));
}

export function categoryActions(category) {
  const about = category.name;
  const rename = () => write("Rename the category", category.label,
    (label) => decide({ decision: "label", about, value: label }), (label) => objectionToLabel(label, category));
  const join = () => chooseCategory(`Merge “${category.label}” into`, category, category.near.map((other) => islands[other]),
    (other) => decide({ decision: "join", about, value: other.name }));
  return actions(button("Rename…", rename, { key: "r" }), button("Merge into…", join, { key: "g" }));
}

/** The fields of a decision that name a category. */
const CATEGORY_FIELDS = { category: ["value"], label: ["about"], join: ["about", "value"] };
const shownNames = new Map([
  ...objects.filter(({ whole }) => whole).map(({ whole, name }) => [whole, name]),
  ...predicates.map(({ whole, name, phrase }) => [whole || name, phrase]),
  ...islands.map(({ name, learnt }) => [name, learnt.label]),
]);
const ownNames = new Set(terms.length
  ? [...terms.flatMap((term) => [term.name, ...term.variants]), ...data.unmentioned, ...data.excluded]
  : predicates.map(({ whole, name }) => whole || name));

/** The explorer's part in saving and opening a review. */
export const reviewing = {
  show: (name) => (termNamed.has(name) ? name : (shownNames.get(name) ?? name)),
  knows: (name) => ownNames.has(name),
  members() {
    const named = new Set([...state.decisions.values()].flatMap((row) => (CATEGORY_FIELDS[row.decision] ?? []).map((field) => row[field])));
    return islands.filter(({ name }) => named.has(name)).map(({ name, learnt: { members } }) => {
      const staying = members.filter((term) => !decided(placing(term)));
      const listed = (staying.length ? staying : members).slice(0, MEMBERS_NAMED);
      return { decision: "members", about: name, value: listed.map((term) => term.name).join(SEPARATOR) };
    });
  },
  /** The file may be of an earlier page, so each category goes by the one that holds most of its members. */
  adopt(rows) {
    const names = new Map(rows.filter(({ decision }) => decision === "members").map(({ about, value }) => {
      const homes = value.split(SEPARATOR).flatMap((name) => termNamed.get(name)?.learnt.category ?? []);
      const votes = (home) => homes.filter((other) => other === home).length;
      return [about, homes.toSorted((a, b) => votes(b) - votes(a))[0]?.name];
    }));
    const renamed = (row) => (CATEGORY_FIELDS[row.decision] ?? []).map((field) => [field, names.get(row[field]) ?? row[field]]);
    return rows.filter(({ decision }) => decision !== "members").map((row) => ({ ...row, ...Object.fromEntries(renamed(row)) }));
  },
};
