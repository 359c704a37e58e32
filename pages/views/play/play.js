// The game. What the player does goes to the server as actions (actions.py), and is painted at once.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element, isUpright } from "../../shared/base.js";
import { isConnected, onConnection } from "../../shared/connection.js";
import { browserStore, tabStore } from "../../shared/store.js";
import { Clock } from "./clock.js";
import { Controls, Cover, messageFor } from "./controls.js";
import { Dialog, levelsDialog, moreDialog, nextGameDialog } from "./dialogs.js";
import { GameBoard } from "./game-board.js";
import { playSound } from "./sounds.js";

const PAUSED_KEY = "deadends/1/play:paused";
const OWN_ENTRIES = ["in-play", "unplayed"]; // each tab has its own game in play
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
    this.gameBoard = new GameBoard(this, keys, signal);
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
    root.append(this.controls.node, felt, this.dialog.node, this.gameBoard.voice);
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
    if (!before) setTimeout(() => this.otherTabs.catchUp());
  }

  /** Another game has come into play. */
  deal() {
    const { game, nextGame } = this.data;
    Object.assign(this, { nextGame: { ...nextGame }, hasPicked: false, refusal: null });
    this.paused = tabStore.get(PAUSED_KEY) === game.id && "paused";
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

  /** Which cover (controls.js) should hide the board, if any. The clock stands still behind each. */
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

  onPick(tile) {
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
    const { id: game, seconds: known, played } = this.data.game;
    if (this.coverName === "lost") {
      this.sound("lost");
      this.act("time-up");
    } else if (!known && !played && !this.waiting.length)
      this.push("clock-started", { game, seconds: this.seconds }); // from now on the game is begun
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

  remove() {
    this.listening.abort();
    this.clock.remove();
    this.gameBoard.board.remove();
  }
}

/**
 * Other tabs have the same games. This one catches up with them just before it is used, and no
 * sooner: what it then stores can't be older than what they have stored.
 */
class OtherTabs {
  /** `onChange(name)` hears of each entry that another tab writes, until `signal` aborts. */
  constructor(queue, onChange, signal) {
    Object.assign(this, { queue, prefix: `${queue.key}/`, mayBeBehind: true });
    const hear = ({ key }) => {
      if (!key?.startsWith(this.prefix)) return;
      this.mayBeBehind = true;
      onChange(key.slice(this.prefix.length));
    };
    window.addEventListener("storage", hear, { signal });
    const comeBack = () => {
      this.mayBeBehind = true; // a tab that a phone put to sleep may have heard nothing
      this.catchUp();
    };
    window.addEventListener("focus", comeBack, { signal });
  }

  catchUp() {
    if (!this.mayBeBehind) return;
    this.mayBeBehind = false;
    const differs = ([name, entry]) =>
      !OWN_ENTRIES.includes(name) &&
      JSON.stringify(entry) !== JSON.stringify(this.queue.entries[name]);
    const changed = Object.entries(browserStore.under(this.prefix)).filter(differs);
    if (changed.length) this.queue.push({ type: "catch-up", entries: Object.fromEntries(changed) });
  }
}

/** The date where the player is, as in 2026-01-31. */
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export default componentOf(Play);
