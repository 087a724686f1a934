// A page with one table, such as an audit's.

fill(main,
  h("div.heading", h("h1", pageTitle), data.notes.map((note) => h("p", note))),
  data.rows.length ? sortableTable(data.columns, data.rows, "verdict") : h("p", "No findings."));
