// The maze editor. It shows the server's maze with a guess at each *pending* click on top.

import { componentOf, element } from "../../shared/base.js";
import { MazePicture } from "../../shared/maze/drawing.js";
import { TOOLS, sideOutline } from "./tools.js";

const TALLEST = 480;
const [SMALLEST_CELL, LARGEST_CELL] = [4, 56]; // in CSS pixels
const MARK_COLOUR = "#1F2A24";

/** The frame is one tile wider than the tiles, so it stays still when a gate moves. */
function pictureOf(maze) {
  const picture = new MazePicture(
    { ...maze, entrance: null, exits: [] },
    { margin: 2, upright: true },
  );
  return Object.assign(picture, { maze, gates: [maze.entrance, ...maze.exits].filter(Boolean) });
}

class EditorView {
  constructor(root) {
    Object.assign(this, {
      name: String(Math.random()),
      pending: [],
      sent: 0,
      tool: "hedge",
      zoom: 1,
    });
    const button = (label, onclick, more = {}) => element("button", { onclick, ...more }, label);
    this.toolButtons = Object.entries(TOOLS).map(([tool, { label }]) =>
      button(label, () => this.choose(tool), { value: tool }),
    );
    this.undo = button("Undo", () => this.send("undo"), { title: "Ctrl+Z" });
    this.redo = button("Redo", () => this.send("redo"), { title: "Ctrl+Shift+Z" });
    this.zoomOut = button("−", () => this.zoomBy(1 / 1.5), { ariaLabel: "Zoom out" });
    this.zoomIn = button("+", () => this.zoomBy(1.5), { ariaLabel: "Zoom in" });
    this.floor = element("canvas", { role: "img", ariaLabel: "The maze to edit" });
    this.cursor = element("canvas", {
      tabIndex: -1,
      onclick: (event) => this.send(this.tool, this.aim(event)),
      onpointermove: (event) => this.drawCursor(event.pointerType === "mouse" && this.aim(event)),
      onpointerleave: () => this.drawCursor(),
    });
    this.frame = element("div", { className: "frame" }, this.floor, this.cursor);
    this.hint = element("div", { className: "hint", role: "status" });
    const group = (...buttons) => element("div", { className: "group" }, ...buttons);
    const groups = [
      group(...this.toolButtons),
      group(this.undo, this.redo, this.zoomOut, this.zoomIn),
    ];
    root.append(element("div", { className: "toolbar" }, ...groups), this.frame, this.hint);
    root.onkeydown = (event) => this.press(event);

    this.redraw = () => this.draw();
    window.addEventListener("mazeoverlay", this.redraw);
    this.observer = new ResizeObserver(
      () => this.frame.offsetWidth !== this.drawnWidth && this.draw(),
    );
    this.observer.observe(this.frame);
  }

  update({ data, setStateValue }) {
    if (data.opened !== this.data?.opened) this.zoom = 1;
    Object.assign(this, { data, setStateValue });
    const [name, seen] = data.seen;
    if (name === this.name) this.pending.splice(0, this.pending.length - (this.sent - seen));
    this.picture = pictureOf(data.maze);
    for (const click of this.pending) this.guess(click);
    this.refusal = this.pending.length ? "" : data.refusal;
    this.draw();
  }

  remove() {
    window.removeEventListener("mazeoverlay", this.redraw);
    this.observer.disconnect();
  }

  aim(event) {
    return TOOLS[this.tool].aim(this.picture, this.picture.pointAt(this.cursor, event));
  }

  /** Each message holds all pending clicks, since Streamlit may keep only the latest message. */
  send(tool, place = [0, 0, 0]) {
    this.pending.push([tool, ...place]);
    this.sent++;
    this.refusal = "";
    this.guess(this.pending.at(-1));
    this.draw();
    this.setStateValue("clicks", {
      editor: this.name,
      first: this.sent - this.pending.length,
      list: this.pending,
    });
  }

  guess([tool, ...place]) {
    const maze = structuredClone(this.picture.maze);
    TOOLS[tool]?.guess(this.picture, maze, place);
    this.picture = pictureOf(maze);
  }

  press(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    this.send(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  choose(tool) {
    Object.assign(this, { tool, refusal: "" });
    this.showControls();
  }

  zoomBy(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const before = this.scale;
    this.zoom = Math.max(1, this.zoom * factor);
    this.draw();
    const middle = (scroll, size) => ((scroll + size / 2) * this.scale) / before - size / 2;
    this.frame.scrollTo(middle(scrollLeft, clientWidth), middle(scrollTop, clientHeight));
  }

  showControls() {
    for (const button of this.toolButtons) button.ariaPressed = button.value === this.tool;
    this.undo.disabled = !this.data.canUndo && !this.pending.length;
    this.redo.disabled = !this.data.canRedo && !this.pending.length;
    this.zoomOut.disabled = this.zoom < 1.01;
    this.zoomIn.disabled = this.scale >= LARGEST_CELL;
    this.hint.textContent = this.refusal || TOOLS[this.tool].hint;
    this.hint.classList.toggle("refusal", Boolean(this.refusal));
    this.frame.ariaBusy = this.pending.length > 0;
  }

  draw() {
    const { picture } = this;
    this.drawnWidth = this.frame.offsetWidth;
    if (!picture || !this.drawnWidth) return;
    const fitted = Math.max(picture.scaleToFit(this.drawnWidth, TALLEST), SMALLEST_CELL);
    this.scale = Math.min(fitted * this.zoom, LARGEST_CELL);
    const floor = picture.prepare(this.floor, this.scale);
    this.pointer = picture.prepare(this.cursor, this.scale);

    // Until the new heat comes, the old is a better guess than none, as long as the tiles match.
    const overlay = window.mazeOverlay;
    const isFresh = overlay?.id === this.data.id && !this.pending.length;
    const tiles = picture.maze.tiles.join();
    if (isFresh) this.known = { tiles, colour: overlay.colour, heat: overlay.heat };
    picture.draw(floor, isFresh ? overlay : this.known?.tiles === tiles ? this.known : {});
    if (isFresh) overlay.marks.forEach((side, index) => this.drawMark(floor, side, index + 1));
    this.showControls();
  }

  drawMark(context, side, number) {
    const [x, y, width, height] = sideOutline(side);
    const radius = Math.max(0.36, 7 / this.scale);
    context.save();
    context.translate(x + width / 2, y + height / 2);
    context.scale(radius / 10, -radius / 10);
    Object.assign(context, { fillStyle: MARK_COLOUR, strokeStyle: "white", lineWidth: 1.5 });
    context.beginPath();
    context.arc(0, 0, 10, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    Object.assign(context, {
      fillStyle: "white",
      font: "700 14px sans-serif",
      textAlign: "center",
    });
    context.fillText(number, 0, 5);
    context.restore();
  }

  drawCursor(place) {
    if (!this.pointer) return;
    this.picture.clear(this.pointer);
    if (!place) return;
    Object.assign(this.pointer, {
      fillStyle: "#F0E44299",
      strokeStyle: MARK_COLOUR,
      lineWidth: 0.05,
    });
    this.pointer.fillRect(...TOOLS[this.tool].outline(place));
    this.pointer.strokeRect(...TOOLS[this.tool].outline(place));
  }
}

export default componentOf(EditorView);
