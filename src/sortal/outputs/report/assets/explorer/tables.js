// The views that are one table: the glossary of a text, and the schema of a graph.

import { counted, h, heading } from "../shared/dom.js";
import { onDecision } from "../shared/state.js";
import { fields, Table } from "../shared/table.js";
import { commonestTerms, schema } from "./model.js";
import { categoryLink, termLink } from "./pieces.js";

const GLOSSARY = {
  term: (term) => term.name,
  category: (term) => term.category.label,
  broader: (term) => term.broader[0]?.term.name,
  definition: (term) => term.definition,
  mentions: (term) => term.mentions,
};
const groupOf = (term) => term.category.group;
const variantsOf = (term) => term.variants.join("; ");

let glossary;
onDecision(() => {
  glossary = null;
});

export function glossaryView() {
  if (!commonestTerms.length) return null;
  glossary ??= new Table("glossary", commonestTerms.filter((term) => !term.isGone), {
    columns: GLOSSARY,
    csv: { ...GLOSSARY, variants: variantsOf, group: groupOf },
    facets: { group: groupOf, category: GLOSSARY.category },
    cells: {
      term: (term) => h("span", termLink(term), h("span.note.place", variantsOf(term))),
      category: (term) => h("span", categoryLink(term.category)),
    },
    searched: (term) => `${term.name} ${variantsOf(term)}`,
  });
  return [heading("Glossary", null, "Every term, the most mentioned first. A group holds related categories."), glossary.element()];
}

function howMany({ least, most }) {
  if (most === null) return least ? `at least ${least}` : "any number";
  return least === most ? `exactly ${most}` : least ? `${least} to ${most}` : `at most ${most}`;
}

const rules = new Table("schema", schema, {
  columns: { ...fields(["kind", "relation", "values"]), "how many": howMany, ...fields(["support", "exceptions", "strength"]) },
  csv: fields(["kind", "relation", "values", "least", "most", "support", "exceptions", "members", "strength"]),
  facets: fields(["kind", "relation", "strength"]),
  cells: { kind: (rule) => h("span", h("b", rule.kind), h("span.note.place", counted(rule.members, "member"))) },
  searched: (rule) => `${rule.kind} ${rule.relation} ${rule.values}`,
});

export function schemaView() {
  return schema.length > 0 && [
    heading("Schema", null, "What each kind of thing has. Support is how many of its members have the relation, and " +
      "exceptions are those that break the rule. A firm rule has evidence enough for an audit to call a breach nonsense."),
    rules.element(),
  ];
}
