// A page with one table. An audit's columns are gathered into five, which fit on a screen.

const AUDIT_COLUMNS = ["file", "line", "object", "predicate", "plausibility", "verdict", "reason"];

function auditTable() {
  const statements = new Map();
  const rows = data.rows.map((values) => {
    const found = Object.fromEntries(data.columns.map((name, at) => [name, values[at]]));
    const parts = found.head ? [found.head, found.relation, found.tail] : [found.object, found.predicate];
    const place = `${found.file}:${found.line}`;
    const row = [found.verdict, parts.join(" "), found.plausibility, found.reason, place];
    statements.set(row, [parts, parts.indexOf(found.object)]);
    return row;
  });
  const drawStatement = (row) => {
    const [parts, suspect] = statements.get(row);
    const part = (name, at) => h(at === suspect ? "b" : "span", { title: name }, shortName(name));
    return h("span.statement", parts.filter(Boolean).map(part));
  };
  const columns = ["verdict", "row", "plausibility", "reason", "place"];
  return [
    sortableTable(columns, rows, "verdict", { row: drawStatement }),
    h("p.note", "Each reason speaks of the name in bold."),
  ];
}

function findings() {
  if (!data.rows.length) return h("p", "No findings.");
  const isAudit = AUDIT_COLUMNS.every((name) => data.columns.includes(name));
  return isAudit ? auditTable() : sortableTable(data.columns, data.rows, "verdict");
}

fill(main, h("div.heading", h("h1", pageTitle), data.notes.map((note) => h("p", note))), findings());
