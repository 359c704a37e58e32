// Keeps the latest maze in this tab's storage, and hands it back after a reload. It shows nothing.

const STORAGE_KEY = "deadends-maze";

export default function ({ data, setStateValue }) {
  try {
    if (data.maze) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(data.maze));
    else if (data.wanted && sessionStorage.getItem(STORAGE_KEY))
      setStateValue("maze", JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
  } catch {
    // Storage is full or turned off. The maze can still be saved to a file.
  }
}
