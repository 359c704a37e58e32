// A maze under each rule, side by side, with the controls of the animation.

import { componentOf, element } from "../base.js";
import { Panel } from "./panel.js";
import { pictureOf } from "./strip.js";

const SPEEDS = [2, 6, 20, 100, 1000, 10000, 100000]; // steps a second; the game's own is near 2
const VIEWS = { guests: "Guests", heat: "Heat", route: "Shortest route" };
const FRAME_MS = 40;
const STALE = '[data-stale="true"]'; // Streamlit's mark on what a run is about to replace
const REST_MS = 400; // a new maze holds still, while the rest of its page is drawn
const HEAD_START = 1000; // steps, so that the first picture already shows where guests gather

class GuestsView {
  constructor(root, { data }) {
    this.view = data.view;
    this.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.panels = [];
    this.row = element("div", { className: "panels" });
    root.append(this.row, this.toolbar());
    this.showControls();
    this.observers = [
      new ResizeObserver(() => this.row.clientWidth !== this.drawnWidth && this.drawMazes()),
      new IntersectionObserver((entries) => (this.inSight = entries.at(-1).isIntersecting)),
    ];
    for (const observer of this.observers) observer.observe(this.row);
    this.timer = setInterval(() => this.tick(), FRAME_MS);
  }

  toolbar() {
    this.viewButtons = Object.entries(VIEWS).map(([view, label]) =>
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

  update({ data }) {
    if (data.id === this.id) return;
    this.id = data.id;
    this.restsUntil = performance.now() + REST_MS;
    const picture = pictureOf(data.maze);
    this.panels = data.panels.map((rule) => new Panel(picture, data, rule));
    for (const panel of this.panels) panel.crowd.advance(HEAD_START);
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
    this.speed.ariaValueText = `${SPEEDS[this.speed.value].toLocaleString("en")} steps a second`;
    this.speedNote.textContent = this.speed.ariaValueText;
  }

  drawMazes() {
    this.drawnWidth = this.row.clientWidth;
    const width = this.panels[0]?.frame.clientWidth;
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

export default componentOf(GuestsView);
