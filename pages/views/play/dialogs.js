// The one modal dialog, and the functions that fill it. The game is paused behind it.

import { element, isUpright, saveFile } from "../../shared/base.js";
import { BoardView, button, counted } from "../../shared/board/board.js";
import { STONE, nearestPath } from "../../shared/board/links.js";
import { asClock, secondsOf } from "./clock.js";

const aside = (text) => element("p", { className: "aside" }, text);

export class Dialog {
  constructor(onToggle) {
    this.onToggle = onToggle;
    this.node = element("dialog", {
      className: "dialog",
      onclick: ({ target }) => {
        if (target === this.node) this.close(); // on the backdrop
      },
      onclose: () => this.isOpen || this.close(), // by Escape, unless it has been opened again
    });
  }

  get isOpen() {
    return this.node.open;
  }

  /** `onClose` lets go of whatever the `content` holds. */
  open({ title, content, onClose }) {
    this.onClose?.();
    this.onClose = onClose;
    const close = Object.assign(
      button("×", () => this.close()),
      { className: "close", ariaLabel: "Close" },
    );
    const header = element("header", {}, element("h2", {}, title), close);
    this.node.ariaLabel = title;
    this.node.replaceChildren(element("div", { tabIndex: -1 }, header, ...content));
    this.node.showModal();
    (this.node.querySelector("[autofocus]") ?? this.node.firstChild).focus();
    this.onToggle();
  }

  close() {
    this.node.close();
    this.node.replaceChildren();
    this.onClose?.();
    this.onClose = undefined;
    this.onToggle();
  }
}

const STOPS_IN_A_ROW = 8;

/** The map of progress: the journey, and each pack that has been opened. */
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

const SIDES = { type: "number", min: 1, required: true };

/** The settings of the next game. Changing them leaves the game in play alone. */
export function nextGameDialog(play) {
  const { difficulties, sizes, gravities, longestSide } = play.data.choices;
  const settings = play.nextGame;
  const labelled = (text, ...controls) =>
    element(
      "div",
      { className: "field", role: "group", ariaLabel: text },
      element("span", {}, text),
      element("div", {}, ...controls),
    );

  const difficulty = difficulties.map((name) =>
    chip(
      "difficulty",
      name[0].toUpperCase() + name.slice(1),
      name === settings.difficulty,
      () => (settings.difficulty = name),
    ),
  );
  const movement = aside(gravities[settings.shift].words);
  const gravity = Object.entries(gravities).map(([shift, { words, picture }]) => {
    const choose = () => ([settings.shift, movement.textContent] = [shift, words]);
    const image = element("img", { src: picture, alt: words });
    return Object.assign(chip("shift", image, shift === settings.shift, choose), { title: words });
  });
  const outside = checkbox(
    "Links may run around the outside",
    settings.outside === "true",
    (isOn) => (settings.outside = String(isOn)),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    play.start("deal", { settings });
  };
  const form = element(
    "form",
    { onsubmit },
    labelled("Difficulty", ...difficulty),
    aside("The harder it is, the likelier that careless play runs out of moves."),
    labelled("Size", ...sizeControls(settings, sizes, longestSide)),
    labelled("Gravity", ...gravity),
    movement,
    outside,
    optionBox(play, "timed", "Against the clock"),
    element("button", { className: "primary", autofocus: true }, "Start"),
  );
  return { title: "Next game", content: [form] };
}

/** The usual sizes, and two fields for any other. */
function sizeControls(settings, sizes, max) {
  const usual = sizes.map((size) => (isUpright() ? size.split("x").reverse().join("x") : size));
  const chips = usual.map((size) =>
    chip("size", size.replace("x", "×"), false, () => choose(size)),
  );
  const oninput = () =>
    sides.every((side) => side.validity.valid) &&
    choose(sides.map((side) => side.valueAsNumber).join("x"));
  const sides = ["Rows", "Columns"].map((ariaLabel) =>
    element("input", { ...SIDES, max, ariaLabel, oninput }),
  );
  function choose(size) {
    settings.size = size;
    size.split("x").forEach((length, at) => (sides[at].value = length));
    chips.forEach((one, at) => (one.firstChild.checked = usual[at] === size));
  }
  choose(settings.size);
  return [
    ...chips,
    element("span", { className: "sides" }, sides[0], "rows ×", sides[1], "columns"),
  ];
}

