// The player's unfinished games, and their records.

import { element, saveFile } from "../../../shared/base.js";
import { button, counted } from "../../../shared/board/board.js";
import { asClock, secondsOf } from "../clock.js";

const aside = (text) => element("p", { className: "aside" }, text);

export function myGamesDialog(play) {
  const { unfinished } = play.data;
  const list = element("ul", { className: "games" });
  list.append(...unfinished.map((game) => unfinishedGame(play, game)));
  const discardAll = askingTwice("Discard all", () => {
    for (const { id } of unfinished) play.push("discard", { id });
    play.dialog.close();
  });
  const content = unfinished.length
    ? [list, unfinished.length > 1 ? element("div", { className: "choices" }, discardAll) : ""]
    : [aside("No other game is unfinished. One that you leave waits here.")];
  return { title: "My games", content };
}

function unfinishedGame(play, game) {
  const { id, title, left } = game;
  const about = `${counted(left, "tile")} left, ${asClock(secondsOf(game))} played`;
  const name = element("span", {}, title, element("small", {}, about));
  const discard = askingTwice("Discard", () => {
    play.push("discard", { id });
    item.remove();
  });
  const resume = button("Resume", () => play.start("resume", { id }));
  resume.className = "primary";
  const item = element("li", {}, name, discard, resume);
  return item;
}

/** A button for what can't be undone. A double click doesn't count as the answer. */
function askingTwice(label, onSure) {
  const node = button(label, () => {
    node.textContent = "For good?";
    node.onclick = ({ detail: clicks }) => clicks > 1 || onSure();
  });
  return node;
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
