// From the address to a view, as #/view/name?filter=value, and what every page does around its view.

import { pageTitle } from "./data.js";
import { fill, h, heading, main } from "./dom.js";
import { onDecision, recall, setTheme, state } from "./state.js";

const FOCUSABLE = "a[href], button, input, select, summary";

// Addresses hold names and ids, not positions, so a link still works in a later report.
export function address(view, name = "", filters = {}) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value)).toString();
  return `#/${view && `${view}/`}${encodeURIComponent(name)}${query && `?${query}`}`;
}

export function here() {
  const [path, ...query] = location.hash.split("?");
  const [, view = "", ...rest] = path.split("/");
  const filters = Object.fromEntries(new URLSearchParams(query.join("?")));
  try {
    return { view, name: decodeURIComponent(rest.join("/")), filters };
  } catch {
    return { view, name: rest.join("/"), filters }; // typed by hand, with a bare %
  }
}

/** Keeps filters in the address, with no new step for Back. */
export function setFilters(changes) {
  const { view, name, filters } = here();
  history.replaceState(history.state, "", address(view, name, { ...filters, ...changes }));
}

export function go(href) {
  location.hash = href;
}

let draw;

/** Draws the view again, and keeps the place and the focus. */
export function redraw() {
  const focusable = () => [...main.querySelectorAll(FOCUSABLE)];
  const [place, scroll] = [focusable().indexOf(document.activeElement), scrollY];
  draw();
  if (place >= 0) (focusable()[place] ?? main).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

function enter() {
  document.querySelector("dialog")?.close();
  recall();
  const { scroll } = state.memory;
  draw();
  (main.querySelector("canvas") ?? main).focus({ preventScroll: true, focusVisible: false });
  scrollTo(0, scroll ?? 0);
  if (scroll === undefined) main.querySelector(".chosen")?.scrollIntoView();
}

/**
 * A view takes the name and the filters in the address, and gives nothing if there is no such page.
 * A tab is [label, the views that belong to it].
 */
export function start(views, tabs) {
  draw = () => {
    const { view, name, filters } = here();
    fill(main, (Object.hasOwn(views, view) && views[view](name, filters)) || notFound(name));
    const subject = view && main.querySelector("h1")?.textContent;
    document.title = subject ? `${subject} · ${pageTitle}` : pageTitle;
    for (const [at, link] of [...document.querySelectorAll("nav a")].entries()) {
      link.setAttribute("aria-current", tabs[at].includes(view, 1) && "page");
    }
  };
  fill(document.querySelector("nav"), tabs.map(([label, view]) => h("a", { href: address(view) }, label)));
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    state.memory.scroll = scrollY;
  });
  addEventListener("hashchange", enter);
  addEventListener("keydown", pressShortcut);
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      state.isPrinting = type === "beforeprint";
      redraw();
    });
  }
  onDecision(redraw);
  followTheme();
  enter();
}

function notFound(name) {
  return heading("Not in this report", null, `It has no page for “${name || location.hash}”.`);
}

/** A key presses the button, or enters the box, that names it. The view's own comes first. */
function pressShortcut(event) {
  const isHeld = event.ctrlKey || event.metaKey || event.altKey;
  if (isHeld || event.target.closest("input, select, textarea, dialog")) return;
  const selector = `[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`;
  const target = main.querySelector(selector) ?? document.querySelector(selector);
  if (!target?.checkVisibility()) return;
  event.preventDefault();
  if (!target.select) return target.click();
  target.focus();
  target.select();
}

function followTheme() {
  const preference = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (state.theme ? state.theme === "dark" : preference.matches);
  const paint = () => {
    document.documentElement.classList.toggle("dark", isDark());
    main.querySelector("canvas")?.dispatchEvent(new Event("themechange"));
  };
  preference.addEventListener("change", paint);
  document.getElementById("theme").onclick = () => {
    setTheme(isDark() ? "light" : "dark");
    paint();
  };
  paint();
}
