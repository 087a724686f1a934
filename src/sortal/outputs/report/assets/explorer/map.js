// The term map: moving over it by pointer, wheel, pinch and keys.

import { counted, fill, h, number } from "../shared/dom.js";
import { go } from "../shared/router.js";
import { state } from "../shared/state.js";
import { termIndex } from "./corrections.js";
import { boundsOf, clamp, LEAST_UNIT_FOR_NAMES, MapPainting } from "./map-drawing.js";
import { categoryAddress, heirOf, islands, termAddress, termNamed, terms } from "./model.js";
import { categoryLink, dot, plainLink } from "./pieces.js";

const [READING_UNIT, MOST_UNIT] = [52, 120];
const HELP = "Each island is a category, near those that it resembles. Typical terms lie in the middle, and doubtful " +
  "ones are italic. Drag or use the arrow keys to move, and N and P to go from term to term.";

export function mapView(name, { q }) {
  const found = q ? termIndex.find(q).map(({ record }) => record).filter((term) => !term.isGone) : [];
  return terms.length > 0 && new TermMap(null, termNamed.get(name), found).element;
}

export function islandView(id) {
  const island = islands.find((each) => String(each.id) === id);
  return island && new TermMap(island, null, []).element;
}

class TermMap {
  constructor(island, chosen, found) {
    const { memory } = state;
    Object.assign(this, { memory, island, found, chosen: termNamed.get(memory.chosen) ?? chosen, pointers: new Map() });
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": "A map of the terms. Arrow keys move it; plus and minus zoom; 0 shows all. N and P choose a term, and Enter opens it.",
      onkeydown: (event) => this.onKey(event),
      onwheel: (event) => this.onWheel(event),
      onpointerdown: (event) => this.onPress(event),
      onpointermove: (event) => this.onMove(event),
      onpointerup: (event) => this.onRelease(event),
      onpointercancel: (event) => this.pointers.delete(event.pointerId),
      onpointerleave: () => this.tip.toggleAttribute("hidden", true),
      onthemechange: () => this.move(this.camera),
    });
    this.tip = h("div.tip.card", { hidden: true });
    this.status = h("p.note", { role: "status" });
    const button = (label, title, onclick, key) =>
      h("button.icon", { title, "aria-label": title, "aria-keyshortcuts": key, onclick }, label);
    this.element = h("div.map",
      h("h1.unseen", "Map"),
      this.canvas,
      this.status,
      h("div.zoom.card",
        button("+", "Zoom in", () => this.zoom(1.5)),
        button("−", "Zoom out", () => this.zoom(1 / 1.5)),
        button("⌂", "Show all", () => this.move(this.fitting(islands))),
        button("‹", "Previous term", () => this.step(-1), "p"),
        button("›", "Next term", () => this.step(1), "n")),
      this.tip);
    this.describe();
    new ResizeObserver(() => {
      if (this.canvas.clientWidth) this.move(this.camera);
    }).observe(this.canvas);
  }

  get camera() {
    if (this.memory.camera) return this.memory.camera;
    if (this.chosen) return { x: this.chosen.x, y: this.chosen.y, unit: READING_UNIT };
    if (this.found.length) return this.fitting(this.found.map(({ x, y }) => ({ x, y, radius: 2 })));
    return this.fitting(this.island ? [this.island] : islands);
  }

  describe() {
    const { chosen, found } = this;
    const place = found.includes(chosen) ? `${number(found.indexOf(chosen) + 1)} of ` : "";
    fill(this.status,
      found.length > 0 && `${place}${counted(found.length, "term")} found. `,
      chosen ? [plainLink(chosen), " is in ", categoryLink(chosen.category), ". Enter opens it; N and P go on."] : HELP);
  }

  /** Through the terms that were found or else through all, island by island, from the one in the middle. */
  step(by) {
    const round = this.found.length ? this.found : islands.flatMap(({ learnt }) => learnt.members).filter((term) => !term.isGone);
    const { x, y, unit } = this.camera;
    const distance = (term) => Math.hypot(term.x - x, term.y - y);
    const isInView = round.includes(this.chosen) && distance(this.chosen) < 1;
    this.chosen = isInView
      ? round.at((round.indexOf(this.chosen) + by) % round.length)
      : round.reduce((nearest, term) => (distance(term) < distance(nearest) ? term : nearest));
    this.memory.chosen = this.chosen.name;
    this.describe();
    this.move({ x: this.chosen.x, y: this.chosen.y, unit: Math.max(unit, READING_UNIT) });
  }

  fitting(places) {
    const { left, top, width, height } = boundsOf(places, 0.7);
    const unit = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height, 64);
    return { x: left + width / 2, y: top + height / 2, unit };
  }

  /** Paints once a frame, however many events come. */
  move({ x, y, unit }) {
    const { left, top, width, height } = boundsOf(islands, 0);
    this.memory.camera = { x: clamp(x, left, left + width), y: clamp(y, top, top + height), unit };
    this.tip.hidden = true;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.painting = new MapPainting(this.canvas, this.memory.camera).paint(this.chosen, new Set(this.found));
    });
  }

  pan(right, down) {
    const { x, y, unit } = this.camera;
    this.move({ x: x + right / unit, y: y + down / unit, unit });
  }

  /** The place under the given pixel stays there. */
  zoom(factor, pixelX = this.canvas.clientWidth / 2, pixelY = this.canvas.clientHeight / 2) {
    const { x, y, unit: before } = this.camera;
    const unit = clamp(before * factor, 0.7 * this.fitting(islands).unit, MOST_UNIT);
    const shift = (pixel, extent) => (pixel - extent / 2) * (1 / before - 1 / unit);
    const { clientWidth, clientHeight } = this.canvas;
    this.move({ x: x + shift(pixelX, clientWidth), y: y + shift(pixelY, clientHeight), unit });
  }

  onKey(event) {
    const action = {
      ArrowLeft: () => this.pan(-80, 0),
      ArrowRight: () => this.pan(80, 0),
      ArrowUp: () => this.pan(0, -80),
      ArrowDown: () => this.pan(0, 80),
      "+": () => this.zoom(1.5),
      "=": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
      Enter: () => this.chosen && go(termAddress(this.chosen)),
      0: () => this.move(this.fitting(islands)),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  onWheel(event) {
    event.preventDefault();
    const speed = event.ctrlKey ? 0.01 : 0.002; // a pinch on a touchpad comes as ctrl and wheel
    this.zoom(Math.exp(clamp(-event.deltaY * speed, -0.4, 0.4)), event.offsetX, event.offsetY);
  }

  onPress(event) {
    if (event.button !== 0) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.travelled = this.pointers.size > 1 ? Infinity : 0;
  }

  onMove({ pointerId, offsetX: x, offsetY: y }) {
    if (!this.pointers.has(pointerId)) return this.showTip(x, y);
    const [fromX, fromY] = this.pointers.get(pointerId);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    this.pointers.set(pointerId, [x, y]);
    this.travelled += Math.hypot(x - fromX, y - fromY);
    if (!other) return this.pan(fromX - x, fromY - y);
    const apart = (atX, atY) => Math.max(Math.hypot(atX - other[0], atY - other[1]), 1);
    this.zoom(apart(x, y) / apart(fromX, fromY), ...other);
  }

  /** A click opens a term or a label. On an island whose names are too small, it zooms in. */
  onRelease({ pointerId, offsetX, offsetY }) {
    if (!this.pointers.delete(pointerId) || this.travelled > 6) return;
    const found = this.painting?.at(offsetX, offsetY);
    if (!found) return;
    const closer = found.island && this.fitting([found.island]);
    if (found.term) go(termAddress(found.term));
    else if (this.painting.hasNames && !found.isIsland) go(categoryAddress(found.island));
    else this.move({ ...closer, unit: Math.max(closer.unit, 2 * LEAST_UNIT_FOR_NAMES) });
  }

  showTip(x, y) {
    const found = this.painting?.at(x, y);
    this.canvas.classList.toggle("pointing", Boolean(found));
    this.tip.hidden = !found || (found.isIsland === true && this.painting.hasNames);
    if (this.tip.hidden) return;
    const { term, island } = found;
    const category = term ? term.category : heirOf(island);
    const words = term
      ? term.features.flatMap((group) => group[2])
      : category.members.map((member) => member.name);
    fill(this.tip,
      term && h("b", term.name),
      h("p", dot(category), category.label),
      h("p.note", words.slice(0, 8).join(", ")));
    const { clientWidth, clientHeight } = this.canvas;
    const beside = (at, size, room) => `${at + 16 + size < room ? at + 16 : at - 16 - size}px`;
    this.tip.style.setProperty("--left", beside(x, this.tip.offsetWidth, clientWidth));
    this.tip.style.setProperty("--top", beside(y, this.tip.offsetHeight, clientHeight));
  }
}
