// Broader and narrower terms, as an outline. A branch is drawn when it is first unfolded.

const hasTaxonomy = terms.some((term) => term.broader.length > 0);

function taxonomyView(_, memory) {
  if (!hasTaxonomy) return null;
  const tops = terms.filter((term) => term.narrower.length && !term.broader.length).sort(byBreadth);
  memory.open ??= new Set(tops.slice(0, 1));
  return [
    heading("Broader and narrower terms", null,
      "A draft taxonomy. A term's page gives the evidence for each of its broader terms."),
    growing(h("div.tree"), tops, (term) => taxon(term, memory.open), 60),
  ];
}

const byBreadth = (a, b) => b.narrower.length - a.narrower.length;

// Unlike `termLink` it marks no doubt, which is about a term's category and not these links.
const taxonLink = (term) => h("a", { href: termAddress(term), ...tint(categoryOf(term)) }, term.name);

function taxon(term, open) {
  const inside = h("div.inside");
  const details = h("details", { open: open.has(term) },
    h("summary",
      dot(categoryOf(term)),
      h("span.predicates", taxonLink(term)),
      h("span.id", `${number(term.narrower.length)} narrower`)),
    inside);
  const unfold = () => {
    open.add(term);
    if (inside.childElementCount) return;
    fill(inside,
      chips(term.narrower.filter((each) => !each.narrower.length), taxonLink),
      term.narrower.filter((each) => each.narrower.length).sort(byBreadth)
        .map((each) => taxon(each, open)));
  };
  details.ontoggle = () => (details.open ? unfold() : open.delete(term));
  if (details.open) unfold();
  return details;
}
