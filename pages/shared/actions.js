// The browser's half of `StoredState` (state.py): a page's stored work, and its queue of actions.
//
// A view paints an action at once and pushes it here. Every message holds all the actions that
// are unanswered, since Streamlit may deliver only the latest. The tab stores them beside the
// work that they follow, so a reload or a new server is given both and carries on.

import { element, isUpright } from "./base.js";
import { isConnected, onConnection } from "./connection.js";
import { browserStore, tabStore } from "./store.js";

const PREFIX = "deadends/1/"; // the number is the version of how entries and actions are stored
const PATIENCE_MS = 1000;
const MOST_ANSWERED = 100; // a view's data can arrive a little after the queue's

class ActionQueue {
  constructor(name) {
    this.key = PREFIX + name;
    const { answered = 0, entries = {} } = tabStore.get(this.key) ?? {};
    const actions = tabStore.get(`${this.key}:actions`);
    this.answered = answered;
    this.entries = entries;
    this.actions = actions?.[0]?.number === answered + 1 ? actions : [];
    this.isStored = true;
  }

  /** Queue an action, such as `{ type: "pick", tile: 7 }`. Returns its number. */
  push(action) {
    const number = (this.unanswered.at(-1)?.number ?? this.answered) + 1;
    this.actions.push({ ...action, number });
    tabStore.set(`${this.key}:actions`, this.unanswered);
    this.send();
    return number;
  }

  /** The actions that a view must paint over a state that has `answered` so many. */
  after(answered) {
    return this.actions.filter(({ number }) => number > answered);
  }

  get unanswered() {
    return this.after(this.answered);
  }

  update({ data, setStateValue, parentElement }) {
    const isNewListener = data.session !== this.session || parentElement !== this.parentElement;
    Object.assign(this, { session: data.session, setStateValue, parentElement });
    if (data.entries === null) {
      this.stored = this.gather(data.olderKeys);
      this.send();
    } else {
      this.stored = undefined;
      this.store(data);
      if (isNewListener && this.unanswered.length) this.send();
    }
    showWaiting();
  }

  /** All that a new session needs. */
  gather(olderKeys) {
    const older = (store) =>
      Object.fromEntries(olderKeys.map((key) => [key, store.get(key)]).filter(([, old]) => old));
    const shared = browserStore.under(`${this.key}/`);
    this.unchanged = { ...shared, ...this.entries };
    return {
      tab: { ...older(tabStore), ...this.entries },
      browser: { ...older(browserStore), ...shared },
      upright: isUpright(),
    };
  }

  store({ answered, entries, takenOver }) {
    const before = this.unchanged ?? this.entries;
    const changed = Object.keys({ ...this.entries, ...entries }).filter(
      (name) => JSON.stringify(entries[name]) !== JSON.stringify(before[name]),
    );
    Object.assign(this, { answered, entries, unchanged: undefined });
    this.actions = this.after(answered - MOST_ANSWERED);
    this.isStored = [
      tabStore.set(this.key, { answered, entries }),
      tabStore.set(`${this.key}:actions`, this.unanswered),
      ...changed.map((name) => browserStore.set(`${this.key}/${name}`, entries[name] ?? null)),
    ].every(Boolean);
    for (const key of this.isStored ? takenOver : [])
      for (const store of [tabStore, browserStore]) store.set(key, null);
  }

  /** An entry as the page stored it last, which is beside any that it could not read. */
  entry(name) {
    return `${name}~` in this.entries ? this.entry(`${name}~`) : this.entries[name];
  }

  send() {
    const { session, answered, stored, unanswered } = this;
    this.setStateValue?.("message", { session, answered, stored, actions: unanswered });
    showWaiting();
  }
}

const queues = new Map();

/** The queue of the `StoredState` with this name. */
export function queueOf(name) {
  if (!queues.has(name)) queues.set(name, new ActionQueue(name));
  return queues.get(name);
}

const notice = document.body.appendChild(
  element("div", { className: "waiting", role: "status", hidden: true }),
);
let wait = { for: undefined, timer: undefined, isLong: false };

function showWaiting() {
  const queue = [...queues.values()].find(({ parentElement }) => parentElement?.isConnected);
  const [oldest] = queue?.unanswered ?? [];
  if (oldest !== wait.for) {
    clearTimeout(wait.timer);
    wait = { for: oldest, timer: oldest && setTimeout(losePatience, PATIENCE_MS), isLong: false };
  }
  notice.textContent = queue ? noticeFor(queue) : "";
  notice.hidden = !notice.textContent;
  document.body.dataset.unanswered = queue?.unanswered.length ?? 0;
}

function losePatience() {
  wait.isLong = true;
  showWaiting();
}

function noticeFor(queue) {
  if (!queue.isStored) return "This browser can’t keep your work. Save it to a file.";
  if (!isConnected()) return "No connection. What you did is kept until it is back.";
  return wait.isLong ? "Waiting for the server…" : "";
}

onConnection(showWaiting);

export default function (component) {
  queueOf(component.data.name).update(component);
  return () => setTimeout(showWaiting);
}
