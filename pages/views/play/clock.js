// The time played. The browser stores it apart from the game, since it runs on between moves.

import { browserStore } from "../../shared/store.js";

const KEY = "deadends/1/play:clocks";
const MOST_CLOCKS = 60; // an older game goes on from the time of its last move
const TICK_MS = 200;
const LONGEST_TICK_MS = 5000; // a longer gap means that the computer slept

export function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Each game's whole seconds by its id. The server knows only those up to its last move. */
export const storedClocks = () => ({ ...browserStore.get(KEY) });

export class Clock {
  constructor(onSecond) {
    Object.assign(this, { onSecond, exact: 0, since: null });
    this.timer = setInterval(() => this.tick(), TICK_MS);
  }

  get seconds() {
    return Math.floor(this.exact);
  }

  /** Show the time of this game. It never goes back while the game stays the same. */
  follow({ id, seconds }) {
    this.exact = Math.max(
      seconds,
      Number(storedClocks()[id]) || 0,
      id === this.id ? this.exact : 0,
    );
    this.id = id;
  }

  run(isRunning) {
    this.since = isRunning ? (this.since ?? performance.now()) : null;
  }

  tick() {
    if (this.since === null) return;
    const [before, now] = [this.seconds, performance.now()];
    this.exact += Math.min(now - this.since, LONGEST_TICK_MS) / 1000;
    this.since = now;
    if (this.seconds === before) return;
    this.store();
    this.onSecond();
  }

  store() {
    const { [this.id]: stored = 0, ...others } = storedClocks();
    const latest = Object.fromEntries(Object.entries(others).slice(1 - MOST_CLOCKS));
    browserStore.set(KEY, { ...latest, [this.id]: Math.max(stored, this.seconds) });
  }

  remove() {
    clearInterval(this.timer);
  }
}
