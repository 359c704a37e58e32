// What a pointer's path and a key press mean to the editor.

/** The cells on a straight line after `from`, up to `to`. A quick drag skips cells. */
export function cellsBetween(view, from, to) {
  const [start, end] = [view.pointOf(from), view.pointOf(to)];
  const length = Math.max(...end.map((place, axis) => Math.abs(place - start[axis])));
  const pointAt = (share) => end.map((place, axis) => start[axis] + (place - start[axis]) * share);
  return Array.from({ length }, (_, step) =>
    view.cellOf(pointAt((step + 1) / length).map(Math.round)),
  );
}

/** "undo" or "redo", unless the keys belong to a field that the user is typing in. */
export function shortcutOf(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.closest?.("input, textarea")) return null;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
}
