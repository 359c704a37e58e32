// The line above the board: what just happened, and perhaps a way out of it.

import { howToPlayDialog } from "./dialogs/how-to-play.js";

/** The text, and the label and function of a button to follow it, if there is one. */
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
