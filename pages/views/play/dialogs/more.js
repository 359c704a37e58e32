// Everything that is seldom needed, one step from the row of controls.

import { element, saveFile } from "../../../shared/base.js";
import { button } from "../../../shared/board/board.js";
import { copyable, linkTo, optionBox } from "../parts.js";
import { howToPlayDialog } from "./how-to-play.js";
import { myGamesDialog, recordsDialog } from "./my-games.js";

export function moreDialog(play) {
  const opens = (label, dialog) => button(label, () => play.open(dialog));
  const count = play.data.unfinished.length;
  const menu = element(
    "div",
    { className: "menu" },
    opens(count ? `My games (${count})` : "My games", myGamesDialog),
    opens("Records", recordsDialog),
    button("Save game", () => saveGame(play)),
    button("Open a file", () => play.start("open-file")),
    opens("Share", shareDialog),
    opens("How to play", howToPlayDialog),
  );
  const options = [
    optionBox(play, "sound", "Sound"),
    optionBox(play, "light", "Can I still win? Tell me after each move"),
  ];
  return { title: "More", content: [menu, ...options] };
}

/** The file is what the browser keeps, with the clock as it is on screen. */
function saveGame({ queue, data, seconds, dialog }) {
  const { saved } = queue.entries[`game/${data.game.id}`] ?? queue.entries.unplayed;
  saveFile("lianliankan-game.json", `${JSON.stringify({ ...JSON.parse(saved), seconds })}\n`);
  dialog.close();
}

function shareDialog({ data }) {
  const about = element("p", {}, "This link holds the board as it was dealt, with its rules.");
  return {
    title: "Share",
    content: [about, copyable(linkTo({ board: data.game.code }), "Copy link")],
  };
}
