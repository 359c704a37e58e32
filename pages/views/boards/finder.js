// A link being found: the cells that a tile reaches with no, one and two corners, wave by wave.
//
// Each move of the solution shows the search for its own link, and the user can pick any tile.

import { componentOf, element } from "../../shared/base.js";
import { NO_TILE, counted } from "../../shared/board/board.js";
import { drawing } from "../../shared/board/tiles.js";
import { reach } from "../../shared/board/links.js";
import { Playback } from "../../shared/board/playback.js";

const WAVES = ["no corner", "one corner", "two corners"];
const COLOURS = ["#fff", "#8fdcff", "#c79bf2"]; // only a help, since each cell has its number too
const WAVE_MS = 450;

class Finder extends Playback {
  constructor(root, component) {
    super(root, component);
    const keys = WAVES.map((name, corners) =>
      element(
        "span",
        {},
        element("b", { style: `background: ${COLOURS[corners]}` }, corners),
        name,
      ),
    );
    this.caption.before(element("p", { className: "legend" }, ...keys));
    this.board.svg.onclick = (event) => this.click(this.board.layout[this.board.cellAt(event)]);
  }

  goTo(step) {
    super.goTo(step);
    const tiles = this.board.layout;
    const [one, other] = this.frames[step].chosen?.map((cell) => tiles[cell]) ?? [];
    this.search(one ?? tiles.find((tile) => tile !== NO_TILE), other);
  }

  click(tile = NO_TILE) {
    if (tile === NO_TILE) return;
    this.pause();
    this.board.fit(null);
    if (!this.twins.includes(tile)) return this.search(tile);
    this.board.links.replaceChildren();
    this.caption.textContent = this.board.showObstruction(this.picked, tile) ?? this.join(tile, 0);
  }

  /** Show what `tile` reaches, and then its link to `partner` or to any twin within reach. */
  search(tile, partner) {
    const { board } = this;
    const present = board.layout.filter((each) => each !== NO_TILE);
    for (const layer of [board.ground, board.overlay, board.links]) layer.replaceChildren();
    this.twins = [];
    if (tile === undefined) return;
    const waves = reach(board, board.placeOf(tile));
    const reached = new Set(waves.flat().map(({ point }) => board.layout[board.cellOf(point)]));
    this.picked = tile;
    this.twins = present.filter((each) => each !== tile && board.kinds[each] === board.kinds[tile]);
    const blocked = this.twins.filter((twin) => !reached.has(twin));
    const linked = this.twins.filter((twin) => reached.has(twin));
    const isIdle = (each) => !reached.has(each) && board.kinds[each] !== board.kinds[tile];
    board.mark("chosen", [tile, ...linked]);
    board.markCells("cursor", [board.layout.indexOf(tile)]);
    board.mark("stuck", blocked);
    board.mark("faded", present.filter(isIdle));
    waves.forEach((wave, corners) => board.ground.prepend(this.waveOf(wave, corners)));
    const found = linked.length
      ? this.join(partner ?? linked[0], WAVE_MS / this.speed)
      : `This ${board.labels[tile]} reaches none of its ${counted(blocked.length, "twin")}.`;
    const next = blocked.length
      ? "Pick any tile, or a red twin to see what blocks it."
      : "Pick any tile.";
    this.caption.textContent = `${found} ${next}`;
  }

  /** Draw the picked tile's link to a twin, once the waves have got there, and say so. */
  join(twin, waveMs) {
    const { board, picked } = this;
    const { path } = board.pathBetween(picked, twin);
    board.link(path, (path.length - 1) * waveMs);
    return `This ${board.labels[picked]} reaches a twin with ${WAVES[path.length - 2]}.`;
  }

  /** The rays of a wave, and on each empty cell a disc with its number of corners. */
  waveOf(wave, corners) {
    const { board } = this;
    const rays = wave.map(({ point, from }) => `M${board.centre(from)}L${board.centre(point)}`);
    const discs = wave
      .filter(({ point }) => !board.kindAt(point))
      .map(({ point }) => board.centre(point))
      .flatMap(([x, y]) => [
        drawing("circle", { cx: x, cy: y, r: 9.5 }),
        drawing("text", { x, y }, corners),
      ]);
    const [fill, style] = [COLOURS[corners], `--wait: ${(corners * WAVE_MS) / this.speed}ms`];
    const lines = drawing("path", { d: rays.join(""), stroke: fill, "stroke-width": 2.5 });
    return drawing("g", { class: "wave", fill, style }, lines, ...discs);
  }
}

export default componentOf(Finder);
