// The board in play. A pair goes at once, and comes back if the engine refuses it (game.py).
//
// A pair names tiles and not cells, so it means what the player saw even if they have slid since.

import { element, isUpright } from "../../shared/base.js";
import { BoardView, Cursor, NO_TILE } from "../../shared/board/board.js";
import { STONE } from "../../shared/board/links.js";
import { CELL_HEIGHT } from "../../shared/board/tiles.js";

const LINK_MS = 160; // how long a pair stays, so that its link is seen
const SHAKE_MS = 280;
const MARGIN = 14; // leaves room for nine tiles of 40 pixels on a phone of 390
const THUMB_PIXELS = 40; // on a phone, a board whose tiles would be narrower starts zoomed in
const PHONE_SCALE = 1.1; // makes a tile's face that wide, and not only its cell
const PIXELS_AROUND = 248; // the menu, the title, the controls and the clock
const SHAKE = { rotate: ["0deg", "-9deg", "9deg", "-6deg", "0deg"] };

export class GameBoard extends BoardView {
  /** It tells `play` of each `onPick(tile)`, `onPair(tiles)` that may go and `onRefusal(reason)`. */
  constructor(play) {
    super({ margin: MARGIN });
    Object.assign(this, { play, selected: null, cursor: new Cursor(this) });
    this.voice = element("span", { className: "unseen", ariaLive: "polite" });
    Object.assign(this.svg, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The board. Arrow keys move, and Enter picks a tile.",
      // A tile may slide away between press and release, so the press says which was meant.
      onpointerdown: (event) => (this.pressed = event.target.closest(".tile")),
      onclick: (event) => this.onClick(this.pressed ?? event.target.closest(".tile")),
    });
  }

  /** The board takes the height that is left. A phone scrolls before its tiles get small. */
  get room() {
    const least = isUpright() ? PHONE_SCALE * (this.rows * CELL_HEIGHT + 2 * MARGIN) : 0;
    return Math.max(innerHeight - PIXELS_AROUND, least, super.room);
  }

  get smallestEasyCell() {
    return isUpright() ? THUMB_PIXELS : super.smallestEasyCell;
  }

  get left() {
    return this.layout.filter((tile) => tile !== NO_TILE).length;
  }

  onClick(node) {
    this.pressed = null;
    this.cursor.show(false);
    if (!node) return;
    this.cursor.cell = Number(node.dataset.cell);
    this.play.onPick(Number(node.dataset.tile));
  }

  /** Returns whether it has used the key. */
  onKey(event) {
    const { cursor } = this;
    const isOnButton = event.composedPath()[0].closest?.("a, button");
    if (cursor.step(event.key)) {
      this.svg.focus({ preventScroll: true });
      this.voice.textContent = cursor.words;
    } else if (["Enter", " "].includes(event.key) && !isOnButton) {
      cursor.show();
      if (!event.repeat) this.play.onPick(this.layout[cursor.cell]);
    } else return false;
    return true;
  }

  /** The tiles come with `follow`, so those that are gone never appear and fade. */
  deal(board) {
    super.deal({ ...board, kinds: [] });
    this.zoom(isUpright());
    this.cursor.cell = 0;
    this.select(null);
  }

  /** Show the game as it will be once the `waiting` actions are answered, as far as is known. */
  follow(game, waiting) {
    const gone = new Set(waiting.flatMap(({ tiles }) => tiles ?? []));
    const layout = game.layout.map((tile) => (gone.has(tile) ? NO_TILE : tile));
    const kinds = game.board.kinds.map((kind) => (kind === STONE && !game.hasStones ? 0 : kind));
    this.paint(kinds, layout, this.links.hasChildNodes() ? LINK_MS : 0);
    this.isSettled = waiting.every(({ type }) =>
      type === "pair" ? !game.slides : type === "clock-started",
    );
    if (!layout.includes(this.selected)) this.select(null);
  }

  select(tile) {
    this.selected = tile;
    this.mark("chosen", [tile]);
    if (tile !== null) this.overlay.replaceChildren();
  }

  pick(tile) {
    const { selected } = this;
    if (tile === NO_TILE || !this.layout.includes(tile)) return;
    this.select(selected === null ? tile : null);
    if (selected === null || selected === tile) return;
    const tiles = [selected, tile];
    if (this.kinds[selected] !== this.kinds[tile]) return this.refuse(tiles);
    const { path, blockers } = this.pathBetween(selected, tile);
    if (blockers.length && this.isSettled) return this.refuse(tiles);
    if (!blockers.length) {
      const link = this.link(path);
      link.animate({ opacity: [1, 1, 0] }, 3 * LINK_MS).onfinish = () => link.remove();
    }
    this.play.onPair(tiles);
  }

  refuse([tile, other]) {
    for (const each of [tile, other]) this.tiles.get(each).lastChild.animate(SHAKE, SHAKE_MS);
    const areAlike = this.kinds[tile] === this.kinds[other];
    this.play.onRefusal(
      areAlike ? this.showObstruction(tile, other) : "Those tiles are of different kinds.",
    );
  }
}
