// A maze under each rule, side by side, with the controls of the animation.

import { componentOf, element } from "../base.js";
import { widePicture } from "./drawing.js";

const SPEEDS = [2, 6, 20, 100, 1000, 10000, 100000]; // steps a second; the game's own is near 2
const FRAME_MS = 40;
const STALE = '[data-stale="true"]'; // Streamlit's mark on what a run is about to replace
const REST_MS = 400; // a new maze holds still, while the rest of its page is drawn
const HEAD_START = 1000; // steps, so that the first picture already shows where guests gather
const CROWD_SIZE = 30;
const SCATTER = 0.36; // of a cell, so that guests on one cell don't hide each other
const MOST_STAGGER = 200; // steps; guests who never choose would otherwise walk as one

// In CSS pixels.
const [MOST_HEIGHT, MOST_CELL] = [520, 30];
const LEAST_GUEST_RADIUS = 2.2;

const count = (number) => Math.floor(number).toLocaleString("en");

class GuestsView {
  constructor(root, { data }) {
    this.view = data.view;
    this.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.row = element("div", { className: "panels" });
    root.append(this.row, this.toolbar(data.views));
    this.showControls();
    new ResizeObserver(() => this.row.clientWidth !== this.width && this.draw()).observe(this.row);
    new IntersectionObserver((seen) => (this.inSight = seen.at(-1).isIntersecting)).observe(
      this.row,
    );
    this.timer = setInterval(() => this.tick(), FRAME_MS);
  }

  toolbar(views) {
    this.viewButtons = Object.entries(views).map(([view, label]) =>
      element("button", { value: view, onclick: () => this.change({ view }) }, label),
    );
    const onclick = () => this.change({ playing: !this.playing });
    this.playButton = element("button", { className: "play", onclick });
    this.speed = element("input", { type: "range", max: SPEEDS.length - 1, value: 1 });
    Object.assign(this.speed, { ariaLabel: "Speed", oninput: () => this.showControls() });
    this.speedNote = element("span", { className: "note speed" });
    const controls = [this.playButton, this.speed, this.speedNote];
    this.walking = element("div", { className: "toolbar walking" }, ...controls);
    return element("div", { className: "toolbar" }, ...this.viewButtons, this.walking);
  }

  update({ data, setStateValue }) {
    this.setStateValue = setStateValue;
    if (data.id === this.id) return;
    this.id = data.id;
    this.restsUntil = performance.now() + REST_MS;
    const picture = widePicture(data.maze);
    this.panels = data.panels.map((rule) => new Panel(picture, data, rule));
    this.row.replaceChildren(...this.panels.map((panel) => panel.node));
    this.draw();
  }

  remove() {
    clearInterval(this.timer);
  }

  change(settings) {
    Object.assign(this, settings);
    if (settings.view) this.setStateValue("view", settings.view);
    this.showControls();
    this.draw();
  }

  showControls() {
    for (const button of this.viewButtons) button.ariaPressed = button.value === this.view;
    this.walking.hidden = this.view !== "guests";
    this.playButton.textContent = this.playing ? "Pause" : "Play";
    this.speed.ariaValueText = `${SPEEDS[this.speed.value].toLocaleString("en")} steps a second`;
    this.speedNote.textContent = this.speed.ariaValueText;
  }

  draw() {
    this.width = this.row.clientWidth;
    const width = this.panels[0].frame.clientWidth;
    if (width) for (const panel of this.panels) panel.drawMaze(this.view, width);
  }

  tick() {
    if (!this.playing || !this.inSight || document.hidden || this.view !== "guests") return;
    if (performance.now() < this.restsUntil) return;
    if (this.row.getRootNode().host.closest(STALE)) return; // the new page needs the time
    for (const panel of this.panels) {
      panel.crowd.advance((SPEEDS[this.speed.value] * FRAME_MS) / 1000);
      panel.drawGuests();
    }
  }
}

/** A maze under one rule: its guests walking, where they spend their steps, or the shortest route. */
class Panel {
  /** `data` is that of `show_guests`, and `rule` is one of its panels. */
  constructor(picture, data, rule) {
    Object.assign(this, { picture, rule, scrolled: 0 });
    this.crowd = new Crowd(picture, data.shapes, rule.odds, data.starts);
    this.crowd.advance(HEAD_START);
    this.note = element("span", { className: "note" });
    this.layers = [
      element("canvas", { role: "img", ariaLabel: `The maze under ${rule.name}` }),
      element("canvas"),
    ];
    this.frame = element("div", { className: "frame" }, ...this.layers);
    this.overview = element("canvas", { className: "overview", height: 16, hidden: true });
    this.frame.onscroll = () => {
      this.scrolled = this.frame.scrollLeft / this.frame.scrollWidth; // too slow to ask each frame
      this.drawOverview();
    };
    this.overview.onpointerdown = this.overview.onpointermove = (event) => this.scrollTo(event);
    const dot = element("span", { style: `color: ${rule.colour}` }, "● ");
    const name = element("b", {}, dot, rule.name);
    const caption = element("div", { className: "caption" }, name, this.note, this.overview);
    this.node = element("div", { className: "panel" }, caption, this.frame);
  }

