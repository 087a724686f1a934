// An audit as a page: its rows, its patterns, and a queue in which to mark them as fine or wrong.

import { data, pageTitle, records } from "./shared/data.js";
import { actions, breakable, button, counted, h, heading, number, verdictMark } from "./shared/dom.js";
import { listing } from "./shared/lists.js";
import { queueView } from "./shared/queue.js";
import { correctionsView, startReview } from "./shared/review.js";
import { address, start } from "./shared/router.js";
import { decided, toggle } from "./shared/state.js";
import { fields, Table } from "./shared/table.js";

const shown = new Map(data.shown);
const show = (name) => shown.get(name) ?? name;
const decoded = ([name, [values, codes]]) => [name, codes.map((code) => values[code])];
const rows = records(Object.fromEntries(Object.entries(data.rows).map(decoded)));
const omitted = records(data.omitted);
const has = (column) => data.columns.includes(column);
const isFinding = (row) => data.ofFacts || row.verdict !== data.harmless;

// A blank that is sensible is a fault, so there the verdicts go by what they mean.
const BLANKS = { sensible: "applicable", nonsense: "not applicable" };
const verdictName = (verdict) => (data.ofBlanks && BLANKS[verdict]) || verdict;
const verdictOf = ({ verdict }) =>
  verdictMark(data.ofBlanks ? ({ sensible: "nonsense", nonsense: "sensible" }[verdict] ?? verdict) : verdict, verdictName(verdict));
const patternName = ({ pattern }) => (data.ofBlanks ? `${show(pattern)} is blank` : pattern);

const aboutRow = (row) => ({ decision: "row", about: row.head, relation: row.relation, tail: row.tail });
const aboutPattern = ({ pattern }) => ({ decision: "pattern", about: pattern });
const aboutPair = (row) => ({ decision: "pair", about: row.object, relation: row.predicate });
const markOf = (row) => (decided(aboutRow(row)) ?? decided(aboutPattern(row)))?.value ?? "";

const partsOf = (row) => [row.head, row.relation, row.tail].filter(Boolean);
const inWords = (row) => partsOf(row).map(show).join(" ");
const pairInWords = (row) => `${show(row.object)} ${row.phrase}`;

function statement(row) {
  const part = (name, at) => h(at !== 1 && name === row.object ? "b" : "span", { title: name }, breakable(show(name)));
  return h("span.statement", partsOf(row).map(part));
}

/** Buttons for the answers to a question. `keys` has a letter for each, where they take keys. */
function answers(question, values, about, keys = "") {
  return Object.entries(values).map(([value, label], at) => button(label, () => toggle({ ...question, value }),
    { key: keys[at], about, pressed: decided(question)?.value === value }));
}

const MARKS = { fine: "Fine", wrong: "Wrong" };
const SENSES = { sensible: "Sensible", nonsense: "Nonsense" };

function pairAnswers(row, keys) {
  return Boolean(row.phrase) && h("div.pair",
    h("span.note", `For the model: “${pairInWords(row)}” is`), actions(answers(aboutPair(row), SENSES, pairInWords(row), keys)));
}

const reason = (row) => h("span", row.reason, Boolean(row.suggestion) && h("span.note", ` Perhaps ${show(row.suggestion)}.`));

function markCell(row) {
  const inherited = !decided(aboutRow(row)) && markOf(row);
  return h("div",
    actions(answers(aboutRow(row), MARKS, inWords(row))),
    Boolean(inherited) && h("span.tag", `${inherited}, by its pattern`));
}

const score = data.ofFacts ? "truth" : "plausibility";
const rowTable = new Table("rows", rows, {
  columns: { verdict: (row) => row.verdict, row: inWords, ...fields([score, "reason"]), mark: markOf },
  csv: { ...fields(data.columns), mark: markOf },
  facets: fields(["verdict", "relation", ...["check", "pattern"].filter(has)]),
  cells: {
    verdict: (row) => h("span", verdictOf(row), h("span.note.place", row.check)),
    row: (row) => h("span", statement(row), h("span.note.place", `${row.file}:${row.line}`)),
    reason: (row) => h("span", reason(row), isFinding(row) && pairAnswers(row)),
    mark: markCell,
  },
  show: (value) => verdictName(show(value)),
  searched: (row) => [row.head, row.relation, row.tail].map(show).join(" "),
  omitted,
});

