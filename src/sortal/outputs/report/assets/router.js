// From the address to a view. Each entry of the history remembers how its view was left.

// A view takes the name in the address and its memory, and gives nothing if there is no such page.
const VIEWS = new Map([
  ["", overview],
  ["map", mapView],
  ["island", islandView],
  ["graph", graphView],
  ["tree", treeView],
  ["taxonomy", taxonomyView],
  ["term", termView],
  ["category", categoryView],
  ["type", typeView],
  ["object", termView],
  ["predicate", predicateView],
]);

const tabs = [
  ["Overview", true, ""],
  ["Map", terms.length, "map", "island"],
  ["Feature types", types.length, "graph"],
  ["Taxonomy", hasTaxonomy, "taxonomy"],
  ["Tree", nodes.length, "tree"],
].filter(([, isPresent]) => isPresent);

const memories = new Map();
let memory = {};
let viewEnd = new AbortController(); // a view ties its listeners on the window to this

function readAddress() {
  const [, view = "", ...rest] = location.hash.split("/");
  try {
    return [view, decodeURIComponent(rest.join("/"))];
  } catch {
    return [view, rest.join("/")]; // typed by hand, with a bare %
  }
}

function notFound(name) {
  return heading("Not in this report", null,
    `It has no page for “${name || location.hash}”. Try the search.`);
}

function show() {
  if (!history.state) history.replaceState(Math.random(), "");
  memory = memories.get(history.state) ?? {};
  memories.set(history.state, memory);
  viewEnd.abort();
  viewEnd = new AbortController();

  const [view, name] = readAddress();
  fill(main, VIEWS.get(view)?.(name, memory) || notFound(name));
  fill(document.querySelector("nav"), tabs.map(([label, , ...views]) =>
    h("a", { href: `#/${views[0]}`, "aria-current": views.includes(view) && "page" }, label)));
  const subject = view && (main.querySelector("h1")?.textContent ?? "Map");
  document.title = subject ? `${subject} · ${pageTitle}` : pageTitle;

  (main.querySelector("canvas") ?? main).focus({ preventScroll: true, focusVisible: false });
  scrollTo(0, memory.scroll ?? 0);
  if (memory.scroll === undefined) main.querySelector(".chosen")?.scrollIntoView();
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => (memory.scroll = scrollY));
addEventListener("hashchange", show);
document.getElementById("theme").before(searchBox());
show();
