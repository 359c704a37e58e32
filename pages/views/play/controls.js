// What surrounds the board: the row of controls, the strip that tells how the game stands, and the
// cover for a pause, a lost connection, the end of the time or the win.

import { element } from "../../shared/base.js";
import { button, counted } from "../../shared/board/board.js";
import { drawing } from "../../shared/board/tiles.js";
import { asClock } from "./clock.js";
import { copyable, howToPlayDialog, linkTo, stars } from "./dialogs.js";

const HURRY_SECONDS = 15;
const LIGHTS = {
  solvable: "Can be won",
  unsolvable: "Can’t be won as it lies",
  unknown: "Too hard to tell",
};

/** Each command's label, its tip, and its icon as strokes in a square of 24. */
const COMMANDS = {
  levels: ["Levels", "The journey, and your packs", "M6 21V4m0 1h12l-3 4 3 4H6"],
  daily: ["Daily", "Today’s board, the same for everyone", "M4 6h16v14H4zM4 11h16M8 3v5m8-5v5"],
  newGame: ["New game", "Choose a size and a difficulty", "M12 5v14M5 12h14"],
  hint: ["Hint", "Show a good move (H)", "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4"],
  undo: ["Undo", "Take back a move (Z)", "M9 5 4 10l5 5m-5-5h11a5 5 0 0 1 0 10h-3"],
  redo: ["Redo", "Make that move again (Y)", "m15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h3"],
  restart: ["Restart", "Start this board again", "M5 4v5h5M5 9a8 8 0 1 1-.5 5"],
  pause: ["Pause", "Stop the clock and hide the board (P)", "M8 5v14m8-14v14"],
  more: ["More", "Your games, records, files and sound", "M4 7h16M4 12h16M4 17h16"],
};

export class Controls {
  /** `commands` has a function for each of COMMANDS. A click hands the focus on to `board`. */
  constructor(commands, board) {
    this.buttons = {};
    for (const [name, [label, tip, d]] of Object.entries(COMMANDS)) {
      const onclick = ({ detail: clicks }) => {
        if (clicks) board.svg.focus({ preventScroll: true });
        commands[name]();
      };
      const icon = drawing("svg", { viewBox: "0 0 24 24" }, drawing("path", { d }));
      const words = element("span", {}, label);
      this.buttons[name] = element("button", { name, onclick, title: tip }, icon, words);
    }
    this.title = element("span", { className: "title" });
    this.message = element("p", { className: "message", role: "status" });
    this.lamp = element("span", { className: "lamp" });
    this.left = element("span", { className: "left" });
    this.clock = element("span", { className: "clock", role: "timer" });
    const score = [this.lamp, this.left, this.clock, board.zoomButton];
    this.node = element(
      "div",
      { className: "controls" },
      element("div", { className: "toolbar" }, ...Object.values(this.buttons)),
      element(
        "div",
        { className: "strip" },
        this.title,
        this.message,
        element("span", { className: "score" }, ...score),
      ),
    );
  }

  show({ game, win, remarks, options }, { left, isPaused, isOver }) {
    const { hint, undo, redo, restart, pause } = this.buttons;
    hint.disabled = pause.disabled = isOver;
    undo.disabled = isOver || !game.canUndo;
    redo.disabled = isOver || !game.canRedo;
    restart.disabled = !isOver && !game.played;
    pause.ariaPressed = String(isPaused);
    this.title.textContent = game.title;
    this.left.textContent = `${counted(left, "tile")} left`;
    this.lamp.hidden = !options.light || !remarks.verdict || Boolean(win);
    this.lamp.dataset.verdict = remarks.verdict;
    this.lamp.textContent = LIGHTS[remarks.verdict] ?? "";
  }

