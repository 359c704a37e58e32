// Tiles and stones, each drawn around the middle of its cell.
//
// Any two faces differ in shape or in pattern, so colour is only a help.

export const CELL_WIDTH = 40;
export const CELL_HEIGHT = 48;

/** A new SVG element with these attributes and children. Strings among the children stay text. */
export function drawing(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

function around(count, radius) {
  return Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return `${12 + radius(at) * Math.sin(angle)} ${12 - radius(at) * Math.cos(angle)}`;
  });
}

const star = (points, outer, inner) =>
  `M${around(2 * points, (at) => (at % 2 ? inner : outer)).join("L")}z`;

function flower() {
  const [first, ...others] = around(5, () => 6.5);
  return `M${first}${[...others, first].map((point) => `A4.3 4.3 0 1 1 ${point}`).join("")}z${disc(12, 12, 2.6)}`;
}

// Outlines in a 24 by 24 box. The plainest come first, since small boards use only those.
const SHAPES = Object.entries({
  heart:
    "M12 22C5 16.5 1.5 12.8 1.5 8.2a5.5 5.5 0 0 1 10.5-2.4 5.5 5.5 0 0 1 10.5 2.4c0 4.6-3.5 8.3-10.5 13.8z",
  drop: "M12 1c4.5 6 8 9.8 8 14a8 8 0 0 1-16 0c0-4.2 3.5-8 8-14z",
  star: star(5, 12, 5.2),
  tree: "M12 .5l6.5 8h-3.3l6.8 10h-8v5h-4v-5H2l6.8-10H5.5z",
  flower: flower(),
  moon: "M13 1.5A10.6 10.6 0 1 0 22.5 16 8.7 8.7 0 0 1 13 1.5z",
  fish: `M.5 12C4 4.5 12.5 3.5 18 10l5.5-4.5v13L18 14C12.5 20.5 4 19.5.5 12z${disc(6.5, 11, 1.3)}`,
  mushroom: `M1 14a11 12 0 0 1 22 0h-7.5l1 8.5h-9l1-8.5z${disc(8, 9, 1.8)}${disc(15, 7.5, 1.8)}`,
  cloud: "M6 20a5.3 5.3 0 0 1-.8-10.5A7 7 0 0 1 18.7 10a5 5 0 0 1-.2 10z",
  bolt: "M15 .5L3.5 14h7L9 23.5 20.5 10h-7z",
  leaf: "M22 2C9 2 2.5 7 4 17.5L1.5 21 3 22.5 6.5 20C17 21.5 22 15 22 2z",
  crown: "M3 20.5L1 5l6.5 6L12 2.5 16.5 11 23 5l-2 15.5z",
  house: "M12 1.5L23.5 12.5H20V22h-5.5v-7h-5v7H4v-9.5H.5z",
  diamond: "M12 .5L21.5 12 12 23.5 2.5 12z",
  apple:
    "M12 7C5 3.5 1 9 3 16c2 6.5 6 7.5 9 6 3 1.5 7 .5 9-6 2-7-2-12.5-9-9zM12 5c0-3 2-4.5 5-4.5 0 3-2 4.5-5 4.5z",
  boat: "M1 17h22l-4 5.5H5zM13 .5l8 14h-8zM10.5 5v9.5H4z",
  sun: star(10, 12, 7.5),
  plus: "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
  butterfly:
    "M12 9C9 2 1 1 1 6c0 4 2 6 5 6.5C1 15 3 22 7 22c2.5 0 4-3 5-5.5 1 2.5 2.5 5.5 5 5.5 4 0 6-7 1-9.5 3-.5 5-2.5 5-6.5 0-5-8-4-11 3z",
  cat: `M2.5 2L9 6.5h6L21.5 2l.5 11c0 6-4.5 9-10 9S2 19 2 13z${disc(8, 13.5, 1.7)}${disc(16, 13.5, 1.7)}`,
  umbrella: "M.5 13a11.5 11.5 0 0 1 23 0h-10v6.5a4 4 0 0 1-8 0h3a1 1 0 0 0 2 0V13z",
  note: "M8 4l14-3v16a4 3.5 0 1 1-3-3.4V6.5l-8 1.7V19.5a4.3 3.5 0 1 1-3-3.4z",
  bell: `M12 1c5 0 7 4 7 9 0 4 1.5 6 3.5 8h-21C3.5 16 5 14 5 10c0-5 2-9 7-9zM8.5 20h7a3.5 3.5 0 0 1-7 0z`,
  hourglass: "M4 1.5h16V5l-6 7 6 7v3.5H4V19l6-7-6-7z",
  circle: disc(12, 12, 10),
  triangle: "M12 2l11 19H1z",
  key: `M9.5 12.5A6.3 6.3 0 1 1 14.5 12.5V15H19v3h-4.5v2H19v3.5H9.5z${disc(12, 6.5, 2.2)}`,
  flag: "M3 1h3l16.5 7L6 15v8H3z",
  ghost: `M3 22.5V10.5a9 9 0 0 1 18 0v12l-4.5-3.5-4.5 3.5L7.5 19z${disc(8.5, 10.5, 1.9)}${disc(15.5, 10.5, 1.9)}`,
  square: "M3 3h18v18H3z",
  arrow: "M23 12L12 22.5V16H1.5V8H12V1.5z",
  cup: "M2 5h16v2a5.3 5.3 0 0 1 0 10.5c-1 2.5-3 3.5-5 3.5H7c-3 0-5-2-5-5zM18 10v4.5a2.3 2.3 0 0 0 0-4.5z",
  paw: `M12 11c4 0 8 6 7 9.5-1 3-4.5 1-7 1s-6 2-7-1C4 17 8 11 12 11z${disc(3, 11, 2.7)}${disc(8.3, 4.8, 3)}${disc(15.7, 4.8, 3)}${disc(21, 11, 2.7)}`,
  cross: "M5.5 1.5L12 8l6.5-6.5 4 4L16 12l6.5 6.5-4 4L12 16l-6.5 6.5-4-4L8 12 1.5 5.5z",
  shield: "M12 1l9.5 3.5V11c0 6-4 10-9.5 12.5C6.5 21 2.5 17 2.5 11V4.5z",
  mountain: "M.5 21L9 3l5 10.5L17.5 9l6 12z",
});

