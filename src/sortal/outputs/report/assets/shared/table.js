// A table to filter, sort and download. Its filters and its order are kept in the address.

import { bar, breakable, counted, fill, h, number, verdictMark } from "./dom.js";
import { downloadButton, growing } from "./lists.js";
import { Index } from "./matching.js";
import { here, setFilters } from "./router.js";
import { state } from "./state.js";

const FIRST_ROWS = 50;
const alphabet = new Intl.Collator(undefined, { numeric: true });

/** Columns for a CSV, from the fields of the same names. */
export const fields = (names) => Object.fromEntries(names.map((name) => [name, (row) => row[name]]));

export class Table {
  /**
   * `columns` and `facets` hold, under each name, a function from a row to its value; `csv` does
   * too, if it differs from `columns`. `cells` may draw a column, and `show` names a facet's value.
   * `searched` gives the text of a row that the search box looks in. `omitted` stands for rows that
   * the page lacks: each has the facets' values and a `count`, so that the counts are still true.
   */
  constructor(title, rows, { columns, csv = columns, facets = {}, cells = {}, show = String, searched, omitted = [] }) {
    Object.assign(this, { title, rows, columns, csv, facets, cells, show, omitted });
    this.index = new Index(rows.map((record) => ({ name: searched(record), record })));
  }

  element() {
    const [status, sheet] = [h("p.note", { role: "status" }), h("div")];
    const change = (filters) => {
      setFilters(filters);
      state.memory.lists = {};
      draw();
    };
    const menus = Object.keys(this.facets).map((name) =>
      h("select", { name, "aria-label": `Filter by ${name}`, onchange: ({ target }) => change({ [name]: target.value }) }));
    const search = h("input", {
      type: "search", placeholder: "Filter by name", "aria-label": "Filter by name", "aria-keyshortcuts": "/",
      value: here().filters.q, oninput: () => change({ q: search.value }),
    });
    const draw = () => {
      const { filters } = here();
      const { kept, lacked, counts } = this.filtered(filters);
      for (const menu of menus) this.fillMenu(menu, counts[menu.name], filters[menu.name] ?? "");
      const total = this.omitted.reduce((sum, { count }) => sum + count, this.rows.length);
      fill(status, `${number(kept.length + lacked)} of ${counted(total, "row")}`,
        lacked > 0 && `, of which this page holds ${number(kept.length)}`);
      const sortBy = (name) => {
        change({ sort: name, down: filters.sort === name && !filters.down ? "1" : "" });
        sheet.querySelector("[aria-sort] button").focus();
      };
      fill(sheet, kept.length ? this.sheet(kept, filters, sortBy) : h("p", "No row matches."));
    };
    draw();
    const download = downloadButton(this.title, this.csv, () => this.filtered(here().filters).kept);
    return h("section", h("div.controls", search, menus, status, download), sheet);
  }

  /** A facet's counts are those of the rows that pass every other filter. */
  filtered(filters) {
    const facets = Object.entries(this.facets);
    const counts = Object.fromEntries(facets.map(([name]) => [name, new Map()]));
    const passes = (row, count) => {
      const failed = facets.filter(([name, value]) => filters[name] && value(row) !== filters[name]);
      for (const [name, value] of failed.length ? failed.slice(0, Number(failed.length === 1)) : facets) {
        counts[name].set(value(row), (counts[name].get(value(row)) ?? 0) + count);
      }
      return !failed.length;
    };
    const isSearch = Boolean(filters.q?.trim());
    const found = isSearch ? this.index.find(filters.q).map(({ record }) => record) : this.rows;
    const kept = found.filter((row) => passes(row, 1));
    const lacked = isSearch ? 0 : this.omitted.reduce((sum, row) => sum + row.count * passes(row, row.count), 0);
    if (Object.hasOwn(this.columns, filters.sort)) {
      const [value, sign] = [this.columns[filters.sort], filters.down ? -1 : 1];
      kept.sort((a, b) => sign * compare(value(a), value(b)));
    }
    return { kept, lacked, counts };
  }

  fillMenu(menu, counts, chosen) {
    if (chosen && !counts.has(chosen)) counts.set(chosen, 0);
    const values = [...counts].filter(([value]) => value).sort((a, b) => b[1] - a[1]);
    fill(menu, h("option", { value: "" }, `Any ${menu.name}`),
      values.map(([value, count]) => h("option", { value }, `${this.show(value)} (${number(count)})`)));
    menu.value = chosen;
  }

  sheet(rows, filters, sortBy) {
    const names = Object.keys(this.columns);
    const order = filters.down ? "descending" : "ascending";
    const header = (name) => h("th", { scope: "col", "aria-sort": name === filters.sort && order },
      h("button", { type: "button", onclick: () => sortBy(name) }, name.replaceAll("_", " ")));
    const drawRow = (row) => h("tr", names.map((name) => h("td", { "data-column": name },
      name in this.cells ? this.cells[name](row) : cell(name, this.columns[name](row)))));
    const [body, more] = growing(this.title, h("tbody"), rows, drawRow, FIRST_ROWS);
    return [h("div.sheet", h("table", h("thead", h("tr", names.map(header))), body)), more];
  }
}

function compare(a, b) {
  return typeof a === "number" && typeof b === "number" ? a - b : alphabet.compare(a ?? "", b ?? "");
}

function cell(column, value) {
  if (value == null || value === "") return null;
  if (column === "verdict") return verdictMark(value);
  if (typeof value !== "number") return h("span", breakable(String(value)));
  const isShare = ["plausibility", "truth", "confidence"].includes(column);
  return h("span.figure", isShare || !Number.isInteger(value) ? value.toFixed(2) : number(value), isShare && bar(value));
}
