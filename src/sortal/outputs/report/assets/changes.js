// What changed between two models: the terms' features, the categories, and the moves.

import { data, pageTitle, records } from "./shared/data.js";
import { bar, counted, fill, h, heading, percent } from "./shared/dom.js";
import { listing } from "./shared/lists.js";
import { Index } from "./shared/matching.js";
import { setFilters, start } from "./shared/router.js";
import { fields, Table } from "./shared/table.js";

const [terms, links] = [records(data.terms), records(data.categories)];
const lone = ["first", "second"].flatMap((model, at) => data.lone[at].map((term) => ({ term, model })));
const index = new Index([
  ...[...terms, ...lone].map((record) => ({ name: record.term, record })),
  ...terms.filter(({ flagged }) => flagged).map((record) => ({ name: `${record.lost} ${record.gained}`, record, isMinor: true })),
]);

function sideOf(change, side, title, words) {
  return h(`div.side.${side}`,
    h("p.note", title),
    h("p.words", words || "–"),
    h("blockquote", change[`sentence_${side}`]),
    h("p.note", change[`source_${side}`]),
    h("p.note", `${counted(change[`mentions_${side}`], "mention")}, in “${change[`label_${side}`]}”`));
}

function whyUnchanged({ model, q }) {
  if (model) return `Only the ${model} model has this term, so it cannot be compared.`;
  return q === null ? "There is too little text about it to test." : "It changed no more than chance would make it.";
}

function cardOf(change) {
  const name = h("h3", change.term);
  if (!change.flagged) return h("article.card.change", name, h("p.note", whyUnchanged(change)));
  const risk = `Of the changes that are this clear, ${percent(change.q)} would be chance.`;
  return h("article.card.change",
    h("div", name, bar(change.change), h("p.note", `Size of change: ${change.change.toFixed(2)}. ${risk}`)),
    sideOf(change, "before", "Said less in the second", change.lost),
    sideOf(change, "after", "Said more in the second", change.gained));
}

function termsView(_, { q }) {
  const cards = h("div");
  const search = h("input", { type: "search", value: q, placeholder: "Find a term or word", "aria-label": "Find a term or word", "aria-keyshortcuts": "/" });
  const draw = () => {
    const query = search.value.trim();
    const found = query ? index.find(query).map(({ record }) => record) : terms.filter(({ flagged }) => flagged);
    const options = { draw: cardOf, columns: fields(Object.keys(data.terms)), into: "div", first: 30 };
    fill(cards, listing(query ? "Terms found" : "Changed terms", found, options) ||
      h("p", query ? "Neither model has such a term." : "No term changed by more than chance."));
  };
  search.oninput = () => {
    setFilters({ q: search.value });
    draw();
  };
  draw();
  return [h("div.controls", search), cards];
}

const SIDES = { "in the first model": (row) => row.label_before, "in the second model": (row) => row.label_after };
const useOf = ({ flagged }) => (flagged ? "changed" : "the same");
const tables = {
  categories: new Table("categories", links, {
    columns: { ...fields(["change"]), ...SIDES, ...fields(["size", "terms"]) },
    facets: fields(["change"]),
    searched: (link) => `${link.label_before} ${link.label_after} ${link.terms}`,
  }),
  moved: new Table("moved terms", terms.filter(({ moved }) => moved), {
    columns: { ...fields(["term"]), ...SIDES, use: useOf },
    facets: { use: useOf },
    searched: ({ term }) => term,
  }),
  lone: new Table("terms in one model", lone, { columns: fields(["term", "model"]), facets: fields(["model"]), searched: ({ term }) => term }),
};

const headed = (view) => (...place) =>
  [heading(pageTitle, null, ...data.compared, data.notes.join(" ")), view(...place)];

start({
  "": headed(termsView),
  ...Object.fromEntries(Object.entries(tables).map(([view, table]) => [view, headed(() => table.element())])),
}, [["Changed terms", ""], ["Categories", "categories"], ["Moved terms", "moved"], ["In one model only", "lone"]]);
