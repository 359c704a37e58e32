// The kinds to choose from in the editor: those on the board, with their counts, and a new one.

import { element } from "../../shared/base.js";
import { drawing } from "../../shared/board/tiles.js";
import { lookOf, tileOf } from "../../shared/board/tiles.js";

export class Palette {
  constructor() {
    this.node = element("div", { className: "palette", role: "group", ariaLabel: "Kinds" });
    this.buttons = new Map();
  }

  update(view) {
    if (view.names !== this.names) this.clear(view.names);
    const counts = new Map();
    for (const kind of view.kinds) if (kind > 0) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    let unused = 1;
    while (counts.has(unused)) unused += 1;
    this.kind ??= counts.keys().next().value ?? unused;

    // A kind keeps its button when its last tile goes, so that none moves under the pointer.
    for (const kind of [...[...counts.keys()].sort((a, b) => a - b), unused, this.kind])
      if (!this.buttons.has(kind)) this.add(kind, lookOf(kind, view.names[kind], view.faces[kind]));
    for (const [kind, button] of this.buttons) {
      button.lastChild.textContent = counts.get(kind) ?? "new";
      button.classList.toggle("odd", counts.get(kind) % 2 === 1);
    }
    this.choose(this.kind);
  }

  clear(names) {
    Object.assign(this, { names, kind: undefined });
    this.buttons.clear();
    this.node.replaceChildren();
  }

  add(kind, look) {
    const tile = drawing("svg", { viewBox: "-20 -24 40 48" }, tileOf(0, kind, look));
    const options = { ariaLabel: look.label, onclick: () => this.choose(kind) };
    this.buttons.set(
      kind,
      this.node.appendChild(element("button", options, tile, element("span"))),
    );
  }

  choose(kind) {
    this.kind = kind;
    for (const [each, button] of this.buttons) button.ariaPressed = String(each === kind);
  }
}
