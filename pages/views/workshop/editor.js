// The maze editor. It shows the server's maze, with the edits that are still unanswered on top.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { onUndoKeys } from "../../shared/keys.js";
import { INK, MazePicture } from "../../shared/maze/drawing.js";
import { Sketch } from "./sketch.js";
import { followPointer, TOOLS } from "./tools.js";
import { Viewport } from "./viewport.js";

const HIGHLIGHT = "#F0E44266";
const ZOOM_STEP = 1.5;

/** The latest heat and its marks. They take time to compute, so they come apart from the maze. */
let overlay;
const overlayChanges = new EventTarget();

class Editor {
  constructor(root, { signal }) {
    this.queue = queueOf("workshop");
    this.tool = "hedge";
    this.view = new Viewport(() => this.draw());
    this.hint = element("div", { className: "hint", role: "status" });
    root.append(this.toolbar(), this.view.frame, this.hint);

    followPointer(this.view.canvas, {
      pointAt: (event) => this.view.pointAt(event),
      onHover: (point) => this.hover(point),
      onDrag: (trail) => this.preview(this.actionOf(trail), this.tool === "hedge"),
      onEnd: (trail) => (trail ? this.send(this.actionOf(trail)) : this.preview()),
    });
    overlayChanges.addEventListener("change", () => this.draw(), { signal });
    onUndoKeys((type) => this.send({ type }), signal);
  }

  toolbar() {
    const button = (label, onclick, more) => element("button", { onclick, ...more }, label);
    const group = (...buttons) => element("div", { className: "group" }, ...buttons);
    this.toolButtons = Object.entries(TOOLS).map(([tool, { label }]) =>
      button(label, () => this.choose(tool), { value: tool }),
    );
    this.undo = button("Undo", () => this.send({ type: "undo" }), { title: "Ctrl+Z" });
    this.redo = button("Redo", () => this.send({ type: "redo" }), { title: "Ctrl+Shift+Z" });
    this.zoomOut = button("−", () => this.zoomBy(1 / ZOOM_STEP), { ariaLabel: "Zoom out" });
    this.zoomIn = button("+", () => this.zoomBy(ZOOM_STEP), { ariaLabel: "Zoom in" });
    const others = group(this.undo, this.redo, this.zoomOut, this.zoomIn);
    return element("div", { className: "toolbar" }, group(...this.toolButtons), others);
  }

  update({ data }) {
    const isAnother = data.project !== this.data?.project || data.ride !== this.data?.ride;
    this.data = data;
    this.refusal = this.unanswered.length ? "" : data.refusal;
    this.sketch = new Sketch(data.maze);
    for (const action of this.unanswered) this.sketch.apply(action, data.mostTiles);
    if (isAnother) this.view.open(this.sketch.data);
    else if (!this.isInUse) this.view.fit(this.sketch.data);
    this.draw();
  }

  get unanswered() {
    const { answered, project, ride } = this.data;
    return this.queue.after(answered).filter((it) => it.project === project && it.ride === ride);
  }

  actionOf(trail) {
    this.isInUse = true; // so the picture holds still, until the mouse leaves or a button is pressed
    return TOOLS[this.tool].action(this.sketch, trail);
  }

  send(action) {
    this.queue.push({ ...action, project: this.data.project, ride: this.data.ride });
    this.refusal = "";
    this.sketch.apply(action, this.data.mostTiles);
    this.preview();
  }

  /** Outline what an action would change. If `isDone`, paint it as done too. */
  preview(aimed, isDone = false) {
    Object.assign(this, { aimed, isDone });
    this.draw();
  }

  hover(point) {
    const aimed = point && this.actionOf([point]);
    if (!point) this.refit();
    if (!point || JSON.stringify(aimed) !== JSON.stringify(this.aimed)) this.preview(aimed);
  }

  choose(tool) {
    Object.assign(this, { tool, refusal: "" });
    this.refit();
    this.preview();
  }

  refit() {
    this.isInUse = false;
    this.view.fit(this.sketch.data);
  }

  zoomBy(factor) {
    this.refit();
    this.view.zoomBy(factor);
    this.draw();
  }

  draw() {
    const context = this.data && this.view.prepare();
    if (!context) return;
    const shown = new Sketch(this.sketch.data);
    if (this.isDone) shown.apply(this.aimed);
    const maze = shown.data;
    const isAsSolved = !this.unanswered.length && !this.isDone && overlay?.id === this.data.id;
    // Until the new heat comes, the old is a better guess than none, as long as the cells match.
    const places = maze.cells.map(([x, y]) => [x, y]).join();
    if (isAsSolved) this.lastHeat = { places, colour: overlay.colour, heat: overlay.heat };
    const guess = this.lastHeat?.places === places ? this.lastHeat : {};
    new MazePicture(maze).draw(context, isAsSolved ? overlay : guess);
    Object.assign(context, { fillStyle: HIGHLIGHT, strokeStyle: INK, lineWidth: 0.05 });
    for (const box of this.aimed ? TOOLS[this.tool].outline(this.aimed) : []) {
      context.fillRect(...box);
      context.strokeRect(...box);
    }
    this.showControls();
  }

  showControls() {
    const isWaiting = this.unanswered.length > 0;
    for (const button of this.toolButtons) button.ariaPressed = button.value === this.tool;
    this.undo.disabled = !this.data.canUndo && !isWaiting;
    this.redo.disabled = !this.data.canRedo && !isWaiting;
    // With the tile tool, zooming out also makes room round the tiles that were added.
    this.zoomOut.disabled = !this.view.isZoomed && this.tool !== "tile";
    this.zoomIn.disabled = !this.view.canZoomIn;
    this.hint.textContent = this.refusal || TOOLS[this.tool].hint;
    this.hint.classList.toggle("refusal", Boolean(this.refusal));
    this.view.frame.ariaBusy = isWaiting;
  }
}

/** A second component, which shows nothing. The editor may load before or after it. */
function takeOverlay({ data }) {
  overlay = data;
  overlayChanges.dispatchEvent(new Event("change"));
}

export default (component) => (component.data.heat ? takeOverlay : componentOf(Editor))(component);
