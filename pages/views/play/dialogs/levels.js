// The map of progress: the journey, and each pack that has been opened.

import { element } from "../../../shared/base.js";
import { button, counted } from "../../../shared/board/board.js";
import { optionBox, stars } from "../parts.js";

const STOPS_IN_A_ROW = 8;

export function levelsDialog(play) {
  const { levelMaps, game } = play.data;
  const inPlayFirst = levelMaps.toSorted((a, b) => (b.pack === game.pack) - (a.pack === game.pack));
  const content = [
    optionBox(play, "timed", "Against the clock"),
    ...inPlayFirst.map((map) => levelMap(play, map)),
  ];
  return { title: "Levels", content };
}

function levelMap(play, { pack, stars: earned, news = {} }) {
  const start = (level) => () => play.start("level", { level, pack });
  const next = earned.indexOf(0) + 1;
  const stop = (count, at) => {
    const level = at + 1;
    const node = button(element("b", {}, String(level)), start(level));
    node.append(count ? stars(count) : element("small", {}, news[level] ?? ""));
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
  const about = `★ ${total} of ${3 * earned.length}. Beat par for three.`;
  const go = next ? button(`Play level ${next}`, start(next)) : "";
  if (go) Object.assign(go, { className: "primary", autofocus: true });
  return element(
    "section",
    {},
    element("header", {}, element("h3", {}, name, element("small", {}, about)), go),
    element("div", { className: "map" }, ...rows),
  );
}
