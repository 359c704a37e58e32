// A board's frames played back: the moves of a solution, or the steps that made it.
//
// A frame is a `Frame` of drawing.py: how the board changes, and what is then shown on it.

import { componentOf, element } from "../base.js";
import { BoardView, NO_TILE, button, layoutOf } from "./board.js";

const STEP_MS = 700;
const SLIDE_MS = 200;
const SPEEDS = [1, 3, 10, 30];
// A `Showing` of drawing.py. The height leaves room for the controls on a laptop's first screen.
const SHOWING = { unit: "Move", start: 0, autoplay: false, zoom: false, height_share: 0.59 };

export class Playback {
  constructor(root, { data }) {
    const { height_share: heightShare, margin, zoom } = { ...SHOWING, ...data };
    this.board = new BoardView({ heightShare, margin });
    this.board.svg.role = "img";
    this.board.zoom(zoom);
    this.speed = SPEEDS[0];
    this.playButton = button("Play", () => (this.timer ? this.pause() : this.play()));
    this.playButton.className = "steady";
    this.backButton = button("Back", () => this.stopAt(this.step - 1));
    this.stepButton = button("Step", () => this.stopAt(this.step + 1));
    this.speedButton = button("Speed 1×", () => this.speedUp());
    this.scrubber = element("input", { type: "range", min: 0 });
    this.scrubber.oninput = () => this.stopAt(this.scrubber.valueAsNumber);
    this.count = element("span", { className: "count" });
    this.caption = element("p", { className: "caption" });
    const buttons = [this.playButton, this.backButton, this.stepButton, this.speedButton];
    const slider = element("span", { className: "slider" }, this.scrubber, this.count);
    this.toolbar = element(
      "div",
      { className: "toolbar" },
      ...buttons,
      this.board.zoomButton,
      slider,
    );
    this.controls = [...buttons, slider];
    const stage = element("div", { className: "stage" }, this.board.frame, this.caption);
    root.append(stage, this.toolbar);
  }

  update({ data }) {
    const shown = JSON.stringify([data.board, data.frames]);
    if (shown === this.shown) return;
    data = { ...SHOWING, ...data };
    Object.assign(this, { data, shown, frames: data.frames, last: data.frames.length - 1 });
    this.board.deal(data.board);
    this.board.svg.ariaLabel = `A board of ${data.board.rows} by ${data.board.cols} cells`;
    Object.assign(this.scrubber, { max: this.last, ariaLabel: `${data.unit}s played` });
    this.caption.hidden = !this.frames.some((frame) => frame.say);
    for (const control of this.controls) control.hidden = this.last === 0;
    this.pause();
    this.goTo(data.start);
    if (data.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.carryOn();
  }

  /** Each tile's kind, and the layout, once the frames up to this one have made their changes. */
  stateAt(step) {
    const first = this.frames.slice(0, step + 1).findLastIndex((frame) => frame.kinds);
    const kinds = [...(this.frames[first]?.kinds ?? this.data.board.kinds)];
    const layout = layoutOf(kinds);
    for (const frame of this.frames.slice(Math.max(first, 0), step + 1)) {
      const { put = [], take = [], slides = [] } = frame;
      const arrivals = slides.map(([from, to]) => [to, layout[from]]);
      for (const cell of [...take, ...slides.map(([from]) => from)]) layout[cell] = NO_TILE;
      for (const [cell, tile] of arrivals) layout[cell] = tile;
      for (const [cell, kind] of put) [kinds[cell], layout[cell]] = [kind, cell];
    }
    return [kinds, layout];
  }

  goTo(step) {
    const { board } = this;
    const frame = this.frames[(this.step = step)];
    board.paint(...this.stateAt(step));
    for (const name of ["chosen", "stuck"])
      board.mark(name, frame[name]?.map((cell) => board.layout[cell]) ?? []);
    if (this.data.board.stuck?.length) board.mark("stuck", this.data.board.stuck);
    board.markCells("cursor", frame.ringed ?? []);
    board.links.replaceChildren();
    if (frame.path) board.link(frame.path, frame.slides?.length ? SLIDE_MS / this.speed : 0);
    if (frame.blocked) board.showObstruction(...frame.chosen);
    const points = frame.path ?? frame.chosen?.map(board.pointOf, board);
    board.fit(points ? board.boxAround(points) : null);
    this.scrubber.value = step;
    this.backButton.disabled = step === 0;
    this.stepButton.disabled = step === this.last;
    this.caption.textContent = frame.say ?? "";
    this.count.textContent = `${this.data.unit} ${step} of ${this.last}`;
  }

  stopAt(step) {
    this.pause();
    this.goTo(step);
  }

  play() {
    this.goTo(this.step === this.last ? 0 : this.step + 1);
    this.carryOn();
  }

  /** Go to the next frame once this one has had its time. */
  carryOn() {
    this.playButton.textContent = "Pause";
    const beats = this.frames[this.step].beats ?? 1;
    if (this.step === this.last) this.pause();
    else this.timer = setTimeout(() => this.play(), (beats * STEP_MS) / this.speed);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.playButton.textContent = "Play";
  }

  speedUp() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.speedButton.textContent = `Speed ${this.speed}×`;
  }

  remove() {
    this.pause();
    this.board.remove();
  }
}

export default componentOf(Playback);
