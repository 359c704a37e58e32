// A maze under one rule: its guests walking, where they spend their steps, or the shortest route.

import { element } from "../base.js";
import { CROWD_SIZE, Crowd } from "./crowd.js";

// In CSS pixels.
const [MOST_HEIGHT, MOST_CELL] = [520, 30];
const LEAST_GUEST_RADIUS = 2.2;

const count = (number) => Math.floor(number).toLocaleString("en");

export class Panel {
  /** `data` is that of `show_guests`, and `rule` is one of its panels. */
  constructor(picture, data, rule) {
    Object.assign(this, { picture, rule });
    this.crowd = new Crowd(picture, data.shapes, rule.odds, data.starts);
    this.note = element("span", { className: "note" });
    this.layers = [
      element("canvas", { role: "img", ariaLabel: `The maze under ${rule.name}` }),
      element("canvas"),
    ];
    this.frame = element("div", { className: "frame" }, ...this.layers);
    this.overview = element("canvas", { className: "overview", height: 16, hidden: true });
    this.frame.onscroll = () => this.drawOverview();
    this.overview.onpointerdown = this.overview.onpointermove = (event) => this.scrollTo(event);
    const dot = element("span", { style: `color: ${rule.colour}` }, "● ");
    const name = element("b", {}, dot, rule.name);
    const caption = element("div", { className: "caption" }, name, this.note, this.overview);
    this.node = element("div", { className: "panel" }, caption, this.frame);
  }

  /** Draw the maze for `view`, in a frame this many pixels wide. */
  drawMaze(view, width) {
    const { picture, rule } = this;
    this.view = view;
    this.width = width;
    this.scale = Math.min(picture.scaleToFit(width, MOST_HEIGHT), MOST_CELL);
    const [floor, dots] = this.layers.map((canvas) => picture.prepare(canvas, this.scale));
    this.dots = dots;
    this.overview.hidden = picture.across * this.scale < width + 1;
    const { colour, trapped, unreached } = rule;
    picture.draw(floor, { colour, trapped, unreached, [view]: rule[view] });
    if (view === "guests") return this.drawGuests();
    this.drawOverview();
    const route = rule.route.length ? `${count(rule.route.length)} steps` : "There is none";
    this.note.textContent =
      view === "heat" ? `The busiest cell gets ${rule.hottest} of all steps` : route;
  }

  drawGuests() {
    if (!this.dots) return;
    const { escaped, steps } = this.crowd;
    this.picture.clear(this.dots);
    const radius = Math.max(this.dots.canvas.height / this.picture.down / 6, LEAST_GUEST_RADIUS);
    this.crowd.draw(this.dots, this.rule.colour, radius);
    this.drawOverview();
    this.note.textContent = `${CROWD_SIZE} inside, ${count(escaped)} out in ${count(steps)} steps`;
  }

  /** For a maze that scrolls: its whole length, with the part in sight and the guests. */
  drawOverview() {
    if (this.overview.hidden) return;
    const { picture, overview } = this;
    const context = overview.getContext("2d");
    const length = picture.across * this.scale;
    context.clearRect(0, 0, overview.width, overview.height);
    context.fillStyle = "#8884";
    const [left, width] = [this.frame.scrollLeft, this.width].map((x) => x / length);
    context.fillRect(left * overview.width, 0, width * overview.width, overview.height);
    context.fillStyle = this.rule.colour;
    for (const { from } of this.view === "guests" ? this.crowd.guests : []) {
      const along = picture.turned
        ? picture.y[from] - picture.bottom
        : picture.x[from] - picture.left;
      context.fillRect((along / picture.across) * overview.width, 3, 3, overview.height - 6);
    }
  }

  scrollTo({ buttons, offsetX }) {
    if (!buttons) return;
    const share = offsetX / this.overview.clientWidth;
    this.frame.scrollLeft = share * this.frame.scrollWidth - this.width / 2;
  }
}
