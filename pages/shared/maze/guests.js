// A maze under each rule, side by side: guests walking, their heat, or the shortest route.

import { componentOf, element } from "../base.js";
import { MazePicture } from "./drawing.js";
import { CROWD_SIZE, Crowd } from "./crowd.js";

const SPEEDS = [2, 6, 20, 100, 1000, 10000, 100000]; // steps a second; the game's own is near 2
const VIEWS = { guests: "Guests", heat: "Heat", route: "Shortest route" };
const FRAME_MS = 40;

class Panel {
  constructor(picture, data, rule) {
    Object.assign(this, { picture, rule });
    this.crowd = new Crowd(picture, data.shapes, rule.odds, data.starts);
    this.note = element("span", { className: "note" });
    this.layers = [
      element("canvas", { role: "img", ariaLabel: `The maze under ${rule.name}` }),
      element("canvas"),
    ];
    const dot = element("span", { style: `color: ${rule.colour}` }, "● ");
    this.frame = element("div", { className: "frame" }, ...this.layers);
    const caption = element(
      "div",
      { className: "caption" },
      element("b", {}, dot, rule.name),
      this.note,
    );
    this.node = element("div", { className: "panel" }, caption, this.frame);
    this.node.style.flexBasis = `${Math.max(280, Math.min(16 * picture.across, (480 * picture.across) / picture.down))}px`;
  }

  drawMaze(view) {
    const { picture, rule } = this;
    const isStrip = picture.down <= 8; // a long one scrolls rather than shrink out of sight
    const fitted = Math.min(picture.scaleToFit(this.frame.clientWidth, 520), 30);
    this.scale = Math.max(fitted, isStrip ? 5.3 : 0.3);
    const [floor, dots] = this.layers.map((canvas) => picture.prepare(canvas, this.scale));
    this.dots = dots;
    picture.draw(floor, { colour: rule.colour, trapped: rule.trapped, [view]: rule[view] });
    if (view === "guests") this.drawGuests();
    if (view === "heat")
      this.note.textContent = `The busiest cell gets ${rule.hottest} of all steps (exact)`;
    if (view === "route")
      this.note.textContent = rule.route.length
        ? `${rule.route.length.toLocaleString("en")} steps`
        : "There is none";
  }

  drawGuests() {
    if (!this.dots) return;
    this.picture.clear(this.dots);
    this.crowd.draw(this.dots, this.rule.colour, Math.max(0.17, 2.2 / this.scale));
    const [escaped, steps] = [this.crowd.escaped, Math.floor(this.crowd.steps)].map((n) =>
      n.toLocaleString("en"),
    );
    this.note.textContent = `${CROWD_SIZE} inside, ${escaped} escaped in ${steps} steps`;
  }
}

class GuestsView {
  constructor(root, { data }) {
    this.view = data.view;
    this.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.panels = [];
    this.row = element("div", { className: "panels" });
    this.viewButtons = Object.entries(VIEWS).map(([view, label]) =>
      element("button", { value: view, onclick: () => this.change({ view }) }, label),
    );
    this.playButton = element("button", {
      className: "play",
      onclick: () => this.change({ playing: !this.playing }),
    });
    this.speed = element("input", {
      type: "range",
      max: SPEEDS.length - 1,
      value: 1,
      ariaLabel: "Speed",
    });
    this.speed.oninput = () => this.showControls();
    this.speedNote = element("span", { className: "note speed" });
    this.walking = element(
      "div",
      { className: "toolbar walking" },
      this.playButton,
      this.speed,
      this.speedNote,
    );
    root.append(
      this.row,
      element("div", { className: "toolbar" }, ...this.viewButtons, this.walking),
    );
    this.showControls();

    this.observers = [
      new ResizeObserver(() => this.row.clientWidth !== this.drawnWidth && this.drawMazes()),
      new IntersectionObserver((entries) => (this.inSight = entries.at(-1).isIntersecting)),
    ];
    for (const observer of this.observers) observer.observe(this.row);
    this.timer = setInterval(() => this.tick(), FRAME_MS);
  }

  update({ data }) {
    if (data.id === this.id) return;
    this.id = data.id;
    const picture = new MazePicture(data.maze);
    this.panels = data.panels.map((rule) => new Panel(picture, data, rule));
    this.row.replaceChildren(...this.panels.map((panel) => panel.node));
    this.drawMazes();
  }

  remove() {
    clearInterval(this.timer);
    for (const observer of this.observers) observer.disconnect();
  }

  change(settings) {
    Object.assign(this, settings);
    this.showControls();
    this.drawMazes();
  }

  showControls() {
    for (const button of this.viewButtons) button.ariaPressed = button.value === this.view;
    this.walking.hidden = this.view !== "guests";
    this.playButton.textContent = this.playing ? "Pause" : "Play";
    this.speedNote.textContent = `${SPEEDS[this.speed.value].toLocaleString("en")} steps a second`;
  }

  drawMazes() {
    this.drawnWidth = this.row.clientWidth;
    if (this.drawnWidth) for (const panel of this.panels) panel.drawMaze(this.view);
  }

  tick() {
    if (!this.playing || !this.inSight || document.hidden || this.view !== "guests") return;
    for (const panel of this.panels) {
      panel.crowd.advance((SPEEDS[this.speed.value] * FRAME_MS) / 1000);
      panel.drawGuests();
    }
  }
}

export default componentOf(GuestsView);
