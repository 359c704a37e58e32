// The settings of the next game. Changing them leaves the game in play alone.

import { element, isUpright } from "../../../shared/base.js";
import { checkbox, optionBox } from "../parts.js";

const SIDES = { type: "number", min: 1, required: true };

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
  const gravity = element(
    "select",
    { ariaLabel: "Gravity", onchange: () => (settings.shift = gravity.value) },
    ...Object.entries(gravities).map(
      ([shift, label]) => new Option(label, shift, false, shift === settings.shift),
    ),
  );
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
    element(
      "p",
      { className: "aside" },
      "The harder it is, the likelier that careless play runs out of moves.",
    ),
    labelled("Size", ...sizeControls(settings, sizes, longestSide)),
    labelled("Gravity", gravity),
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
