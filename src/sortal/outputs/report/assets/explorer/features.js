// Features as people would list them: those of a term's senses, and those of a category.

import { tell } from "../shared/dialogs.js";
import { counted, h, percent } from "../shared/dom.js";
import { listHeading } from "../shared/lists.js";
import { fields } from "../shared/table.js";
import { islands } from "./model.js";
import { byRelation, categoryLink, sentence, stringAt } from "./pieces.js";

function featureSection(title, features, columns, draw, ...notes) {
  return features.length > 0 && h("section",
    listHeading(title, features.length, fields(columns), () => features),
    notes.filter(Boolean).map((note) => h("p.note.lead", note)),
    byRelation(features, draw));
}

function featureOf(term, { feature, relation, mentions, quote }) {
  if (!mentions) return h("span.inherited", feature);
  const said = `Said in ${counted(mentions, "mention")}.`;
  if (!quote) return h("span", { title: said }, feature);
  const onclick = () => tell(`${term.name} · ${relation} · ${feature}`, h("p", said), sentence([term, quote]));
  return h("span", h("button.feature", { type: "button", onclick }, feature));
}

export function sensesOf(term) {
  const isSplit = term.senses.length > 1;
  return term.senses.map(([share, category, words, listed, examples], at) => {
    const features = listed.map(([feature, relation, mentions, quote]) =>
      ({ feature: stringAt(feature), relation: stringAt(relation), mentions, quote: term.quotes[quote] }));
    const home = at ? islands[category] : term.category;
    const about = isSplit && [`${percent(share)} of its mentions, marked by ${words.join(", ")}. `, home && categoryLink(home)];
    const legend = !at && "An underlined feature opens a sentence that says it. One in italics is only inherited from similar terms.";
    const section = featureSection(isSplit ? `Sense ${at + 1}` : "Features", features,
      ["feature", "relation", "mentions"], (each) => featureOf(term, each), about, legend);
    if (section && isSplit) section.append(...examples.slice(0, 2).map((quote) => sentence([term, term.quotes[quote]])));
    return section;
  });
}

export function categoryFeatures(category) {
  const features = category.features.map(([feature, relation, share, defining]) => ({ feature, relation, share, defining }));
  const draw = ({ feature, share, defining }) => h("span", h(defining ? "b" : "span", feature), h("span.note", ` ${percent(share)}`));
  return featureSection("Features", features, ["feature", "relation", "share", "defining"], draw,
    "The share of the members that have each. One in bold holds for nearly all.");
}
