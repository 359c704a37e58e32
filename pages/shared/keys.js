// The keys that mean the same on every page: undo, redo and the arrows.

/** The rows down and the columns to the right that each arrow key goes. */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const TAKES_TEXT = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const TAKES_KEYS = "input, select, textarea, dialog, [role=dialog], [role=menu], [role=tab]";

const isIn = (event, selector) => event.composedPath()[0].closest?.(selector);

/** Call `listener("undo")` on Ctrl+Z, and `listener("redo")` on Ctrl+Y or Ctrl+Shift+Z. */
export function onUndoKeys(listener, signal) {
  const hear = (event) => {
    if (!(event.ctrlKey || event.metaKey) || isIn(event, TAKES_TEXT)) return;
    const type = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!type) return;
    event.preventDefault();
    listener(type);
  };
  document.addEventListener("keydown", hear, { signal });
}

/**
 * Hear plain keys anywhere in `target`, unless the focus is on something with its own use for them.
 * `listener(event)` returns whether it has used the key. Both functions stop when `signal` aborts.
 */
export function onKeys(target, listener, signal) {
  const hear = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isIn(event, TAKES_KEYS)) return;
    if (!event.defaultPrevented && listener(event)) event.preventDefault();
  };
  target.addEventListener("keydown", hear, { signal });
}
