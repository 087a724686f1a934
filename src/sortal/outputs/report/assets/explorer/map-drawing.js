// Painting the term map. A camera is the place {x, y} at the middle, and `unit` pixels to a unit.

import { h } from "../shared/dom.js";
import { address } from "../shared/router.js";
import { colourOf, heirOf, isDoubtful, islands, tint } from "./model.js";

export const LEAST_UNIT_FOR_NAMES = 15;
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** The rectangle that holds some islands. */
export function boundsOf(some, margin) {
  const edges = (axis, sign) => some.map((each) => each[axis] + sign * (each.radius + margin));
  const [left, right] = [Math.min(...edges("x", -1)), Math.max(...edges("x", 1))];
  const [top, bottom] = [Math.min(...edges("y", -1)), Math.max(...edges("y", 1))];
  return { left, top, width: right - left, height: bottom - top };
}

/** A small map that shows where a category or term lies, and links to that place on the big one. */
export function locator(own, term) {
  const { left, top, width, height } = boundsOf(islands, 0.2);
  const island = (category) => h(category === own ? "circle.own" : "circle",
    { cx: category.x, cy: category.y, r: category.radius, ...tint(category) });
  const href = term ? address("map", term.name) : address("island", own.id);
  return h("a.locator", { href, title: "Show on the map", "aria-label": "Show on the map" },
    h("svg", { viewBox: `${left} ${top} ${width} ${height}` },
      islands.map(island),
      term && h("circle.here", { cx: term.x, cy: term.y, r: width / 60 })));
}

/** Remembers which parts of the canvas hold text, in squares of a few pixels. */
class Occupancy {
  static SQUARE = 2;

  constructor(width, height) {
    this.columns = Math.ceil(width / Occupancy.SQUARE);
    this.rows = Math.ceil(height / Occupancy.SQUARE);
    this.taken = new Uint8Array(this.columns * this.rows);
  }

  /** Takes the box around a point, if all of it is free. */
  claim(x, y, width, height) {
    const square = (pixel, most) => clamp(Math.round(pixel / Occupancy.SQUARE), 0, most);
    const [left, right] = [x - width / 2, x + width / 2].map((at) => square(at, this.columns));
    const [top, bottom] = [y - height / 2, y + height / 2].map((at) => square(at, this.rows));
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (this.taken[row * this.columns + column]) return false;
      }
    }
    for (let row = top; row < bottom; row++) {
      this.taken.fill(1, row * this.columns + left, row * this.columns + right);
    }
    return true;
  }
}

/** One frame. `marks` lists what was drawn where, for the pointer to find. */
export class MapPainting {
  constructor(canvas, camera) {
    const { clientWidth: width, clientHeight: height } = canvas;
    const style = getComputedStyle(canvas);
    const [ink, quiet, paper, sans, serif] = ["--ink", "--quiet", "--paper", "--sans", "--serif"]
      .map((name) => style.getPropertyValue(name));
    Object.assign(this, { camera, width, height, ink, quiet, paper, sans, serif, marks: [] });
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    this.pen = canvas.getContext("2d");
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.room = new Occupancy(width, height);
    this.hasNames = camera.unit >= LEAST_UNIT_FOR_NAMES;
  }

  /** Terms stay where they were learnt until the model is updated. A moved one has its new colour. */
  paint(chosen, found) {
    const visible = islands.filter((island) => this.isVisible(island, island.radius + 1)).sort((a, b) => b.radius - a.radius);
    const residents = visible.flatMap(({ learnt }) => learnt.members).filter((term) => !term.isGone && this.isVisible(term, 1));
    for (const island of visible) this.island(island);
    if (!this.hasNames) this.dots(residents);
    const named = new Set(chosen && this.name(chosen, true) ? [chosen] : []);
    for (const island of visible) this.label(island, visible);
    for (const term of residents.filter((each) => found.has(each) && each !== chosen)) {
      if (this.hasNames && this.name(term, false, true)) named.add(term);
      else this.ring(term);
    }
    if (this.hasNames) {
      this.dots(residents.filter((term) => !named.has(term) && !this.name(term) && this.room.claim(...this.pixel(term), 6, 6)));
    }
    return this;
  }

  pixel({ x, y }) {
    const { camera, width, height } = this;
    return [(x - camera.x) * camera.unit + width / 2, (y - camera.y) * camera.unit + height / 2];
  }