  /** A timed game counts down. Any other shows its par beside the time. */
  showTime({ timed, limits: [par, , limit] }, seconds) {
    this.clock.textContent = asClock(timed ? Math.max(limit - seconds, 0) : seconds);
    this.clock.dataset.note = timed ? "to go" : `par ${asClock(par)}`;
    this.clock.classList.toggle("hurry", timed && limit - seconds <= HURRY_SECONDS);
  }

  /** `offer` is the label and the function of a button that follows the text. */
  say(text, [label = "", onclick] = []) {
    const { message } = this;
    // A screen reader repeats a status that is replaced, even by the same words.
    if (message.textContent !== `${text} ${label}`)
      message.replaceChildren(`${text} `, label && button(label));
    if (label) message.lastChild.onclick = onclick;
  }
}

/** The line above the board, and the label and function of any button that follows it. */
export function messageFor(play) {
  const { game, win, remarks, isNewcomer } = play.data;
  if (play.refusal) return [play.refusal];
  if (remarks.set_aside) {
    const resume = () => play.start("resume", { id: remarks.set_aside });
    return [`${remarks.message} Your unfinished game is kept.`, ["Go back to it", resume]];
  }
  if (win) return [remarks.message];
  if (remarks.verdict && remarks.verdict !== "solvable" && game.played)
    return [game.message, ["Back to the last winnable position", () => play.act("last-winnable")]];
  if (isNewcomer && !game.played && !remarks.message)
    return [game.message, ["How to play", () => play.open(howToPlayDialog)]];
  return [game.message];
}

const heading = (text) => element("h2", {}, text);
const line = (text) => element("p", {}, text);
const choices = (...buttons) => element("div", { className: "choices" }, ...buttons);

const COVERS = {
  dealing: () => [line("Dealing…")],
  blank: () => [], // behind a dialog
  paused: (play) => [heading("Paused"), choices(button("Resume", () => play.pause(false)))],
  elsewhere: (play) => [
    heading("Paused"),
    line("This game went on in another tab."),
    choices(button("Resume", () => play.pause(false))),
  ],
  offline: () => [
    heading("Paused"),
    line("The connection to the server is lost. Your game is kept, and goes on once it is back."),
  ],
  stalled: () => [
    heading("Paused"),
    line("The server has not answered. Your game is kept, and goes on when it does."),
  ],
  lost: (play) => [
    heading("Time’s up"),
    line(`You had ${play.gameBoard.left} tiles to go.`),
    choices(
      button("Try again", () => play.act("restart")),
      button("Finish without the clock", () => play.act("stop-clock")),
    ),
  ],
  win,
};

function win(play) {
  const { game, win } = play.data;
  const finished = game.pack ? "You finished the pack!" : "You finished the journey!";
  const daily =
    win.daily && copyable(`${win.daily}\n${linkTo({ daily: game.day })}`, "Copy result");
  return [
    stars(win.stars),
    heading(game.next === 0 ? finished : "You cleared the board!"),
    ...win.lines.map(line),
    daily || "",
    choices(
      onward(play),
      button("Play again", () => play.act("restart")),
    ),
  ];
}

function onward(play) {
  const { next, pack } = play.data.game;
  if (next) return button("Next level", () => play.start("level", { level: next, pack }));
  if (next === 0) return button("See the levels", () => play.commands.levels());
  return button("Next board", () => play.start("deal", { settings: play.nextGame }));
}

export class Cover {
  constructor(play) {
    this.play = play;
    this.node = element("div", { hidden: true });
  }

  /** One of COVERS, or null to show the board. */
  show(name) {
    const shown = `${name} ${this.play.data.game.id}`;
    if (shown === this.shown) return;
    this.shown = shown;
    Object.assign(this.node, { hidden: !name, className: `cover ${name}` });
    this.node.replaceChildren(element("div", {}, ...(name ? COVERS[name](this.play) : [])));
    if (name === "win") this.node.firstChild.scrollIntoView({ block: "nearest" });
  }

  /** Do what its first choice offers, as Enter does. */
  accept() {
    this.node.querySelector(".choices button")?.click();
  }
}