// Their number shares no factor with that of the shapes, so a shape's patterns differ in colour.
const INKS = ["#C62F2F", "#1B6FC2", "#C27A00", "#1E7D45", "#B83280", "#4A3FA6", "#0B8291"];
const PATTERNS = ["solid", "reversed", "outline", "barred"];
const SINGLE_FACES = SHAPES.length * PATTERNS.length;
const WIDEST_NAME = 9;

function singleFace(index) {
  const [label, outline] = SHAPES[index % SHAPES.length];
  const pattern = PATTERNS[Math.floor(index / SHAPES.length)];
  const parts = [...backdrop(pattern), shape(outline, 0, 0, pattern === "solid" ? 27 : 23)];
  return { pattern, parts, label: pattern === "solid" ? label : `${pattern} ${label}` };
}

/** Two shapes on a tile give more faces than the largest board has pairs. */
function doubleFace(index) {
  const rank = index - SINGLE_FACES;
  const round = Math.floor(rank / SHAPES.length);
  const [upper, lower] = [rank, rank + round].map((at) => SHAPES[at % SHAPES.length]);
  const pattern = PATTERNS[Math.floor(round / SHAPES.length) % PATTERNS.length];
  const parts = [...backdrop(pattern), shape(upper[1], -4, -9, 17), shape(lower[1], 4, 9, 17)];
  return { pattern, parts, label: `${pattern} ${upper[0]} and ${lower[0]}` };
}

