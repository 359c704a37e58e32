// The game. What the player does goes to the server as actions (actions.py), and is painted at once.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element, isUpright } from "../../shared/base.js";
import { isConnected, onConnection } from "../../shared/connection.js";
import { browserStore, tabStore } from "../../shared/store.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { Cover } from "./cover.js";
import { messageFor } from "./message.js";
import { OtherTabs } from "./other-tabs.js";
import { Picker } from "./picker.js";
import { levelsDialog } from "./dialogs/levels.js";
import { moreDialog } from "./dialogs/more.js";
import { nextGameDialog } from "./dialogs/next-game.js";
import { Dialog } from "./dialogs/dialog.js";
import { playSound } from "./sounds.js";
import { GameBoard } from "./game-board.js";

const PAUSED_KEY = "deadends/1/play:paused";
const FIRST_RELEASE_KEY = "deadends-game";
const PATIENCE_SECONDS = 10; // a network can fail with no sign but a move that gets no answer
const CHANGE_THE_GAME = ["deal", "daily", "level", "resume", "restart"];

class Play {
  constructor(root) {
    this.queue = queueOf("play");
    this.listening = new AbortController();
    const { signal } = this.listening;
    this.commands = {
      levels: () => this.open(levelsDialog),
      daily: () => this.start("daily", { day: today() }),
      newGame: () => this.open(nextGameDialog),
      hint: () => this.act("hint"),
      undo: () => this.act("undo"),
      redo: () => this.act("redo"),
      restart: () => this.act("restart"),
      pause: () => this.pause(!this.paused),
      more: () => this.open(moreDialog),
    };
    const { hint, undo, redo, pause } = this.commands;
    const keys = { h: hint, z: undo, y: redo, p: pause, escape: () => this.gameBoard.select(null) };
    this.gameBoard = new GameBoard(this);
    this.picker = new Picker(this.gameBoard.board, (tile) => this.pick(tile), keys, signal);
    this.controls = new Controls(this.commands, this.gameBoard.board);
    this.clock = new Clock(() => this.onSecond());
    this.cover = new Cover(this);
    this.dialog = new Dialog(() => this.draw());
    this.otherTabs = new OtherTabs(this.queue, (name) => this.onOtherTab(name), signal);

    const stopListening = onConnection(() => this.draw());
    signal.addEventListener("abort", stopListening);
    document.addEventListener("visibilitychange", () => this.draw(), { signal });
    window.addEventListener("resize", () => this.gameBoard.fit(), { signal });
    const felt = element("div", { className: "felt" }, this.gameBoard.board.frame, this.cover.node);
    root.className = "game";
    root.append(this.controls.node, felt, this.dialog.node, this.picker.voice);
  }

  update({ data }) {
    const before = this.data;
    this.data = data;
    const isNew = data.game.id !== before?.game.id;
    if (isNew) this.deal();
    this.clock.follow(data.game);
    this.draw();
    if (!isNew && data.answered !== before.answered) this.onAnswer(before);
    // By the time that this runs, the queue has stored the entries that came with the data.
    if (!before) setTimeout(() => this.onArrival());
  }

  /** Another game has come into play. */
  deal() {
    const { game, nextGame } = this.data;
    Object.assign(this, { nextGame: { ...nextGame }, hasPicked: false, refusal: null });
    this.paused = tabStore.get(PAUSED_KEY) === game.id && "paused";
    this.picker.cell = 0;
    this.gameBoard.deal(game);
  }

  /** The actions that the server has yet to answer. */
  get waiting() {
    return this.queue.after(this.data.answered);
  }

  /** With the changes that the server has yet to answer. */
  get options() {
    return Object.assign({}, this.data.options, ...this.waiting.map(({ options }) => options));
  }

  /** A win keeps the time of its last move. */
  get seconds() {
    return this.data.win ? this.data.game.seconds : this.clock.seconds;
  }

