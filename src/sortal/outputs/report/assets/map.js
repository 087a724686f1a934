// The term map: moving over it by pointer, wheel, pinch and keys.

const [READING_UNIT, MOST_UNIT] = [52, 120];

function mapView(name, memory) {
  const term = termNamed.get(name);
  return terms.length > 0 && new TermMap(memory, term && categoryOf(term), term).element;
}

function islandView(id, memory) {
  const category = categories.find((category) => String(category.id) === id);
  return category && new TermMap(memory, category).element;
}

class TermMap {
  constructor(memory, island, chosen) {
    Object.assign(this, { memory, chosen, pointers: new Map() });
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "img",
      "aria-label": "A map of the terms. Arrow keys move it; plus and minus zoom; 0 shows all.",
      onkeydown: (event) => this.onKey(event),
      onwheel: (event) => this.onWheel(event),
      onpointerdown: (event) => this.onPress(event),
      onpointermove: (event) => this.onMove(event),
      onpointerup: (event) => this.onRelease(event),
      onpointercancel: (event) => this.pointers.delete(event.pointerId),
      onpointerleave: () => (this.tip.hidden = true),
    });
    this.tip = h("div.tip.card", { hidden: true });
    const button = (label, title, onclick) =>
      h("button.icon", { title, "aria-label": title, onclick }, label);
    this.element = h("div.map",
      this.canvas,
      h("p.note", "Each island is a category, near those that it resembles. Typical terms lie in " +
        "the middle, and doubtful ones are italic. Drag to move; scroll or pinch to zoom."),
      h("div.zoom.card",
        button("+", "Zoom in", () => this.zoom(1.5)),
        button("−", "Zoom out", () => this.zoom(1 / 1.5)),
        button("⌂", "Show all", () => this.move(this.fitting(categories)))),
      this.tip);
    new ResizeObserver(() => {
      if (this.canvas.clientWidth) this.move(memory.camera ?? this.firstCamera(island));
    }).observe(this.canvas);
    addEventListener("themechange", () => this.move(memory.camera), { signal: viewEnd.signal });
  }

  firstCamera(island) {
    if (this.chosen) return { x: this.chosen.x, y: this.chosen.y, unit: READING_UNIT };
    return this.fitting(island ? [island] : categories);
  }

  fitting(islands) {
    const { left, top, width, height } = boundsOf(islands, 0.7);
    const unit = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height, 64);
    return { x: left + width / 2, y: top + height / 2, unit };
  }

  /** Paints once a frame, however many events come. */
  move({ x, y, unit }) {
    const { left, top, width, height } = boundsOf(categories, 0);
    this.memory.camera = { x: clamp(x, left, left + width), y: clamp(y, top, top + height), unit };
    this.tip.hidden = true;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.painting = new MapPainting(this.canvas, this.memory.camera).paint(this.chosen);
    });
  }

  pan(right, down) {
    const { x, y, unit } = this.memory.camera;
    this.move({ x: x + right / unit, y: y + down / unit, unit });
  }

  /** The place under the given pixel stays there. */
  zoom(factor, pixelX = this.canvas.clientWidth / 2, pixelY = this.canvas.clientHeight / 2) {
    const { x, y, unit: before } = this.memory.camera;
    const unit = clamp(before * factor, 0.7 * this.fitting(categories).unit, MOST_UNIT);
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
      0: () => this.move(this.fitting(categories)),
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
    const closer = found.category && this.fitting([found.category]);
    if (found.term) location.hash = termAddress(found.term);
    else if (this.painting.hasNames && !found.isIsland) location.hash = categoryAddress(found.category);
    else this.move({ ...closer, unit: Math.max(closer.unit, 2 * LEAST_UNIT_FOR_NAMES) });
  }

  showTip(x, y) {
    const found = this.painting?.at(x, y);
    this.canvas.classList.toggle("pointing", Boolean(found));
    this.tip.hidden = !found || (found.isIsland === true && this.painting.hasNames);
    if (this.tip.hidden) return;
    const { term, category = categoryOf(term) } = found;
    const words = term
      ? term.features.flatMap((group) => group[2])
      : pick(terms, category.members).map((member) => member.name);
    fill(this.tip,
      term && h("h3", term.name),
      h("p", dot(category), category.label),
      h("p.note", words.slice(0, 8).join(", ")));
    const { clientWidth, clientHeight } = this.canvas;
    const beside = (at, size, room) => `${at + 16 + size < room ? at + 16 : at - 16 - size}px`;
    this.tip.style.setProperty("--left", beside(x, this.tip.offsetWidth, clientWidth));
    this.tip.style.setProperty("--top", beside(y, this.tip.offsetHeight, clientHeight));
  }
}
