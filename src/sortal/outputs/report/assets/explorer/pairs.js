// What can be said of what: the pages of an object, a predicate, a kind and a pair.

import { pick } from "../shared/data.js";
import { choose } from "../shared/dialogs.js";
import { actions, breakable, button, counted, h, heading, number, section, verdictMark } from "../shared/dom.js";
import { listing } from "../shared/lists.js";
import { Index } from "../shared/matching.js";
import { address, go } from "../shared/router.js";
import { decided, state, toggle } from "../shared/state.js";
import { kinds, nodes, objectNamed, objects, pairAddress, pathTo, predicateNamed, predicates } from "./model.js";
import { barRow, OBJECT_COLUMNS, objectLink, objectList, PREDICATE_COLUMNS, predicateLink, twoColumns } from "./pieces.js";
import { nodeName } from "./tree.js";
import { byChance, judge, pinnedPairs, seenPairs } from "./verdicts.js";

const bestKnown = (list) => list.toSorted((a, b) => b.pairs - a.pairs);
export const objectIndex = new Index(bestKnown(objects).map((record) => ({ name: record.name, record })));
export const predicateIndex = new Index(bestKnown(predicates).flatMap((record) =>
  [record.name.replace(/^(amod|obj|nsubj):|\^-1$/g, ""), record.phrase].map((name) => ({ name, record }))));

const wholeName = (record) => record.whole || record.name;
const predicateCalled = new Map(predicates.map((each) => [wholeName(each), each]));
export const aboutPair = ({ object, predicate }) => ({ decision: "pair", about: wholeName(object), relation: wholeName(predicate) });
const verdictOn = (pair) => decided(aboutPair(pair))?.value ?? pair.verdict;
const isPinned = (pair) => pair.isPinned || Boolean(decided(aboutPair(pair)));

const PAIR_COLUMNS = {
  object: (pair) => OBJECT_COLUMNS.object(pair.object),
  predicate: (pair) => PREDICATE_COLUMNS.predicate(pair.predicate),
  in_words: (pair) => pair.predicate.phrase,
  seen: (pair) => pair.count,
  verdict: verdictOn,
};

/** Seen often, and not merely common, as in queries/suggestions.py. */
function mostTelling(pairs) {
  const weight = ({ object, predicate, count }) => ((count * count) / (count + 1)) * Math.log(count / byChance(object, predicate));
  const rated = pairs.filter(({ count }) => count > 0).map((pair) => [weight(pair), pair]);
  return rated.sort((a, b) => b[0] - a[0]).map(([, pair]) => pair);
}

function chooseSide(title, index, onChosen) {
  const find = (typed) => [...new Set((typed ? index.find(typed) : index.entries).map(({ record }) => record))];
  choose(title, find, (record) => ({ label: record.phrase ?? record.name, note: counted(record.pairs, "pair"), choose: () => onChosen(record) }));
}

const choosePredicate = (object) => chooseSide("Choose a predicate", predicateIndex, (each) => go(pairAddress(object, each)));
const chooseObject = (predicate) => chooseSide("Choose a thing", objectIndex, (each) => go(pairAddress(each, predicate)));

export function sketch(object) {
  const own = [...state.decisions.values()].filter((row) => row.decision === "pair" && row.about === wholeName(object));
  const pinned = [
    ...own.flatMap((row) => predicateCalled.get(row.relation) ?? []),
    ...pinnedPairs.filter((pair) => pair.object === object).map((pair) => pair.predicate),
  ];
  const suggested = (verdict, positions) => pick(predicates, positions).map((predicate) => ({ object, predicate, count: 0, verdict }));
  const judged = [
    ...[...new Set(pinned)].map((predicate) => judge(object, predicate)),
    ...[...suggested("sensible", object.likeliest), ...suggested("nonsense", object.least_sensible)]
      .filter(({ predicate }) => !pinned.includes(predicate)),
  ];
  const draw = (pair) => h("li", h(isPinned(pair) ? "a.pinned" : "a", { href: pairAddress(object, pair.predicate) }, pair.predicate.phrase));
  const column = (selector, title, pairs) => h(selector,
    listing(title, pairs, { draw, columns: PAIR_COLUMNS, into: "ul.list", first: 8 }) || section(title, h("p.note", "None found")));
  return h("section",
    h("div.titled", h("h2", "What can be said of it"), button("Ask…", () => choosePredicate(object), { key: "a" })),
    h("div.sketch",
      column("div.card", "Seen", mostTelling(seenPairs([object]))),
      column("div.card.sensible", "Likeliest unseen", judged.filter((pair) => !pair.count && verdictOn(pair) === "sensible")),
      column("div.card.nonsense", "Clearest nonsense", judged.filter((pair) => verdictOn(pair) === "nonsense"))));
}

