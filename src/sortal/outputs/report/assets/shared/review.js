// The reviewer's own work: the bar that counts it, the list of it, and saving and opening its file.
// readers/review.py describes that file.

import { download, parse } from "./csv.js";
import { data } from "./data.js";
import { dialog, tell } from "./dialogs.js";
import { actions, button, counted, fill, h, heading, main } from "./dom.js";
import { listing } from "./lists.js";
import { address } from "./router.js";
import { agree, decide, decided, keyOf, markSaved, onDecision, state, undo, unsavedCount } from "./state.js";

const COLUMNS = Object.fromEntries(
  ["decision", "about", "relation", "tail", "value"].map((name) => [name, (row) => row[name]]));
export const SEPARATOR = " | ";
export const NONE = "(none)";
export const EXCLUDED = "(excluded)";
export const UNPINNED = "(unpinned)";

/** What a page may do in its own way. */
const page = {
  show: (name) => name, // a name in a decision, as people read it
  knows: (name) => data.review.sample.split(SEPARATOR).includes(name), // one of the model's names
  members: () => [], // the rows by which the decisions' categories are known
  adopt: (rows) => rows, // a file's rows, in this page's names
};

const corrections = () => [...state.decisions.values()].filter((row) => row.decision !== "members");

function inWords({ decision, about, relation, tail, value }) {
  const [name, given] = [page.show(about), page.show(value)];
  const whole = [about, relation, tail].filter(Boolean).map(page.show).join(" · ");
  const placed = { [EXCLUDED]: "is excluded", [UNPINNED]: "is left to the model" };
  return {
    category: `${name} ${Object.hasOwn(placed, value) ? placed[value] : `is in “${given}”`}`,
    merge: `${name} is merged into ${given}`,
    broader: value === NONE ? `${name} has no broader term` : `${name} is under ${value.replaceAll(SEPARATOR, ", ")}`,
    definition: value === NONE ? `${name} has no definition` : `${name} is defined as “${value}”`,
    label: `“${name}” is renamed “${value}”`,
    join: `“${name}” is merged into “${given}”`,
    pair: `${whole} is ${value}`,
    row: `The row ${whole} is ${value}`,
    pattern: `The pattern “${name}” is ${value}`,
  }[decision];
}

function commands() {
  return [
    h("p", "Put the file beside the model, and run:"),
    h("pre", data.review.commands.join("\n")),
    h("p.note", "To combine several reviewers' work, repeat the option for each file. A conflict is named."),
  ];
}

function save() {
  const end = { decision: "end", about: data.review.sample, value: data.review.model };
  download(data.review.file, COLUMNS, [...state.decisions.values(), ...page.members(), end]);
  markSaved();
  tell(`Saved ${data.review.file}`, commands());
}

/** Why a file's rows cannot be used, if they cannot. */
function objectionTo(rows) {
  if (!rows.length || !("decision" in rows[0] && "about" in rows[0])) return "It is not a saved review.";
  const { decisions } = data.review;
  const isWhole = ({ decision, about, value }) => Object.hasOwn(decisions, decision) && about && value &&
    (!decisions[decision].length || decisions[decision].includes(value));
  const damaged = rows.findIndex((row) => !isWhole(row));
  if (damaged >= 0) return `It is damaged in row ${damaged + 2}.`;
  const ends = rows.filter((row) => row.decision === "end");
  if (!ends.length) return "It is cut short: its last row is missing.";
  const isOwn = (names) => 2 * names.filter(page.knows).length > names.length;
  const other = ends.find((end) => !isOwn(end.about.split(SEPARATOR)));
  return other ? `It was saved from the page of another model, ${other.value}.` : "";
}

async function open(file) {
  const read = parse(await file.text());
  const objection = objectionTo(read);
  if (objection) return tell(`${file.name} cannot be used`, h("p", objection, " Nothing was changed."));
  const rows = page.adopt(read.filter((row) => row.decision !== "end"));
  const fresh = rows.filter((row) => !decided(row));
  const conflicts = rows.filter((row) => row.decision !== "members" && decided(row) && !agree(row, decided(row)));
  if (fresh.length) decide(...fresh);
  const conflictItem = (theirs) => {
    const own = decided(theirs);
    const side = (label, row) => h("label",
      h("input", { type: "radio", name: keyOf(row), checked: row === own, onchange: () => decide(row) }),
      ` ${label}: ${inWords(row)}`);
    return h("div.conflict", side("Here", own), side("In the file", theirs));
  };
  dialog(`Opened ${file.name}`, (close) => [
    h("p", `Added ${counted(fresh.filter(inWords).length, "correction")}. `,
      conflicts.length ? `Choose a side in ${counted(conflicts.length, "conflict")}.` : "There is no conflict."),
    conflicts.map(conflictItem),
    actions(button("Close", close)),
  ]);
}

export function correctionsView() {
  const item = (row) => h("div.entry",
    h("span", inWords(row), !agree(row, state.saved.get(keyOf(row))) && h("span.tag", "not saved")),
    button("Take back", () => decide({ ...row, value: null }), { about: inWords(row) }));
  const chooser = h("input", { type: "file", accept: ".csv", hidden: true });
  chooser.onchange = () => {
    open(chooser.files[0]);
    chooser.value = ""; // or the same file could not be chosen again
  };
  return [
    heading("Your corrections", null,
      "They show in this page at once, and this browser keeps them. The model learns from them once they are saved."),
    h("section", actions(button("Save", save), button("Open a saved file…", () => chooser.click(), { key: "o" })), chooser),
    listing("Corrections", corrections().reverse(), { draw: item, columns: COLUMNS, into: "div.entries", first: 50 }) ||
      h("section", h("p", "There are none yet. The ", h("a.link", { href: address("queue") }, "queue"), " is a good place to start.")),
    h("section", commands()),
  ];
}

/** Adds the bar at the foot of the page, which shows once there is something to save or undo. */
export function startReview(own) {
  Object.assign(page, own);
  const status = h("span", { role: "status" });
  const undoButton = button("Undo", undo, { key: "u" });
  const bar = h("section.review", { "aria-label": "Your corrections" },
    status, actions(undoButton, button("Save", save, { key: "s" })));
  const draw = () => {
    const [unsaved, made] = [unsavedCount(), corrections().length];
    const last = state.decisions.get(state.undos.at(-1)?.[0][0]);
    bar.hidden = !(made || unsaved || state.undos.length);
    bar.classList.toggle("unsaved", unsaved > 0);
    undoButton.disabled = !state.undos.length;
    fill(status,
      h("a", { href: address("corrections") },
        unsaved ? `${counted(unsaved, "change")} not saved` : `${counted(made, "correction")}, all saved`),
      h("span.note", state.isStored ? last && inWords(last) : "This browser keeps nothing: save before you close the page."));
  };
  main.after(bar);
  onDecision(draw);
  draw();
  addEventListener("beforeunload", (event) => {
    if (!state.isStored && unsavedCount()) event.preventDefault();
  });
}
