// What the browser stores, as JSON. The server keeps nothing of a user's past their session.

class Store {
  constructor(storageName) {
    this.storageName = storageName;
  }

  /** The value under `key`, or null if there is none that can be read. */
  get(key) {
    try {
      return JSON.parse(window[this.storageName].getItem(key));
    } catch {
      return null;
    }
  }

  /** Keep `value`, or remove the key if it is null. False if storage is full or turned off. */
  set(key, value) {
    try {
      if (value === null) window[this.storageName].removeItem(key);
      else window[this.storageName].setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /** The values whose keys start with `prefix`, by the rest of their keys. Broken JSON is text. */
  under(prefix) {
    try {
      const found = Object.entries(window[this.storageName])
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, text]) => [key.slice(prefix.length), this.get(key) ?? text]);
      return Object.fromEntries(found);
    } catch {
      return {};
    }
  }
}

/** This tab's own, until it is closed. */
export const tabStore = new Store("sessionStorage");
/** Shared by all tabs, and there after the browser is closed. */
export const browserStore = new Store("localStorage");
