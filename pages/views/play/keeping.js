// What the browser keeps for the player: the game and its clock. The server keeps neither past
// the session, so no one else can come upon them.

import { element } from "../../shared/base.js";

const STORAGE_KEY = "deadends-game";

/** Each tab keeps its own game through a reload. A new tab starts with the one played last. */
const STORES = ["sessionStorage", "localStorage"];

export function keep(game) {
  for (const store of STORES) {
    try {
      window[store].setItem(STORAGE_KEY, JSON.stringify(game));
    } catch {
      // Storage is full or turned off. The game goes on, and can still be saved to a file.
    }
  }
}

export function kept() {
  for (const store of STORES) {
    try {
      const game = JSON.parse(window[store].getItem(STORAGE_KEY));
      if (game) return game;
    } catch {
      // Storage is turned off, or holds something else.
    }
  }
  return null;
}

/** The time played. It stands still while the page is out of sight. */
export class Clock {
  constructor() {
    this.node = element("span", { className: "count clock", role: "timer" });
    this.running = false;
    this.set(0);
    this.timer = setInterval(
      () => this.running && !document.hidden && this.set(this.seconds + 1),
      1000,
    );
  }

  set(seconds) {
    this.seconds = seconds;
    this.node.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  remove() {
    clearInterval(this.timer);
  }
}
