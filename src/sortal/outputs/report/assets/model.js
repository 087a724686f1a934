// The model's records, and the address of each. A part that the model lacks is an empty list.

const [terms, categories, types, objects, predicates, nodes, kinds] = [
  data.terms, data.categories, data.types, data.objects, data.predicates, data.nodes, data.kinds,
].map((table) => records(table));

const byName = (list) => new Map(list.map((record) => [record.name, record]));
const [termNamed, objectNamed, predicateNamed] = [terms, objects, predicates].map(byName);
const pick = (list, positions) => positions.map((position) => list[position]);

for (const term of terms) term.narrower = [];
for (const term of terms.toSorted((a, b) => b.mentions - a.mentions)) {
  for (const [broader] of term.broader) terms[broader].narrower.push(term);
}
for (const node of nodes) node.children = [];
for (const node of nodes) nodes[node.parent]?.children.push(node);

// Addresses hold names and ids, not positions, so a link still works in a later report.
const address = (view, name = "") => `#/${view}/${encodeURIComponent(name)}`;
const termAddress = (term) => address("term", term.name);
const categoryAddress = (category) => address("category", category.id);
const typeAddress = (type) => address("type", type.position);
const objectAddress = ({ name }) => address(termNamed.has(name) ? "term" : "object", name);
const predicateAddress = (predicate) => address("predicate", predicate.name);

const categoryOf = (term) => categories[term.category];
const colourOf = (category) => data.colours[category.colour];
const tint = (category) => ({ "--colour": colourOf(category) });

/** The nodes from the root down to this one. */
const pathTo = (node) => (node ? [...pathTo(nodes[node.parent]), node] : []);