function chip(name, label, checked, onchange) {
  const radio = element("input", { type: "radio", name, checked, onchange });
  return element("label", { className: "chip" }, radio, label);
}

/** Everything that is seldom needed, one step from the row of controls. */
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

/** The file is what the browser stores, with the clock as it is on screen. */
function saveGame({ queue, data, seconds, dialog }) {
  const { saved } = queue.entry(`game/${data.game.id}`) ?? queue.entry("unplayed");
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

function myGamesDialog(play) {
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

function recordsDialog(play) {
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
    saveFile("lianliankan-progress.json", play.queue.entry(play.data.progressEntry));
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

/** Each is three rows of four, and shows what becomes of the two tiles of kind 1. */
const PICTURES = [
  ["Pick two tiles of a kind. They go if a clear path joins them.", "2 3 4 5  1 0 0 1  4 5 2 3"],
  ["The path may turn twice, and may run around the outside.", "1 2 3 1  4 5 4 2  3 0 0 5"],
  ["Tiles and stones block it. Clear other pairs first.", `2 4 3 5  4 1 ${STONE} 2  5 3 0 1`],
];
const KEYS = "Keys: arrows and Enter pick, H hints, Z undoes, Y redoes, P pauses.";

/** The rules, in three small boards that are drawn like the real one. */
export function howToPlayDialog() {
  const boards = PICTURES.map(([, cells]) => picture(cells.split(/ +/).map(Number)));
  const figures = PICTURES.map(([words], at) =>
    element("figure", {}, boards[at].frame, element("figcaption", {}, words)),
  );
  const content = [
    element("div", { className: "pictures" }, ...figures),
    element(
      "p",
      {},
      "Clear the board to win. If no pair is left, the tiles are rearranged for you. Par is the time of a model player: beat it for three stars.",
    ),
    element("p", { className: "aside keys" }, KEYS),
  ];
  return {
    title: "How to play",
    content,
    onClose: () => boards.forEach((board) => board.remove()),
  };
}

function picture(kinds) {
  const board = new BoardView();
  board.deal({ rows: 3, cols: 4, kinds });
  const pair = [kinds.indexOf(1), kinds.lastIndexOf(1)];
  board.mark("chosen", pair);
  if (!board.showObstruction(...pair))
    board.link(nearestPath(board, ...pair.map((tile) => board.placeOf(tile))).path);
  return board;
}

export function stars(count) {
  const star = (at) =>
    element("span", { className: at < count ? "earned" : "", style: `--place: ${at}` }, "★");
  const ariaLabel = `${count} of 3 stars`;
  return element("span", { className: "stars", role: "img", ariaLabel }, ...[0, 1, 2].map(star));
}

export function linkTo(query) {
  return `${location.origin}${location.pathname}?${new URLSearchParams(query)}`;
}

/** A text with a button that copies it. Where a page may not do that, the text is selected. */
export function copyable(text, label) {
  const code = element("code", {}, text);
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
    }
  });
  return element("div", { className: "copyable" }, code, copy);
}

function checkbox(label, checked, onChange) {
  const box = element("input", {
    type: "checkbox",
    checked,
    onchange: () => onChange(box.checked),
  });
  return element("label", { className: "check" }, box, label);
}

/** A checkbox for one of the player's options, which the browser stores. */
function optionBox(play, name, label) {
  return checkbox(label, play.options[name], (isOn) =>
    play.push("options", { options: { [name]: isOn } }),
  );
}