const kindLink = (kind) => h("a.link", { href: address("kind", kind.position) }, kind.label);

export function objectView(name) {
  const object = objectNamed.get(name);
  if (!object) return null;
  const kind = kinds[object.kind];
  return [
    heading(breakable(name), ["Of the kind ", kindLink(kind)], `Seen with ${counted(object.pairs, "predicate")}`, object.whole && h("code", object.whole)),
    twoColumns(
      [sketch(object), objectList("Things of its kind", pick(objects, kind.objects).filter((other) => other !== object))],
      pathSection(object)),
  ];
}

const usersOf = (predicate) => mostTelling(seenPairs(objects, (each) => each === predicate.position));

export function predicateView(name) {
  const predicate = predicateNamed.get(name);
  if (!predicate) return null;
  const [node, users] = [nodes[predicate.node], usersOf(predicate)];
  const beside = pick(predicates, node.predicates).filter((other) => other !== predicate);
  const cut = users.length < predicate.pairs ? `, of which this page holds ${number(users.length)}` : "";
  return [
    heading(predicate.phrase, "Predicate", `Seen with ${counted(predicate.pairs, "thing")}${cut}. In the tree it spans ${number(node.span)}.`),
    actions(button("Ask about any thing…", () => chooseObject(predicate), { key: "a" })),
    twoColumns([
      listing("Said of", users, { draw: (pair) => objectLink(pair.object), columns: PAIR_COLUMNS }),
      listing("Said of the same things", beside, { draw: predicateLink, columns: PREDICATE_COLUMNS }),
    ], pathSection(predicate)),
  ];
}

export function kindView(id) {
  const kind = kinds.find(({ position }) => String(position) === id);
  return kind && [
    heading(kind.label, "A kind of thing that was learnt", `${counted(kind.size, "thing")}, the most typical first.`),
    twoColumns(objectList("Members", pick(objects, kind.objects), { first: 80 }),
      listing("Said most of them", kind.predicates, {
        draw: ([each, share]) => barRow(predicateLink(predicates[each]), share),
        columns: { predicate: ([each]) => wholeName(predicates[each]), share: ([, share]) => share },
        into: "div.rows",
      })),
  ];
}

export function pathSection(member) {
  const step = (node, depth) => h("li", { "--depth": depth }, h("a", { href: address("tree", node.position) }, nodeName(node)));
  const paths = pick(nodes, member.nodes ?? [member.node]).map((node) => h("ol.path", pathTo(node).map(step)));
  return section(paths.length > 1 ? "In the trees" : "In the tree", paths);
}

export function pairAnswers(pair) {
  const answer = (label, value, key) =>
    button(label, () => toggle({ ...aboutPair(pair), value }), { key, pressed: decided(aboutPair(pair))?.value === value });
  return [answer("Sensible", "sensible", "y"), answer("Nonsense", "nonsense", "x")];
}

export function pairEvidence(pair) {
  const { object, predicate, count } = pair;
  const times = count ? `Seen ${count === 1 ? "once" : `${number(count)} times`}.` : "Never seen.";
  const source = decided(aboutPair(pair)) ? `You marked it so; the model said ${pair.verdict}.` : pair.isPinned && "Pinned by a person.";
  return [
    h("p.answer", verdictMark(verdictOn(pair)), ` ${times} `, source),
    h("div.halves",
      listing(`Said of ${object.name}`, mostTelling(seenPairs([object])), { draw: (each) => predicateLink(each.predicate), columns: PAIR_COLUMNS, first: 12 }),
      listing(`Seen with “${predicate.phrase}”`, usersOf(predicate), { draw: (each) => objectLink(each.object), columns: PAIR_COLUMNS, first: 12 })),
  ];
}

export function askView(_, filters) {
  if (!objects.length) return null;
  const [object, predicate] = [objectNamed.get(filters.object), predicateNamed.get(filters.predicate)];
  const pair = object && predicate && judge(object, predicate);
  return [
    heading(pair ? [objectLink(object), " · ", predicateLink(predicate)] : "Ask about a pair", null,
      "Can this sensibly be said of that, whether or not it is true? Where the evidence does not settle it, the model is unsure."),
    actions(
      button(`Thing: ${object?.name ?? "choose…"}`, () => chooseObject(predicate), { key: "t" }),
      button(`Predicate: ${predicate?.phrase ?? "choose…"}`, () => choosePredicate(object), { key: "a" })),
    pair && h("section.card.question", pairEvidence(pair), h("div.answers", actions(h("span.note", "Mark it as"), pairAnswers(pair)))),
  ];
}
