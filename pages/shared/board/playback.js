// A solution played back. At each step the board shows the link that is about to be made.

import { componentOf, element } from "../base.js";
import { BoardView, NO_TILE, button } from "./board.js";

const STEP_MS = 700;
const SLIDE_MS = 200;
const SPEEDS = [1, 3, 10, 30];

class Playback {
  constructor(root) {
    this.board = new BoardView();
    this.board.svg.role = "img";
    this.speed = SPEEDS[0];
    this.playButton = button("Play", () => (this.timer ? this.pause() : this.play()));
    this.playButton.className = "steady";
    this.backButton = button("Back", () => this.stopAt(this.step - 1));
    this.stepButton = button("Step", () => this.stopAt(this.step + 1));
    this.speedButton = button("Speed 1×", () => this.speedUp());
    this.scrubber = element("input", { type: "range", min: 0, ariaLabel: "Moves played" });
    this.scrubber.oninput = () => this.stopAt(this.scrubber.valueAsNumber);
    this.count = element("span", { className: "count" });
    const buttons = [
      this.playButton,
      this.backButton,
      this.stepButton,
      this.speedButton,
      this.board.zoomButton,
    ];
    root.append(
      element("div", { className: "toolbar" }, ...buttons, this.scrubber, this.count),
      this.board.frame,
    );
  }

  update({ data }) {
    if (data.id === this.id) return;
    Object.assign(this, { id: data.id, steps: data.steps });
    this.board.deal(data.board);
    this.board.svg.ariaLabel = `A board of ${data.board.rows} by ${data.board.cols} cells`;
    this.board.mark("stuck", data.stuck ? this.layoutAt(this.steps.length) : []);
    this.scrubber.max = this.steps.length;
    this.playButton.disabled =
      this.scrubber.disabled =
      this.speedButton.disabled =
        !this.steps.length;
    this.stopAt(0);
  }

  /** Slides come as pairs of cells: from, to. */
  layoutAt(step) {
    const layout = [...this.board.dealt];
    for (const { ends, slides } of this.steps.slice(0, step)) {
      const arrivals = slides.map(([from, to]) => [to, layout[from]]);
      for (const cell of [...ends, ...slides.map(([from]) => from)]) layout[cell] = NO_TILE;
      for (const [cell, tile] of arrivals) layout[cell] = tile;
    }
    return layout;
  }

  goTo(step) {
    this.step = step;
    const [layout, next, last] = [this.layoutAt(step), this.steps[step], this.steps[step - 1]];
    this.board.show(layout);
    this.board.mark("chosen", next?.ends.map((cell) => layout[cell]) ?? []);
    this.board.links.replaceChildren();
    if (next) {
      const link = this.board.link(next.path);
      link.classList.add("next");
      link.style.setProperty("--wait", `${last?.slides.length ? SLIDE_MS / this.speed : 0}ms`);
    }
    this.scrubber.value = step;
    this.backButton.disabled = step === 0;
    this.stepButton.disabled = !next;
    const left = layout.filter((tile) => tile !== NO_TILE).length;
    const state = left ? `${left} tiles left` : "cleared";
    this.count.textContent = `Move ${step} of ${this.steps.length} · ${state}`;
  }

  stopAt(step) {
    this.pause();
    this.goTo(step);
  }

  play() {
    this.playButton.textContent = "Pause";
    this.goTo(this.step === this.steps.length ? 0 : this.step + 1);
    if (this.step === this.steps.length) this.pause();
    else this.timer = setTimeout(() => this.play(), STEP_MS / this.speed);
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
