// A table to filter and sort. It draws a few hundred rows at a time.

const ROWS_AT_ONCE = 200;

/**
 * Rows are arrays of text, numbers and nulls. `facet` names a column to offer as buttons, and
 * `drawers` may hold, under a column's name, a function from a row to that cell's content.
 */
function sortableTable(columns, rows, facet, drawers = {}) {
  const faceted = columns.indexOf(facet);
  const texts = new Map(rows.map((row) => [row, folded(row.join("\n"))]));
  const state = { chosen: null, sortedBy: null, direction: 1, shown: ROWS_AT_ONCE };
  const [body, status] = [h("tbody"), h("p.note", { role: "status" })];
  const filter = h("input", { type: "search", placeholder: "Filter  /", "aria-label": "Filter" });
  const change = (changes) => {
    Object.assign(state, { shown: ROWS_AT_ONCE }, changes);
    draw();
  };

  const values = faceted < 0 ? [] : [...new Set(rows.map((row) => row[faceted]))];
  const buttons = values.map((value) =>
    h("button.facet", { onclick: () => change({ chosen: state.chosen === value ? null : value }) },
      cellContent(facet, value), ` ${number(rows.filter((row) => row[faceted] === value).length)}`));
  const headers = columns.map((name, column) => {
    const onclick = () =>
      change({ sortedBy: column, direction: state.sortedBy === column ? -state.direction : 1 });
    return h("th", { scope: "col" }, h("button", { onclick }, name.replaceAll("_", " ")));
  });
  const more = h("button.more", "Show more");

  const drawRow = (row) => h("tr", columns.map((name, at) =>
    h("td", { "data-column": name }, drawers[name]?.(row) ?? cellContent(name, row[at]))));

  function draw() {
    const words = folded(filter.value).split(/\s+/);
    const kept = rows.filter((row) =>
      (state.chosen === null || row[faceted] === state.chosen) &&
      words.every((word) => texts.get(row).includes(word)));
    const { sortedBy, direction } = state;
    if (sortedBy !== null) kept.sort((a, b) => direction * compareCells(a[sortedBy], b[sortedBy]));
    fill(body, kept.slice(0, state.shown).map(drawRow));
    status.textContent = `${number(Math.min(state.shown, kept.length))} of ${counted(kept.length, "row")}`;
    more.hidden = kept.length <= state.shown;
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", values[at] === state.chosen));
    const order = direction > 0 ? "ascending" : "descending";
    headers.forEach((header, at) => header.setAttribute("aria-sort", at === sortedBy ? order : "none"));
  }

  filter.oninput = () => change({});
  more.onclick = () => change({ shown: state.shown + ROWS_AT_ONCE });
  focusOnSlash(filter);
  draw();
  return h("section",
    h("div.controls", filter, buttons, status),
    h("div.sheet", h("table", h("thead", h("tr", headers)), body)),
    more);
}

const alphabet = new Intl.Collator(undefined, { numeric: true });

function compareCells(a, b) {
  const areNumbers = typeof a === "number" && typeof b === "number";
  return areNumbers ? a - b : alphabet.compare(a ?? "", b ?? "");
}

function cellContent(column, value) {
  if (value === null || value === "") return null;
  if (column === "verdict") return h("span.verdict", { "data-verdict": value }, value);
  if (typeof value === "number") {
    const isShare = ["plausibility", "probability"].includes(column);
    const text = isShare || !Number.isInteger(value) ? value.toFixed(3) : String(value);
    return h("span.figure", text, isShare && bar(value));
  }
  const [whole, short] = [String(value), shortName(String(value))];
  return h("span", { title: short !== whole && whole }, short);
}

/** The last part of an IRI. Any other text is whole. */
const shortName = (name) => name.match(/^\w+:\/\/\S*[/#]([^/#\s^]\S*)$/)?.[1] ?? name;
