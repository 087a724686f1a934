// All that can change while a page is open, and the only module that touches the browser's storage.

import { data, pageKey } from "./data.js";

const MOST_UNDOS = 500;
const STORE = `sortal ${pageKey}`;

export const state = {
  decisions: new Map(), // by key: { decision, about, relation, tail, value }
  saved: new Map(), // the decisions as they were last saved
  undos: [], // for each step, the keys that it changed with what they held
  isStored: true, // whether a reload would keep the decisions
  theme: null, // "light" or "dark", or null to follow the system
  isPrinting: false,
  memory: {}, // how the view was left: its scroll, open lists and folds, the map's camera
};

const listeners = [];
export const onDecision = (listener) => listeners.push(listener);

// A browser may refuse storage, or have none left. The page then works until it is closed.
function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function store(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A term that is merged away has no category of its own, so the two are one question. */
export const keyOf = ({ decision, about, relation = "", tail = "" }) =>
  [decision === "merge" ? "category" : decision, about, relation, tail].join("\t");

export const decided = (question) => state.decisions.get(keyOf(question));
export const agree = (one, other) => one?.decision === other?.decision && one?.value === other?.value;

export function unsavedCount() {
  const keys = new Set([...state.decisions.keys(), ...state.saved.keys()]);
  return [...keys].filter((key) => !agree(state.decisions.get(key), state.saved.get(key))).length;
}

/** One step that can be undone. A decision with no value is taken back. */
export function decide(...decisions) {
  const changes = decisions.map((each) => [keyOf(each), each.value ? each : null]);
  const before = changes.map(([key]) => [key, state.decisions.get(key)]);
  state.undos = [...state.undos.slice(1 - MOST_UNDOS), before];
  apply(changes);
}

/** Makes a decision, or takes it back if it was made already. */
export const toggle = (decision) =>
  decide(agree(decided(decision), decision) ? { ...decision, value: null } : decision);

export function undo() {
  if (state.undos.length) apply(state.undos.pop());
}

export function markSaved() {
  state.saved = new Map(state.decisions);
  apply([]);
}

function apply(changes) {
  for (const [key, decision] of changes) {
    if (decision) state.decisions.set(key, decision);
    else state.decisions.delete(key);
  }
  const [decisions, saved] = [state.decisions, state.saved].map((each) => [...each.values()]);
  state.isStored = store("localStorage", STORE, { decisions, saved, undos: state.undos });
  for (const listener of listeners) listener();
}

function restore() {
  const earlier = data.review?.earlier ?? [];
  const { decisions = earlier, saved = earlier, undos = [] } = load("localStorage", STORE) ?? {};
  const byKey = (list) => new Map(list.map((each) => [keyOf(each), each]));
  Object.assign(state, { decisions: byKey(decisions), saved: byKey(saved), undos });
  for (const listener of listeners) listener();
}

export function setTheme(theme) {
  state.theme = theme;
  store("localStorage", "sortal theme", theme);
}

const memories = load("sessionStorage", "sortal views") ?? {};

/** Each entry of the browser's history has a memory of its own. */
export function recall() {
  if (!history.state) history.replaceState(String(Math.random()), "");
  memories[history.state] ??= {};
  state.memory = memories[history.state];
}

state.theme = load("localStorage", "sortal theme");
restore();
addEventListener("storage", (event) => event.key === STORE && restore()); // from another tab
addEventListener("pagehide", () => store("sessionStorage", "sortal views", memories));
