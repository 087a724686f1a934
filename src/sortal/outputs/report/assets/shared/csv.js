// CSV as Sortal writes it: text that a spreadsheet would run as a formula goes behind an apostrophe.

const FORMULA = /^'*[=+\-@\t\r]/;

function field(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = FORMULA.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** `columns` holds, under each column's name, a function from an item to its cell. */
export function download(file, columns, items) {
  const cells = Object.values(columns);
  const rows = [Object.keys(columns), ...items.map((item) => cells.map((cell) => cell(item)))];
  const text = rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text.toWellFormed()], { type: "text/csv" }));
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The rows under the header, as records. A spreadsheet may have saved them with semicolons. */
export function parse(text) {
  const mark = text.match(/[,;\t]/)?.[0] ?? ",";
  const fields = new RegExp(`(?:"((?:[^"]|"")*)"|([^${mark}\\r\\n]*))(${mark}|\\r?\\n|$)`, "gy");
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(fields)) {
    const cell = (quoted?.replaceAll('""', '"') ?? plain).trim();
    rows.at(-1).push(cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);
    if (end !== mark) rows.push([]);
  }
  const [header = [], ...body] = rows.filter((row) => row.some(Boolean));
  return body.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at] ?? ""])));
}
