// The explorer: its views, and those that this model has as tabs.

import { correctionsView, startReview } from "../shared/review.js";
import { start } from "../shared/router.js";
import { categoryView, typeView } from "./category.js";
import { reviewing } from "./corrections.js";
import { graphView } from "./graph.js";
import { islandView, mapView } from "./map.js";
import { nodes, schema, terms, types } from "./model.js";
import { overview } from "./overview.js";
import { askView, kindView, predicateView } from "./pairs.js";
import { questionsView } from "./questions.js";
import { searchBox, searchView } from "./search.js";
import { glossaryView, schemaView } from "./tables.js";
import { taxonomyView } from "./taxonomy.js";
import { mentionsView, termView } from "./term.js";
import { treeView } from "./tree.js";

const VIEWS = {
  "": overview,
  ask: askView,
  category: categoryView,
  corrections: correctionsView,
  glossary: glossaryView,
  graph: graphView,
  island: islandView,
  kind: kindView,
  map: mapView,
  mentions: mentionsView,
  object: termView,
  predicate: predicateView,
  queue: questionsView,
  schema: schemaView,
  search: searchView,
  taxonomy: taxonomyView,
  term: termView,
  tree: treeView,
  type: typeView,
};

const TABS = [
  ["Overview", ""],
  terms.length && ["Map", "map", "island"],
  terms.length && ["Glossary", "glossary"],
  terms.length && ["Taxonomy", "taxonomy"],
  types.length && ["Feature types", "graph"],
  schema.length && ["Schema", "schema"],
  nodes.length && ["Tree", "tree"],
  nodes.length && ["Ask", "ask"],
  ["Queue", "queue"],
  ["Corrections", "corrections"],
];

document.getElementById("theme").before(searchBox());
startReview(reviewing);
start(VIEWS, TABS.filter(Boolean));