/** The small shape tells tiles apart where a font lacks the name, or the name is cut short. */
function namedFace(index, name) {
  const letters = Array.from(new Intl.Segmenter().segment(name), (part) => part.segment);
  const shown =
    letters.length > WIDEST_NAME ? [...letters.slice(0, WIDEST_NAME - 1), "…"] : letters;
  const ems = shown.reduce((sum, letter) => sum + (letter.codePointAt(0) < 0x2100 ? 0.6 : 1), 0);
  // Emoji arrive without the selector that asks for their coloured form.
  const text = shown
    .map((letter) => letter.replace(/^\p{Extended_Pictographic}$/u, "$&\ufe0f"))
    .join("");
  const size = Math.max(9, Math.min(23, 31 / ems));
  const squeeze = ems * size > 32 ? { textLength: 32, lengthAdjust: "spacingAndGlyphs" } : {};
  const writing = drawing("text", { y: 6, "font-size": size, ...squeeze }, text);
  const parts = [shape(SHAPES[index % SHAPES.length][1], 0, -13, 10), writing];
  return { pattern: "solid", parts, label: name };
}

function shape(outline, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return drawing("path", { class: "shape", d: outline, transform });
}

function backdrop(pattern) {
  if (pattern === "reversed")
    return [drawing("rect", { x: -16, y: -19, width: 32, height: 38, rx: 4 })];
  if (pattern === "barred")
    return [drawing("path", { d: "M-15-19h30v4.5h-30zM-15 19h30v-4.5h-30z" })];
  return [];
}

/** The kind of a tile that has no face yet. */
export const BLANK = -2;

// Three boulders, each as its outline, its sunlit top and a crack.
const BOULDERS = [
  [
    "M-18 8l1-16 8-10 14-2 11 8 3 17-4 13-13 3-15-2z",
    "M-17-8l8-10 14-2 11 8-8 9-15 2z",
    "M8-3l-2 9 5 6",
  ],
  [
    "M-19 4l3-15 11-9 15 2 8 11 1 16-7 11-16 1-11-5z",
    "M-16-11l11-9 15 2 8 11-12 4-14-1z",
    "M-8-4l2 8-5 7",
  ],
  [
    "M-17 13l-2-16 6-13 12-4 14 5 6 15-2 15-10 6-16-1z",
    "M-19-3l6-13 12-4 14 5 1 9-17 5z",
    "M-3-1l4 8-2 8",
  ],
];

/** The look of a kind, counted from 1: its own picture, or else one of our faces with any name. */
export function lookOf(kind, name, picture) {
  if (kind === BLANK) return { node: drawing("g"), label: "blank tile" };
  if (picture) {
    const box = { x: -17.5, y: -20, width: 35, height: 40, preserveAspectRatio: "none" };
    const node = drawing("image", { class: "picture", href: picture, ...box });
    return { node, label: name ?? `kind ${kind}` };
  }
  const faceOf = name ? namedFace : kind <= SINGLE_FACES ? singleFace : doubleFace;
  const { pattern, parts, label } = faceOf(kind - 1, name);
  const attributes = { class: `face ${pattern}`, color: INKS[(kind - 1) % INKS.length] };
  return { node: drawing("g", attributes, ...parts), label };
}

export function tileOf(tile, kind, look) {
  const plate = (y, paint) =>
    drawing("rect", { x: -18.5, y, width: 37, height: 42, rx: 6, ...paint });
  const target = { x: -20, y: -22.5, width: CELL_WIDTH, height: CELL_HEIGHT, fill: "transparent" };
  const plates = [
    drawing("rect", target),
    plate(-18, { fill: "#c4b48a" }),
    plate(-21, { class: "top" }),
  ];
  const body = drawing("g", { class: "body" }, ...plates, look.node.cloneNode(true));
  const attributes = { class: "tile", "data-tile": tile, "data-kind": kind };
  return drawing("g", attributes, drawing("title", {}, look.label), body);
}

export function stoneOf([row, col]) {
  const [outline, top, crack] = BOULDERS[(row + 2 * col) % BOULDERS.length];
  return drawing(
    "g",
    { class: "stone", "stroke-width": 1.5 },
    drawing("title", {}, "stone"),
    drawing("ellipse", { cy: 17, rx: 19, ry: 6, fill: "#0b24188c" }),
    drawing("path", { d: outline, fill: "#858b91", stroke: "#2f3438" }),
    drawing("path", { d: top, fill: "#b4babf", transform: "scale(0.95)" }),
    drawing("path", { d: crack, fill: "none", stroke: "#565c62" }),
  );
}
