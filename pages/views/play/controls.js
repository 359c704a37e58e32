// What surrounds the board: the row of controls, the strip that tells how the game stands, and the
// cover for a pause, a lost connection, the end of the time or the win.

import { element, saveFile } from "../../shared/base.js";
import { button, counted } from "../../shared/board/board.js";
import { drawing } from "../../shared/board/tiles.js";
import { asClock } from "./clock.js";

const HURRY_SECONDS = 15;
const KEPT = "Your game is kept, and goes on once the server is back.";
const LIGHTS = {
  solvable: ["Can be won", "●", "#6fe39f"],
  unsolvable: ["Can’t be won as it lies", "■", "#ff9d8f"],
  unknown: ["Too hard to tell", "?", ""],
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
  /** `play.commands` has a function for each of COMMANDS. A click hands the focus to the board. */
  constructor(play) {
    const { svg, zoomButton } = play.board;
    this.play = play;
    this.buttons = {};
    for (const [name, [label, title, d]] of Object.entries(COMMANDS)) {
      const onclick = ({ detail: clicks }) => {
        if (clicks) svg.focus({ preventScroll: true });
        play.commands[name]();
      };
      const icon = drawing("svg", { viewBox: "0 0 24 24" }, drawing("path", { d }));
      this.buttons[name] = element("button", { name, onclick, title }, icon, label);
    }
    this.title = element("span", { className: "title" });
    this.message = element("p", { className: "message", role: "status" });
    this.lamp = element("span", { className: "lamp" });
    this.left = element("span", { className: "left" });
    this.clock = element("span", { className: "clock", role: "timer" });
    this.cover = element("div", { hidden: true });
    const { lamp, left, clock } = this;
    const score = element("span", { className: "score" }, lamp, left, clock, zoomButton);
    const strip = element("div", { className: "strip" }, this.title, this.message, score);
    const toolbar = element("div", { className: "toolbar" }, ...Object.values(this.buttons));
    this.node = element("div", { className: "controls" }, toolbar, strip);
  }

  show(coverName) {
    const { data, paused, board, seconds } = this.play;
    const { game, win, remarks, options } = data;
    const { hint, undo, redo, restart, pause } = this.buttons;
    const isOver = coverName === "win" || coverName === "lost";
    hint.disabled = pause.disabled = isOver;
    undo.disabled = isOver || !game.canUndo;
    redo.disabled = isOver || !game.canRedo;
    restart.disabled = !isOver && !game.played;
    pause.ariaPressed = String(Boolean(paused));
    this.title.textContent = game.title;
    this.left.textContent = `${counted(board.left, "tile")} left`;
    const [textContent, sign, colour] = LIGHTS[remarks.verdict] ?? [];
    const hidden = !options.light || !remarks.verdict || Boolean(win);
    Object.assign(this.lamp, { hidden, textContent, style: `--light: ${colour}` });
    this.lamp.dataset.sign = sign;
    this.showTime(game, seconds);
    this.say(...messageFor(this.play));
    this.showCover(coverName);
  }

  /** A timed game counts down. Any other shows its par beside the time. */
  showTime({ timed, limits: [par, , limit] }, seconds) {
    this.clock.textContent = asClock(timed ? Math.max(limit - seconds, 0) : seconds);
    this.clock.dataset.note = timed ? "to go" : `par ${asClock(par)}`;
    this.clock.classList.toggle("hurry", timed && limit - seconds <= HURRY_SECONDS);
  }

  say(text, label = "", onclick) {
    const { message } = this;
    // A screen reader repeats a status that is replaced, even by the same words.
    if (message.textContent !== `${text} ${label}`)
      message.replaceChildren(`${text} `, label && button(label));
    if (label) message.lastChild.onclick = onclick;
  }

  /** One of COVERS, or null to show the board. */
  showCover(name) {
    const shown = `${name} ${this.play.data.game.id}`;
    if (shown === this.shown) return;
    this.shown = shown;
    Object.assign(this.cover, { hidden: !name, className: `cover ${name}` });
    this.cover.replaceChildren(element("div", {}, ...(COVERS[name]?.(this.play) ?? [])));
    if (name === "win") this.cover.firstChild.scrollIntoView({ block: "nearest" });
  }
}

/** The line above the board, and the label and function of any button that follows it. */
function messageFor(play) {
  const { game, win, remarks, isNewcomer } = play.data;
  if (play.refusal) return [play.refusal];
  if (remarks.set_aside) {
    const resume = () => play.push("resume", { id: remarks.set_aside });
    return [`${remarks.message} Your unfinished game is kept.`, "Go back to it", resume];
  }
  if (win) return [remarks.message];
  if (remarks.verdict && remarks.verdict !== "solvable" && game.played)
    return [game.message, "Back to the last winnable position", () => play.act("last-winnable")];
  if (isNewcomer && !game.played && !remarks.message)
    return [game.message, "How to play", () => play.open("How to play")];
  return [game.message];
}

const heading = (text) => element("h2", {}, text);
const line = (...parts) => element("p", {}, ...parts);
const resume = (play) => button("Resume", () => play.pause(false));
const pausedBy = (why, choice) => [heading("Paused"), line(why), line(choice)];

/** What each cover holds. Enter presses its first button. */
const COVERS = {
  dealing: () => [line("Dealing…")],
  dialog: () => [],
  paused: (play) => pausedBy("", resume(play)),
  elsewhere: (play) => pausedBy("This game went on in another tab.", resume(play)),
  offline: (play) => pausedBy(`The connection to the server is lost. ${KEPT}`, saveButton(play)),
  stalled: (play) => pausedBy(`The server has not answered. ${KEPT}`, saveButton(play)),
  lost: (play) => [
    heading("Time’s up"),
    line(`You had ${play.board.left} tiles to go.`),
    line(
      button("Try again", () => play.act("restart")),
      button("Finish without the clock", () => play.act("stop-clock")),
    ),
  ],
  win,
};

/** With no server there are no dialogs, so this saves what the browser stores. */
function saveButton({ queue, data, seconds }) {
  return button("Save game", () => {
    const { saved } = queue.entry(`game/${data.game.id}`) ?? queue.entry("unplayed");
    saveFile("lianliankan-game.json", JSON.stringify({ ...JSON.parse(saved), seconds }));
  });
}

function win(play) {
  const { game, win } = play.data;
  const finished = game.pack ? "You finished the pack!" : "You finished the journey!";
  const star = (at) =>
    element("span", { className: at < win.stars ? "earned" : "", style: `--place: ${at}` }, "★");
  const stars = { className: "stars", role: "img", ariaLabel: `${win.stars} of 3 stars` };
  const result = win.daily && element("q", {}, win.daily);
  const again = button("Play again", () => play.act("restart"));
  return [
    element("span", stars, ...[0, 1, 2].map(star)),
    heading(game.next === 0 ? finished : "You cleared the board!"),
    ...win.lines.map((text) => line(text)),
    result || "",
    line(onward(play), again, result ? copyButton(result) : ""),
  ];
}

function onward(play) {
  const { next, pack } = play.data.game;
  if (next) return button("Next level", () => play.push("level", { level: next, pack }));
  if (next === 0) return button("See the levels", play.commands.levels);
  return button("Next board", () => play.push("deal"));
}

/** Where a page may not copy the text of this node, it is selected. */
function copyButton(node) {
  return button("Copy result", async ({ target }) => {
    try {
      await navigator.clipboard.writeText(node.textContent);
      target.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(node);
    }
  });
}
