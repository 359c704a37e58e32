// The game. What the player does goes to the server as actions (game.py), and is painted at once.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element, isUpright } from "../../shared/base.js";
import { isConnected, onConnection } from "../../shared/connection.js";
import { onKeys } from "../../shared/keys.js";
import { browserStore, tabStore } from "../../shared/store.js";
import { Clock, storedClocks } from "./clock.js";
import { Controls } from "./controls.js";
import { GameBoard } from "./game-board.js";
import { playSound } from "./sounds.js";

const PAUSED_KEY = "deadends/1/play:paused";
const OWN_ENTRIES = ["in-play", "unplayed"]; // each tab has its own game in play
const PATIENCE_SECONDS = 10; // a network can fail with no sign but a move that gets no answer
const CHANGE_THE_GAME = ["deal", "daily", "level", "resume", "restart"];

class Play {
  constructor(root, { signal }) {
    this.queue = queueOf("play");
    this.commands = {
      levels: () => this.open("Levels"),
      daily: () => this.push("daily", { day: today() }),
      newGame: () => this.open("Next game"),
      hint: () => this.act("hint"),
      undo: () => this.act("undo"),
      redo: () => this.act("redo"),
      restart: () => this.act("restart"),
      pause: () => this.pause(!this.paused),
      more: () => this.open("More"),
    };
    this.board = new GameBoard(this);
    this.controls = new Controls(this);
    this.clock = new Clock(() => this.onSecond());
    this.otherTabs = new OtherTabs(this.queue, (name) => this.onOtherTab(name), signal);

    onKeys(document, (event) => this.onKey(event), signal);
    onConnection(() => this.draw(), signal);
    document.addEventListener("visibilitychange", () => this.draw(), { signal });
    window.addEventListener("resize", () => this.board.fit(), { signal });
    const felt = element("div", { className: "felt" }, this.board.frame, this.controls.cover);
    root.className = "game";
    root.append(this.controls.node, felt, this.board.voice);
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
    const { game } = this.data;
    Object.assign(this, { hasPicked: false, refusal: null });
    this.paused = tabStore.get(PAUSED_KEY) === game.id && "paused";
    this.board.deal(game.board);
  }

  /** The actions that the server has yet to answer. */
  get waiting() {
    return this.queue.after(this.data.answered);
  }

  /** A win keeps the time of its last move. */
  get seconds() {
    return this.data.win ? this.data.game.seconds : this.clock.seconds;
  }

  /** Which cover (controls.js) should hide the board, if any. The clock stands still behind each. */
  get coverName() {
    const { data, waiting, seconds } = this;
    if (!isConnected() && !data.win) return "offline";
    if (waiting.some(({ type }) => CHANGE_THE_GAME.includes(type))) return "dealing";
    if (data.win) return "win";
    if (seconds - waiting[0]?.seconds >= PATIENCE_SECONDS) return "stalled";
    if (data.game.timed && seconds >= data.game.limits[2]) return "lost";
    const hasDialog = data.dialog || waiting.some(({ type }) => type === "open");
    return this.paused || (hasDialog ? "dialog" : null);
  }

  draw() {
    const { data, board, coverName } = this;
    board.follow(data.game, this.waiting);
    board.mark("hinted", data.remarks.hinted);
    const hasBegun = data.game.timed || this.hasPicked || this.seconds > 0 || data.game.played > 0;
    this.clock.run(hasBegun && !coverName && !document.hidden && board.left > 0);
    this.controls.show(coverName);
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
    this.board.select(null);
    this.board.overlay.replaceChildren();
    this.pause(false);
    this.push(type, { ...details, game: this.data.game.id, seconds: this.seconds });
  }

  /** Ask for one of the dialogs of dialogs.py, which show the time on each game's clock. */
  open(dialog) {
    this.push("open", { dialog, clocks: { ...storedClocks(), [this.data.game.id]: this.seconds } });
  }

  pause(isOn) {
    this.paused = isOn && "paused";
    tabStore.set(PAUSED_KEY, isOn ? this.data.game.id : null);
    this.otherTabs.catchUp();
    this.draw();
  }

  onKey(event) {
    if (this.data.dialog) return false;
    const { hint, undo, redo, pause } = this.commands;
    const keys = { h: hint, z: undo, y: redo, p: pause, escape: () => this.board.select(null) };
    const shortcut = keys[event.key.toLowerCase()];
    shortcut?.();
    return shortcut || this.board.onKey(event);
  }

  onPick(tile) {
    if (this.coverName) return this.controls.cover.querySelector("button")?.click();
    Object.assign(this, { hasPicked: true, refusal: null });
    if (this.board.selected === null) this.sound("pick");
    this.board.pick(tile);
    this.draw();
  }

  sound(name) {
    if (this.data.options.sound) playSound(name);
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
    if (remarks.refused.length && !this.waiting.length) this.board.refuse(remarks.refused);
    for (const tile of remarks.hinted)
      this.board.tiles.get(tile).scrollIntoView({ block: "nearest", inline: "nearest" });
    if (win && !before.win) this.sound("win");
    if (game.isRearranged && !before.game.isRearranged) this.sound("rearranged");
  }

  onOtherTab(entry) {
    if (entry !== `game/${this.data.game.id}`) return;
    this.paused = "elsewhere";
    this.draw();
  }

  remove() {
    this.clock.remove();
    this.board.remove();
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
