// The board in play. A pair goes at once, and comes back if the engine refuses it (actions.py).
//
// A pair names tiles and not cells, so it means what the player saw even if they have slid since.

import { element, isUpright } from "../../shared/base.js";
import { BoardView, Cursor, NO_TILE } from "../../shared/board/board.js";
import { CELL_HEIGHT } from "../../shared/board/tiles.js";
import { STONE, nearestPath } from "../../shared/board/links.js";
import { onKeys } from "../../shared/keys.js";

const LINK_MS = 160; // how long a pair stays, so that its link is seen
const SHAKE_MS = 280;
const MARGIN = 14; // leaves room for nine tiles of 40 pixels on a phone of 390
const THUMB_PIXELS = 40; // on a phone, a board whose tiles would be narrower starts zoomed in
const PHONE_SCALE = 1.1; // makes a tile's face that wide, and not only its cell
const PIXELS_AROUND = 248; // the menu, the title, the controls and the clock
const SHAKE = { rotate: ["0deg", "-9deg", "9deg", "-6deg", "0deg"] };

export class GameBoard {
  /**
   * It tells `listener` of each `onPick(tile)`, each `onPair(tiles)` that may go, and each
   * `onRefusal(reason)`. `shortcuts` has a function for each further key, until `signal` aborts.
   */
  constructor(listener, shortcuts, signal) {
    Object.assign(this, { listener, shortcuts, selected: null });
    this.board = new BoardView({ margin: MARGIN });
    this.cursor = new Cursor(this.board);
    this.voice = element("span", { className: "unseen", ariaLive: "polite" });
    Object.assign(this.board.svg, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The board. Arrow keys move, and Enter picks a tile.",
      // A tile may slide away between press and release, so the press says which was meant.
      onpointerdown: (event) => (this.pressed = event.target.closest(".tile")),
      onclick: (event) => this.onClick(this.pressed ?? event.target.closest(".tile")),
    });
    onKeys(document, (event) => this.onKey(event), signal);
  }

  onClick(node) {
    this.pressed = null;
    this.cursor.show(false);
    if (!node) return;
    this.cursor.cell = Number(node.dataset.cell);
    this.listener.onPick(Number(node.dataset.tile));
  }

  onKey(event) {
    const { board, cursor } = this;
    const shortcut = this.shortcuts[event.key.toLowerCase()];
    const isOnButton = event.composedPath()[0].closest?.("a, button");
    if (cursor.step(event.key)) {
      board.svg.focus({ preventScroll: true });
      this.voice.textContent = cursor.words;
    } else if (["Enter", " "].includes(event.key) && !isOnButton) {
      cursor.show();
      if (!event.repeat) this.listener.onPick(board.layout[cursor.cell]);
    } else if (shortcut) shortcut();
    else return false;
    return true;
  }

  get left() {
    return this.board.layout.filter((tile) => tile !== NO_TILE).length;
  }

  /** The tiles come with `show`, so those that are gone never appear and fade. */
  deal(game) {
    this.board.deal({ ...game.board, kinds: [] });
    this.board.table.zoom(isUpright());
    this.cursor.cell = 0;
    this.select(null);
    this.fit();
  }

  /** The board takes the height that is left. A phone scrolls before its tiles get small. */
  fit() {
    const { board } = this;
    const least = isUpright() ? PHONE_SCALE * (board.rows * CELL_HEIGHT + 2 * MARGIN) : 0;
    if (isUpright()) board.table.smallestEasyCell = THUMB_PIXELS;
    board.table.heightShare = Math.max(innerHeight - PIXELS_AROUND, least) / innerHeight;
    board.fit();
  }

  /** Show the game as it will be once the `waiting` actions are answered, as far as is known. */
  show(game, waiting) {
    const gone = new Set(waiting.flatMap(({ tiles }) => tiles ?? []));
    const layout = game.layout.map((tile) => (gone.has(tile) ? NO_TILE : tile));
    const kinds = game.board.kinds.map((kind) => (kind === STONE && !game.hasStones ? 0 : kind));
    const isLinking = this.board.links.hasChildNodes();
    this.board.paint(kinds, layout);
    this.board.show(layout, isLinking ? LINK_MS : 0);
    this.isSettled = waiting.every(({ type }) =>
      type === "pair" ? !game.slides : type === "clock-started",
    );
    if (!layout.includes(this.selected)) this.select(null);
  }

  select(tile) {
    this.selected = tile;
    this.board.mark("chosen", [tile]);
  }

  pick(tile) {
    const { board, selected } = this;
    if (tile === NO_TILE || !board.layout.includes(tile)) return;
    board.clearOverlay();
    this.select(selected === null ? tile : null);
    if (selected === null || selected === tile) return;
    const tiles = [selected, tile];
    if (board.kinds[selected] !== board.kinds[tile]) return this.refuse(tiles);
    const { path, blockers } = nearestPath(board, board.placeOf(selected), board.placeOf(tile));
    if (blockers.length && this.isSettled) return this.refuse(tiles);
    if (!blockers.length) this.flash(path);
    this.listener.onPair(tiles);
  }

  flash(path) {
    const link = this.board.link(path);
    link.animate({ opacity: [1, 1, 0] }, 3 * LINK_MS).onfinish = () => link.remove();
  }

  refuse([tile, other]) {
    const { kinds, tiles } = this.board;
    for (const each of [tile, other]) tiles.get(each).lastChild.animate(SHAKE, SHAKE_MS);
    const areAlike = kinds[tile] === kinds[other];
    this.listener.onRefusal(
      areAlike ? this.board.showObstruction(tile, other) : "Those tiles are of different kinds.",
    );
  }

  /** Scroll a zoomed board, and then the page, until these tiles show. */
  reveal(tiles) {
    this.board.reveal(tiles);
    for (const tile of tiles)
      this.board.tiles.get(tile).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
