// The search box, and the page of all its results. On the map it finds terms, and goes to them there.

import { combobox } from "../shared/combobox.js";
import { counted, h, heading, main } from "../shared/dom.js";
import { listing } from "../shared/lists.js";
import { Index } from "../shared/matching.js";
import { address, go, here } from "../shared/router.js";
import { onDecision } from "../shared/state.js";
import { termIndex } from "./corrections.js";
import { categories, categoryAddress, kinds, objectAddress, predicateAddress, termAddress, termNamed, typeAddress, types } from "./model.js";
import { objectIndex, predicateIndex } from "./pairs.js";
import { dot } from "./pieces.js";

const MOST_OPTIONS = 10;

const labelled = (records) => new Index(records.map((record) => ({ name: record.label, record })));
const kindIndex = labelled(termNamed.size ? [] : kinds);
const typeIndex = new Index(types.flatMap((record) => [record.label, ...record.words.slice(0, 15)].map((name) => ({ name, record }))));
let categoryIndex;
onDecision(() => {
  categoryIndex = null;
});

const termResult = ({ name, record }) => ({
  label: name === record.name ? name : `${name} → ${record.name}`,
  note: [dot(record.category), record.category.label],
  href: termAddress(record),
});

// In the order in which they are listed: [what they are, their index, how one is shown].
const SOURCES = [
  ["Terms", () => termIndex, termResult],
  ["Categories", () => (categoryIndex ??= labelled(categories)), ({ record }) =>
    ({ label: record.label, note: [dot(record), "category"], href: categoryAddress(record) })],
  ["Things", () => objectIndex, ({ record }) => ({ label: record.name, note: "thing", href: objectAddress(record) })],
  ["Predicates", () => predicateIndex, ({ record }) => ({ label: record.phrase, note: "predicate", href: predicateAddress(record) })],
  ["Kinds", () => kindIndex, ({ record }) => ({ label: record.label, note: "kind", href: address("kind", record.position) })],
  ["Feature words", () => typeIndex, ({ name, record }) => ({ label: name, note: `feature type ${record.label}`, href: typeAddress(record) })],
];

/** Each source's matches. Typos are forgiven among the terms, and elsewhere only if nothing is found. */
function found(query) {
  const isNew = (title, { record }) => title !== "Things" || !termNamed.has(record.name);
  const search = (forgives) => SOURCES.map(([title, index, result]) =>
    ({ title, result, entries: index().find(query, forgives(title)).filter((entry) => isNew(title, entry)) }));
  const groups = search((title) => title === "Terms");
  return groups.some(({ entries }) => entries.length) ? groups : search(() => true);
}

const countOf = (groups) => groups.reduce((total, { entries }) => total + entries.length, 0);

function option({ label, note, href }) {
  const choose = () => {
    main.focus({ preventScroll: true });
    go(href);
  };
  return { label, note, choose };
}

function offerOnMap(query) {
  const entries = termIndex.find(query).filter(({ record }) => !record.isGone);
  const first = entries.slice(0, MOST_OPTIONS).map((entry) => ({ ...termResult(entry), href: address("map", entry.record.name, { q: query }) }));
  const all = entries.length > 1 ? [{ label: `Mark all ${counted(entries.length, "term")} on the map`, href: address("map", "", { q: query }) }] : [];
  return { status: `${counted(entries.length, "term")} on the map`, options: [...first, ...all].map(option) };
}

function offer(query) {
  if (!query) return { options: [] };
  if (["map", "island"].includes(here().view)) return offerOnMap(query);
  const groups = found(query);
  const count = countOf(groups);
  // Terms come first. Among the rest, a closer match comes before a looser one.
  const closeness = ({ title, entry }) => (title === "Terms" ? -1 : title === "Feature words" ? Infinity : entry.rank);
  const best = groups.flatMap((group) => group.entries.slice(0, MOST_OPTIONS).map((entry) => ({ ...group, entry })));
  const first = best.sort((a, b) => closeness(a) - closeness(b) || 0).slice(0, MOST_OPTIONS).map(({ result, entry }) => result(entry));
  const all = count > first.length ? [{ label: `Show all ${counted(count, "result")}`, href: address("search", query) }] : [];
  return { status: count ? counted(count, "result") : "Nothing here has that name.", options: [...first, ...all].map(option) };
}

export function searchBox() {
  return h("div.search", { role: "search" }, combobox("Search", offer, { placeholder: "Search  /", "aria-keyshortcuts": "/" }));
}

export function searchView(query) {
  const groups = found(query);
  return [
    heading(`${counted(countOf(groups), "result")} for “${query}”`, "Search",
      groups[0].entries.length > 0 && h("a.link", { href: address("map", "", { q: query }) }, "Mark the terms on the map")),
    groups.map(({ title, entries, result }) => listing(title, entries, {
      draw: (entry) => h("div.entry", h("a.link", { href: result(entry).href }, result(entry).label), h("span.note", result(entry).note)),
      columns: { name: (entry) => result(entry).label },
      into: "div.entries",
      first: 50,
    })),
  ];
}
