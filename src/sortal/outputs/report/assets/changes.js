// What changed between two models: the terms' features, the categories, and the moves.

const CARDS_AT_ONCE = 50;

function sideOf(change, side, heading, words) {
  return h(`div.side.${side}`,
    h("h2", heading),
    h("p.words", words || "–"),
    h("blockquote", change[`sentence_${side}`]),
    h("p.note", change[`source_${side}`]),
    h("p.note", `${counted(change[`mentions_${side}`], "mention")}, in `,
      `${change[`category_${side}`]}. ${change[`label_${side}`]}`));
}

function cardOf(change) {
  return h("article.card.change",
    h("div.name", h("h3", change.term), bar(change.change),
      h("p.note", `change ${change.change.toFixed(2)}, q ${change.q.toPrecision(1)}`)),
    sideOf(change, "before", "Lost", change.lost),
    sideOf(change, "after", "Gained", change.gained));
}

function changedTerms() {
  if (!data.changed.length) return h("p", "No term changed by more than chance.");
  const filter = h("input", { type: "search", placeholder: "Find a term or word", "aria-label": "Filter" });
  const [cards, more] = [h("div"), h("button.more", "Show more")];
  let shown = CARDS_AT_ONCE;
  function draw() {
    const kept = data.changed.filter(({ term, lost, gained }) =>
      folded(`${term}\n${lost}\n${gained}`).includes(folded(filter.value)));
    fill(cards, kept.slice(0, shown).map(cardOf));
    more.hidden = kept.length <= shown;
  }
  filter.oninput = draw;
  more.onclick = () => { shown += CARDS_AT_ONCE; draw(); };
  draw();
  return h("section", h("div.controls", filter), cards, more);
}

const tableOf = ({ columns, rows }, facet) =>
  rows.length ? sortableTable(columns, rows, facet) : h("p", "None.");

const views = new Map([
  ["#/", ["Changed terms", changedTerms()]],
  ["#/categories", ["Categories", tableOf(data.categories, "change")]],
  ["#/moved", ["Moved terms", tableOf(data.moved, "flagged")]],
]);

function showView() {
  const current = views.has(location.hash) ? location.hash : "#/";
  fill(document.querySelector("nav"), [...views].map(([href, [name]]) =>
    h("a", { href, "aria-current": href === current && "page" }, name)));
  fill(main,
    h("div.heading", h("h1", pageTitle), h("p", data.notes.join(" "))),
    views.get(current)[1]);
}

addEventListener("hashchange", showView);
showView();
