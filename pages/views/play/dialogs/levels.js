// The map of progress: the journey, and each pack that has been opened.

import { element } from "../../../shared/base.js";
import { button, counted } from "../../../shared/board/board.js";
import { optionBox, stars } from "../parts.js";

const STOPS_IN_A_ROW = 8;

export function levelsDialog(play) {
  const { courses, game } = play.data;
  const inPlayFirst = courses.toSorted((a, b) => (b.pack === game.pack) - (a.pack === game.pack));
  const content = [
    ...inPlayFirst.map((course) => courseMap(play, course)),
    optionBox(play, "timed", "Against the clock"),
  ];
  return { title: "Levels", content };
}

function courseMap(play, { pack, stars: earned }) {
  const start = (level) => () => play.start("level", { level, pack });
  const next = earned.indexOf(0) + 1;
  const stop = (count, at) => {
    const level = at + 1;
    const node = button(element("b", {}, String(level)), start(level));
    node.append(stars(count));
    node.ariaLabel = `Level ${level}${count ? `, ${counted(count, "star")}` : ""}`;
    node.className = level === next ? "next" : count ? "won" : "";
    node.disabled = !pack && !count && level !== next; // a pack's maker may try any level
    return node;
  };
  const stops = earned.map(stop);
  const rows = [];
  while (stops.length) rows.push(element("div", {}, ...stops.splice(0, STOPS_IN_A_ROW)));

  const total = earned.reduce((sum, count) => sum + count);
  const name = pack ? `A pack of ${counted(earned.length, "level")}` : "The journey";
  const go = next ? button(`Play level ${next}`, start(next)) : "";
  if (go) Object.assign(go, { className: "primary", autofocus: true });
  return element(
    "section",
    {},
    element(
      "header",
      {},
      element("h3", {}, name, element("small", {}, `★ ${total} of ${3 * earned.length}`)),
      go,
    ),
    pack
      ? ""
      : element(
          "p",
          { className: "aside" },
          "Stones, shapes and gravity come one at a time. Beat par for three stars.",
        ),
    element("div", { className: "map" }, ...rows),
  );
}