const patterns = (() => {
  const found = new Map();
  for (const row of [...rows, ...omitted].filter((each) => each.pattern && isFinding(each))) {
    if (!found.has(row.pattern)) found.set(row.pattern, { ...row, count: 0, rows: [] });
    const pattern = found.get(row.pattern);
    pattern.count += row.count ?? 1;
    if (!row.count) pattern.rows.push(row);
  }
  return [...found.values()];
})();

const rowsAddress = ({ pattern }) => address("", "", data.ofBlanks ? { relation: pattern } : { pattern });
const patternTable = new Table("patterns", patterns.toSorted((a, b) => b.count - a.count), {
  columns: {
    verdict: (pattern) => pattern.verdict,
    rows: (pattern) => pattern.count,
    pattern: patternName,
    example: (pattern) => pattern.rows[0] && inWords(pattern.rows[0]),
    mark: (pattern) => decided(aboutPattern(pattern))?.value,
  },
  facets: fields(["verdict", ...["check"].filter(has)]),
  cells: {
    verdict: (pattern) => h("span", verdictOf(pattern), h("span.note.place", pattern.check)),
    pattern: (pattern) => h("a.link", { href: rowsAddress(pattern) }, patternName(pattern)),
    example: (pattern) => pattern.rows[0] && statement(pattern.rows[0]),
    mark: (pattern) => actions(answers(aboutPattern(pattern), MARKS, patternName(pattern))),
  },
  show: verdictName,
  searched: patternName,
});

const evidenceOf = (row) => h("div.finding",
  h("div", verdictOf(row), statement(row)), h("p", reason(row)), h("p.note", `${row.file}:${row.line}`));

const patternQuestion = (pattern) => ({
  topic: "Patterns",
  isOpen: () => !decided(aboutPattern(pattern)),
  title: () => `${counted(pattern.count, "row")}: ${patternName(pattern)}`,
  draw: () => ({
    answers: answers(aboutPattern(pattern), { fine: "All fine", wrong: "All wrong" }, null, "fw"),
    evidence: listing("Its rows", pattern.rows, { draw: evidenceOf, columns: rowTable.csv, into: "div.entries", first: 4 }),
  }),
});

const rowQuestion = (row) => ({
  topic: "Rows",
  isOpen: () => !markOf(row),
  title: () => (data.ofBlanks ? `${show(row.head)} has no ${show(row.relation)}` : inWords(row)),
  draw: () => ({ answers: answers(aboutRow(row), MARKS, null, "fw"), evidence: [evidenceOf(row), pairAnswers(row, "yx")] }),
});

const questions = [
  ...patternTable.rows.filter(({ count }) => count > 1).map(patternQuestion),
  ...rows.filter(isFinding).map(rowQuestion),
];

const MEANING = "A row that is marked fine is left out of the next audit. One that is marked wrong stays, and fails it.";

function rowsView() {
  const summary = patterns.length > 0 &&
    h("a.link", { href: address("patterns") }, `The findings fall into ${counted(patterns.length, "pattern")}.`);
  const legend = `The name in bold is the suspect one. ${data.ofBlanks ? "A blank that is marked fine is not listed again." : MEANING}`;
  const cut = omitted.length > 0 && `This page holds the first ${number(rows.length)} rows. A table (--out FILE.csv) holds all.`;
  return [
    heading(pageTitle, null, data.notes.join(" "), cut, [legend, " ", summary]),
    rows.length ? rowTable.element() : h("p", "No findings."),
  ];
}

startReview({ show });
start({
  "": rowsView,
  patterns: () => [heading("Findings by pattern", null, "A mark on a pattern holds for each of its rows that has none of its own."), patternTable.element()],
  queue: (_, filters) => queueView(questions, filters, "The patterns with the most rows come first, and then the worst rows."),
  corrections: correctionsView,
}, [["Rows", ""], ["Patterns", "patterns"], ["Queue", "queue"], ["Corrections", "corrections"]]);