  /** Which cover (cover.js) should hide the board, if any. The clock stands still behind each. */
  get coverName() {
    const { game, win, isOpeningFile } = this.data;
    if (!isConnected() && !win) return "offline";
    if (this.waiting.some(({ type }) => CHANGE_THE_GAME.includes(type))) return "dealing";
    if (win) return "win";
    if (this.seconds - this.waiting[0]?.seconds >= PATIENCE_SECONDS) return "stalled";
    if (game.timed && this.seconds >= game.limits[2]) return "lost";
    return this.paused || (this.dialog.isOpen || isOpeningFile ? "blank" : null);
  }

  draw() {
    const { data, gameBoard, coverName } = this;
    gameBoard.show(data.game, this.waiting);
    gameBoard.board.mark("hinted", data.remarks.hinted);
    const hasBegun = data.game.timed || this.hasPicked || this.seconds > 0 || data.game.played > 0;
    this.clock.run(hasBegun && !coverName && !document.hidden && gameBoard.left > 0);
    this.cover.show(coverName);
    const isOver = coverName === "win" || coverName === "lost";
    this.controls.show(data, { left: gameBoard.left, isPaused: Boolean(this.paused), isOver });
    this.controls.showTime(data.game, this.seconds);
    this.controls.say(...messageFor(this));
  }

  push(type, details) {
    this.otherTabs.catchUp();
    this.queue.push({ type, ...details, upright: isUpright() });
    this.draw();
  }

  /** An action on the game in play. */
  act(type, details) {
    this.hasPicked ||= type === "hint";
    this.refusal = null;
    this.gameBoard.select(null);
    this.gameBoard.board.clearOverlay();
    this.pause(false);
    this.push(type, { ...details, game: this.data.game.id, seconds: this.seconds });
  }

  /** An action that puts another game in play. */
  start(type, details) {
    this.dialog.close();
    this.push(type, structuredClone(details));
  }

  open(dialog) {
    this.otherTabs.catchUp();
    this.dialog.open(dialog(this));
  }

  pause(isOn) {
    this.paused = isOn && "paused";
    tabStore.set(PAUSED_KEY, isOn ? this.data.game.id : null);
    this.otherTabs.catchUp();
    this.draw();
  }

  pick(tile) {
    if (this.coverName) return this.cover.accept();
    Object.assign(this, { hasPicked: true, refusal: null });
    if (this.gameBoard.selected === null) this.sound("pick");
    this.gameBoard.pick(tile);
    this.draw();
  }

  sound(name) {
    if (this.options.sound) playSound(name);
  }

  onPair(tiles) {
    this.sound("pair");
    this.act("pair", { tiles });
  }

  onRefusal(reason) {
    this.sound("refused");
    this.refusal = reason;
    this.draw();
  }

  onSecond() {
    this.draw();
    if (this.coverName !== "lost") return;
    this.sound("lost");
    this.act("time-up");
  }

  onAnswer(before) {
    const { game, win, remarks } = this.data;
    if (remarks.refused.length && !this.waiting.length) this.gameBoard.refuse(remarks.refused);
    this.gameBoard.reveal(remarks.hinted);
    if (win && !before.win) this.sound("win");
    if (game.isRearranged && !before.game.isRearranged) this.sound("rearranged");
  }

  onOtherTab(entry) {
    if (entry !== `game/${this.data.game.id}`) return;
    this.paused = "elsewhere";
    this.draw();
  }

  /** The first release's key goes once its games are kept anew, or a discarded one would return. */
  onArrival() {
    this.otherTabs.catchUp();
    if (!this.queue.isStored || !this.queue.entries["in-play"]) return;
    for (const store of [tabStore, browserStore]) store.set(FIRST_RELEASE_KEY, null);
  }

  remove() {
    this.listening.abort();
    this.clock.remove();
    this.gameBoard.board.remove();
  }
}

/** The date where the player is, as in 2026-01-31. */
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export default componentOf(Play);
