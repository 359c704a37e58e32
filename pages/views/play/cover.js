// What covers the board: a pause, a lost connection, the end of the time, or the win.

import { element } from "../../shared/base.js";
import { button } from "../../shared/board/board.js";
import { copyable, linkTo, stars } from "./parts.js";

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
