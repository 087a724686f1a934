// The search box. One pass over every name is quick enough, so there is no index to speak of.

const MOST_RESULTS = 12;

/** Everything that can be found, in the order in which equally good matches are listed. */
function searchEntries() {
  const commonest = (list, key) => list.toSorted((a, b) => b[key] - a[key]);
  const entries = [];
  const add = (record, result, ...names) => {
    for (const name of names) entries.push({ key: folded(name), name, record, result });
  };
  const results = {
    term: (term) => [termAddress(term), [dot(categoryOf(term)), categoryOf(term).label]],
    category: (category) => [categoryAddress(category), [dot(category), "category"]],
    type: (type) => [typeAddress(type), `type ${type.position}: ${type.label}`],
    object: (object) => [objectAddress(object), "object"],
    predicate: (predicate) => [predicateAddress(predicate), "predicate"],
  };
  for (const term of commonest(terms, "mentions")) add(term, results.term, term.name, ...term.variants);
  for (const category of categories) add(category, results.category, category.label);
  for (const type of types) add(type, results.type, type.label, ...type.words.slice(0, 15));
  for (const object of commonest(objects, "pairs")) {
    if (!termNamed.has(object.name)) add(object, results.object, object.name);
  }
  for (const each of commonest(predicates, "pairs")) add(each, results.predicate, each.name);
  return entries;
}

/** Whole names first, then names that start so, then those with such a word, then the rest. */
function matches(entries, query) {
  const ranks = [[], [], [], []];
  for (const entry of entries) {
    const { key } = entry;
    const at = key.indexOf(query);
    if (at < 0) continue;
    const [isFirst, isLast] = [at === 0 || key[at - 1] === ":", at + query.length === key.length];
    const rank = isFirst ? (isLast ? 0 : 1) : /[ -]/.test(key[at - 1]) ? 2 : 3;
    if (ranks[rank].length < 4 * MOST_RESULTS) ranks[rank].push(entry);
  }
  const isNew = (entry, at, all) => all.findIndex(({ record }) => record === entry.record) === at;
  return ranks.flat().filter(isNew).slice(0, MOST_RESULTS);
}

function searchBox() {
  let entries, active;
  const results = h("div.results.card", { id: "results", role: "listbox", hidden: true });
  const input = h("input", {
    type: "search",
    placeholder: "Search  /",
    autocomplete: "off",
    spellcheck: "false",
    role: "combobox",
    "aria-label": "Search",
    "aria-controls": "results",
    "aria-expanded": "false",
  });
  const options = () => [...results.querySelectorAll("a")];
  const setOpen = (isOpen) => {
    results.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  };
  const activate = (option) => {
    active?.setAttribute("aria-selected", false);
    active = option;
    active?.setAttribute("aria-selected", true);
    active?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", active?.id ?? "");
  };
  const search = () => {
    entries ??= searchEntries();
    const query = folded(input.value.trim());
    const found = query ? matches(entries, query).map(searchResult) : [];
    fill(results, found.length ? found : h("p.note", "Nothing here has that name."));
    setOpen(query !== "");
    activate(found[0]);
  };
  const step = (by) => {
    const all = options();
    activate(all.at((all.indexOf(active) + by) % all.length));
  };
  const keys = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Enter: () => active?.click(),
    Escape: () => main.focus({ preventScroll: true }),
  };
  input.oninput = input.onfocus = search;
  input.onblur = () => setOpen(false);
  input.onkeydown = (event) => {
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  };
  results.onmousedown = (event) => event.preventDefault(); // or the list would close before a click
  results.onclick = () => {
    input.value = "";
    keys.Escape();
  };
  focusOnSlash(input);
  return h("div.search", { role: "search" }, input, results);
}

function searchResult({ name, record, result }, at) {
  const [href, note] = result(record);
  const shown = record.name && record.name !== name ? `${name} → ${record.name}` : name;
  return h("a", { href, id: `result-${at}`, role: "option", tabindex: -1 },
    h("span", shown), h("span.note", note));
}
