// The player's unfinished games, and their records.

import { element, saveFile } from "../../../shared/base.js";
import { button, counted } from "../../../shared/board/board.js";
import { asClock, secondsOf } from "../clock.js";

const aside = (text) => element("p", { className: "aside" }, text);

export function myGamesDialog(play) {
  const games = play.data.unfinished.map((game) => unfinishedGame(play, game));
  const list = element("ul", { className: "games" }, ...games);
  const none = "No other game is unfinished. One that you leave waits here.";
  return { title: "My games", content: [games.length ? list : aside(none)] };
}

function unfinishedGame(play, game) {
  const { id, title, left } = game;
  const about = element(
    "small",
    {},
    `${counted(left, "tile")} left, ${asClock(secondsOf(game))} played`,
  );
  const discard = button("Discard", () => {
    discard.textContent = "For good?";
    discard.onclick = () => {
      play.push("discard", { id });
      item.remove();
    };
  });
  const resume = button("Resume", () => play.start("resume", { id }));
  const item = element("li", {}, element("span", {}, title, about), discard, resume);
  resume.className = "primary";
  return item;
}

export function recordsDialog(play) {
  const row = (tag, ...cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const time = (seconds) => (seconds === null ? "–" : asClock(seconds));
  const rows = play.data.records.map(([name, ...times]) => row("td", name, ...times.map(time)));
  const table = element(
    "table",
    {},
    row("th", "Board", "Best time", "With hints or undo"),
    ...rows,
  );
  const save = () =>
    saveFile("lianliankan-progress.json", play.queue.entries[play.data.progressEntry]);
  const content = [
    rows.length ? table : aside("Clear a new game or a daily board, and your time shows here."),
    aside("Your records and stars are kept in this browser. A file takes them to another."),
    element(
      "div",
      { className: "choices" },
      button("Save progress", save),
      button("Open a file", () => play.start("open-file")),
    ),
  ];
  return { title: "Records", content };
}
