// Other tabs have the same games. This one catches up with them just before it is used, and no
// sooner: what it then stores can't be older than what they have stored.

import { browserStore } from "../../shared/store.js";

const OWN_ENTRIES = ["in-play", "unplayed"]; // each tab has its own game in play

export class OtherTabs {
  /** `onChange(name)` hears of each entry that another tab writes, until `signal` aborts. */
  constructor(queue, onChange, signal) {
    Object.assign(this, { queue, prefix: `${queue.key}/`, mayBeBehind: true });
    const hear = ({ key }) => {
      if (!key?.startsWith(this.prefix)) return;
      this.mayBeBehind = true;
      onChange(key.slice(this.prefix.length));
    };
    window.addEventListener("storage", hear, { signal });
    const comeBack = () => {
      this.mayBeBehind = true; // a tab that a phone put to sleep may have heard nothing
      this.catchUp();
    };
    window.addEventListener("focus", comeBack, { signal });
  }

  catchUp() {
    if (!this.mayBeBehind) return;
    this.mayBeBehind = false;
    const differs = ([name, entry]) =>
      !OWN_ENTRIES.includes(name) &&
      JSON.stringify(entry) !== JSON.stringify(this.queue.entries[name]);
    const changed = Object.entries(browserStore.under(this.prefix)).filter(differs);
    if (changed.length) this.queue.push({ type: "catch-up", entries: Object.fromEntries(changed) });
  }
}