  /** Draw the maze for `view`, in a frame this many pixels wide. */
  drawMaze(view, width) {
    const { picture, rule } = this;
    const scale = Math.min(picture.scaleToFit(width, MOST_HEIGHT), MOST_CELL);
    const [floor, dots] = this.layers.map((canvas) => picture.prepare(canvas, scale));
    Object.assign(this, { dots, toPixels: dots.getTransform(), guests: [] });
    this.shareInSight = width / (picture.across * scale);
    this.overview.hidden = picture.across * scale < width + 1;
    const { colour, trapped, unreached } = rule;
    picture.draw(floor, { colour, trapped, unreached, [view]: rule[view] });
    if (view === "guests") return this.drawGuests();
    this.drawOverview();
    const route = rule.route.length ? `${count(rule.route.length)} steps` : "There is none";
    this.note.textContent =
      view === "heat" ? `The busiest cell gets ${rule.hottest} of all steps` : route;
  }

  /** They are drawn in the canvas's own pixels, so that they stay round in a stretched maze. */
  drawGuests() {
    const { dots, crowd } = this;
    if (!dots) return;
    const radius = Math.max(dots.canvas.height / this.picture.down / 6, LEAST_GUEST_RADIUS);
    this.guests = crowd.points.map((point) => this.toPixels.transformPoint(point));
    dots.resetTransform();
    dots.clearRect(0, 0, dots.canvas.width, dots.canvas.height);
    Object.assign(dots, {
      fillStyle: this.rule.colour,
      strokeStyle: "white",
      lineWidth: radius / 3,
    });
    for (const { x, y } of this.guests) {
      dots.beginPath();
      dots.arc(x, y, radius, 0, 2 * Math.PI);
      dots.fill();
      dots.stroke();
    }
    this.drawOverview();
    const [out, steps] = [crowd.escaped, crowd.steps].map(count);
    this.note.textContent = `${CROWD_SIZE} inside, ${out} out in ${steps} steps`;
  }

  /** For a maze that scrolls: its whole length, with the part in sight and the guests. */
  drawOverview() {
    if (this.overview.hidden) return;
    const [context, { width, height }] = [this.overview.getContext("2d"), this.overview];
    context.clearRect(0, 0, width, height);
    context.fillStyle = "#8884";
    context.fillRect(this.scrolled * width, 0, this.shareInSight * width, height);
    context.fillStyle = this.rule.colour;
    for (const { x } of this.guests)
      context.fillRect((x / this.dots.canvas.width) * width, 3, 3, height - 6);
  }

  scrollTo({ buttons, offsetX }) {
    if (!buttons) return;
    const share = offsetX / this.overview.clientWidth;
    this.frame.scrollLeft = (share - this.shareInSight / 2) * this.frame.scrollWidth;
  }
}

/** Guests walking by the engine's odds. No pathing rule is written here. */
class Crowd {
  /** `odds` is by [shape, heading, direction]. A state is 4 × cell + heading. */
  constructor(picture, shapes, odds, starts) {
    Object.assign(this, { picture, shapes, odds, starts, steps: 0 });
    this.neighbours = Array(4 * shapes.length);
    const offset = () => SCATTER * (Math.random() - 0.5);
    this.guests = Array.from({ length: CROWD_SIZE }, () =>
      this.admit({ dx: offset(), dy: offset(), stride: Math.random() }),
    );
    for (const guest of this.guests)
      for (let steps = MOST_STAGGER * Math.random(); steps > 0; steps--) this.step(guest);
    this.escaped = 0;
  }

  admit(guest) {
    guest.state = this.starts[Math.floor(Math.random() * this.starts.length)];
    guest.from = guest.state >> 2;
    return guest;
  }

  /** Move everyone on by this many steps, which need not be whole. */
  advance(steps) {
    this.steps += steps;
    for (const guest of this.guests)
      for (guest.stride += steps; guest.stride >= 1; guest.stride--) this.step(guest);
  }

  step(guest) {
    guest.from = guest.state >> 2;
    const row = 16 * this.shapes[guest.from] + 4 * (guest.state & 3);
    let direction = 0;
    let draw = Math.random();
    while (direction < 4 && (draw -= this.odds[row + direction]) >= 0) direction++;
    if (direction === 4) return; // walled in
    const side = 4 * guest.from + direction;
    const cell = (this.neighbours[side] ??= this.picture.beside(guest.from, direction));
    if (cell >= 0) guest.state = 4 * cell + direction;
    else {
      this.escaped++; // the odds lead out of the maze only at an exit
      this.admit(guest);
    }
  }

  /** Where each guest is, in cells. */
  get points() {
    return this.guests.map(({ from, state, stride, dx, dy }) => {
      const [start, end] = [this.picture.cells[from], this.picture.cells[state >> 2]];
      const between = (axis) => start[axis] + stride * (end[axis] - start[axis]) + 0.5;
      return { x: between(0) + dx, y: between(1) + dy };
    });
  }
}

export default componentOf(GuestsView);