  isVisible(place, radius) {
    const [x, y] = this.pixel(place);
    const reach = radius * this.camera.unit;
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  island(category) {
    const { pen } = this;
    pen.fillStyle = `${colourOf(heirOf(category))}2b`;
    pen.beginPath();
    pen.arc(...this.pixel(category), category.radius * this.camera.unit, 0, 2 * Math.PI);
    pen.fill();
  }

  dots(some) {
    const { pen } = this;
    const radius = clamp(this.camera.unit * 0.16, 0.5, 2.2);
    for (const [category, members] of Map.groupBy(some, (term) => term.category)) {
      pen.fillStyle = colourOf(category) + (this.hasNames ? "" : "80");
      pen.beginPath();
      for (const term of members) {
        const [x, y] = this.pixel(term);
        pen.moveTo(x, y);
        if (radius < 1.2) pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
        else pen.arc(x, y, radius, 0, 2 * Math.PI);
        if (this.hasNames) this.marks.push({ term, x, y, width: 12, height: 12 });
      }
      pen.fill();
    }
  }

  /** Inside its own upper shore once there are names, and until then across it. Never on another island. */
  label(island, visible) {
    const { pen, camera } = this;
    const category = heirOf(island);
    const radius = island.radius * camera.unit;
    const size = clamp(camera.unit * 0.5, radius < 30 ? 11 : 13, 17);
    pen.font = `600 ${size}px ${this.serif}`;
    const [x, middle] = this.pixel(island);
    const y = this.hasNames ? middle - radius + size / 2 : middle;
    const isClear = (width) => visible.every((other) => {
      const [otherX, otherY] = this.pixel(other);
      const apart = Math.hypot(Math.max(Math.abs(otherX - x) - width / 2, 0), Math.max(Math.abs(otherY - y) - size / 2, 0));
      return other === island || apart >= other.radius * camera.unit;
    });
    let room = Math.max(2 * radius, 9 * size);
    while (room > 2.5 * size && !isClear(room)) room *= 0.85;
    if (!isClear(room)) return;
    const text = this.fitted(category.label, room);
    const width = pen.measureText(text).width;
    if (!this.room.claim(x, y, width + 4, size + 4)) return;
    Object.assign(pen, { strokeStyle: this.paper, lineWidth: 4, fillStyle: this.ink });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
    this.marks.push({ island, x, y, width, height: size });
  }

  /** A ring around a term that the search found. */
  ring(term) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.ink, lineWidth: 1.5 });
    pen.beginPath();
    pen.arc(...this.pixel(term), 4, 0, 2 * Math.PI);
    pen.stroke();
  }

  name(term, isChosen = false, isFound = false) {
    const { pen } = this;
    const isMoved = term.category !== heirOf(term.learnt.category);
    const size = Math.round(clamp(this.camera.unit * 0.36, 10, 14));
    pen.font = `${isDoubtful(term) ? "italic " : ""}${size}px ${this.sans}`;
    const text = this.fitted(isMoved ? `${term.name} → ${term.category.label}` : term.name, Math.max(14 * size, 2 * this.camera.unit));
    const [x, y] = this.pixel(term);
    const [width, height] = [pen.measureText(text).width + 0.7 * size, size + (isChosen ? 5 : 0)];
    if (!this.room.claim(x, y, width, height)) return false;
    if (isChosen || isFound || isMoved) {
      pen.fillStyle = isChosen ? this.ink : `${colourOf(term.category)}70`;
      pen.beginPath();
      pen.roundRect(x - width / 2 - 3, y - height / 2, width + 6, height, 5);
      pen.fill();
    }
    pen.fillStyle = isChosen ? this.paper : isDoubtful(term) && !isFound ? this.quiet : this.ink;
    pen.fillText(text, x, y);
    this.marks.push({ term, x, y, width, height: height + 4 });
    return true;
  }

  fitted(text, width) {
    const whole = this.pen.measureText(text).width;
    if (whole <= width) return text;
    // A label's last examples go first, and then the kind that it shares with others.
    const shorter = text.replace(text.includes(", ") ? /, [^,]*$/ : /^[^:]*: /, "");
    if (shorter !== text) return this.fitted(shorter, width);
    const letters = [...text];
    const kept = letters.slice(0, Math.floor((letters.length * width) / whole) - 1);
    return `${kept.join("").trimEnd()}…`;
  }

  /** The term or label at a pixel, or else the island. */
  at(x, y) {
    const isUnder = (mark) =>
      Math.abs(mark.x - x) <= mark.width / 2 && Math.abs(mark.y - y) <= mark.height / 2;
    const island = islands.find((category) => {
      const [centreX, centreY] = this.pixel(category);
      return Math.hypot(centreX - x, centreY - y) <= category.radius * this.camera.unit;
    });
    return this.marks.find(isUnder) ?? (island && { island, isIsland: true });
  }
}
