// The game. The browser shows a pick at once, and the engine judges it (see table.py).
//
// Everything that the player does is a numbered action. All the actions not yet answered are sent
// each time, so none is lost however fast they come. A pick names a tile and not a cell, so it
// means what the player saw even if the engine has shifted the board since.

import { componentOf, element } from "../../shared/base.js";
import { BoardView, button } from "../../shared/board/board.js";
import { Clock, keep, kept } from "./keeping.js";
import { Picker } from "./picker.js";

const LINK_MS = 160;
const LIGHTS = {
  solvable: "Can be won",
  unsolvable: "Can’t be won without a rearrangement",
  unknown: "Too hard to tell",
};

class Play {
  constructor(root) {
    Object.assign(this, { root, sender: Math.random(), sent: 0, shown: 0, waiting: [] });
    this.light = Boolean(kept()?.light);
    this.board = new BoardView();
    this.clock = new Clock();
    this.picker = new Picker(this.board, (tile) => this.pick(tile), {
      h: () => this.buttons.hint.click(),
      z: () => this.buttons.undo.click(),
      y: () => this.buttons.redo.click(),
      escape: () => this.selected() === null || this.pick(this.selected()),
    });
    this.build();
    this.onHide = () => this.keep();
    document.addEventListener("visibilitychange", this.onHide);
  }

  build() {
    const command = (label, type, title) => button(label, () => this.act({ type }), title);
    this.buttons = {
      hint: command("Hint", "hint", "Show a good move (H)"),
      undo: command("Undo", "undo", "Take back a move (Z)"),
      redo: command("Redo", "redo", "Make that move again (Y)"),
      restart: button("Restart", () => this.restart(), "Back to the first move"),
      light: button("Can I still win?", () => this.toggleLight(), "Keep checking after each move"),
      back: command("Back to the last winnable position", "back"),
      next: command("Next board", "next"),
    };
    const { hint, undo, redo, restart, light, back, next } = this.buttons;
    this.lamp = element("span", { className: "lamp" });
    this.left = element("span", { className: "count left" });
    this.message = element("p", { className: "message", role: "status" });
    this.summary = element("p");
    this.win = element(
      "div",
      { className: "win", hidden: true },
      element("h2", {}, "You cleared the board!"),
      this.summary,
      next,
    );
    const score = element("span", { className: "score" }, this.left, this.clock.node);
    this.root.className = "game";
    this.root.append(
      element(
        "div",
        { className: "toolbar commands" },
        hint,
        undo,
        redo,
        restart,
        this.board.zoomButton,
      ),
      score,
      element("div", { className: "table" }, this.board.frame, this.win),
      this.message,
      element("div", { className: "toolbar light" }, light, this.lamp, back),
      this.picker.voice,
    );
  }

  update({ data, setStateValue }) {
    const isNew = data.id !== this.data?.id;
    Object.assign(this, { data, setStateValue });
    const answered = data.sender === this.sender ? data.answered : 0;
    this.waiting = this.waiting.filter(
      (action) => action.table === data.id && action.number > answered,
    );
    if (isNew) this.deal();
    this.board.show(data.layout, this.showOutcomes(answered) ? LINK_MS : 0);
    this.showState();
    this.showPicks();
    this.keep();
  }

  deal() {
    const { id, board, seconds } = this.data;
    const game = kept();
    this.board.deal(board);
    this.picker.reset();
    this.clock.set(game?.id === id ? game.seconds : seconds);
    this.clock.running = false;
    if (this.light) this.act({ type: "light" });
  }

  act(action) {
    this.waiting.push({ ...action, number: ++this.sent, table: this.data.id });
    const { sender, waiting, light, clock } = this;
    this.setStateValue("input", { sender, actions: [...waiting], light, seconds: clock.seconds });
    this.showPicks();
  }

  pick(tile) {
    this.clock.running = true;
    this.act({ type: "pick", tile });
  }

  restart() {
    this.clock.set(0);
    this.clock.running = false;
    this.act({ type: "restart" });
  }

  toggleLight() {
    this.light = !this.light;
    this.act({ type: "light" });
  }

  /** The picks that await an answer, after the tile that the engine holds selected. */
  picks() {
    const waiting = this.waiting.filter(({ type }) => type === "pick").map(({ tile }) => tile);
    return this.data.selected === null ? waiting : [this.data.selected, ...waiting];
  }

  selected() {
    const picks = this.picks();
    return picks.length % 2 ? picks.at(-1) : null;
  }

  /** A tile picked twice running is put down again. */
  showPicks() {
    this.board.mark(
      "chosen",
      this.picks().filter((tile, at, picks) => tile !== picks[at ^ 1]),
    );
    this.root.dataset.waiting = this.waiting.length;
  }

  /** Draw the new links and shake the refused pairs. Says whether there was a link. */
  showOutcomes(answered) {
    const outcomes = this.data.outcomes.filter(
      ({ number }) => number > this.shown && number <= answered,
    );
    this.shown = Math.max(this.shown, answered);
    for (const { tiles, path } of outcomes) {
      if (path) {
        const link = this.board.link(path);
        link.animate({ opacity: [1, 1, 0] }, 3 * LINK_MS).onfinish = () => link.remove();
      } else {
        for (const tile of tiles)
          this.board.tiles
            .get(tile)
            .lastChild.animate({ rotate: ["0deg", "-9deg", "9deg", "-6deg", "0deg"] }, 280);
      }
    }
    return outcomes.some(({ path }) => path);
  }

  showState() {
    const { played, undone, left, rearrangements, hinted, message, verdict } = this.data;
    const { hint, undo, redo, restart, light, back } = this.buttons;
    const won = left === 0;
    this.board.mark("hinted", hinted);
    this.message.textContent = message;
    this.left.textContent = `${left} tiles left`;
    hint.disabled = won;
    undo.disabled = restart.disabled = played === 0;
    redo.disabled = undone === 0;
    light.ariaPressed = String(this.light);
    this.lamp.hidden = !this.light || !verdict || won;
    this.lamp.dataset.verdict = verdict;
    this.lamp.textContent = LIGHTS[verdict] ?? "";
    back.hidden = this.lamp.hidden || verdict === "solvable" || played === 0;
    this.clock.running = !won && (this.clock.running || played > 0);
    this.win.hidden = !won;
    const help = `${rearrangements || "no"} rearrangement${rearrangements > 1 ? "s" : ""}`;
    const pairs = `${played} pair${played === 1 ? "" : "s"}`;
    this.summary.textContent = `${pairs} in ${this.clock.node.textContent}, with ${help}.`;
  }

  keep() {
    const { id, saved, aside } = this.data;
    keep({ id, saved, aside, seconds: this.clock.seconds, light: this.light });
  }

  remove() {
    this.keep();
    document.removeEventListener("visibilitychange", this.onHide);
    this.clock.remove();
    this.board.remove();
  }
}

export default componentOf(Play);
