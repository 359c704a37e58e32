// Clicks and drags, by mouse or finger. A finger that moves up or down at once scrolls the page.

const SLOP = 5; // CSS pixels that a click may wander
const HOLD_MS = 250; // after which a finger draws in any direction

/**
 * Follow the pointer on `target`. `pointAt(event)` gives its place. `onHover` is told a point,
 * `onDrag` the trail so far, and `onEnd` the whole trail. Hover and end may be told nothing.
 */
export function followPointer(target, { pointAt, onHover, onDrag, onEnd }) {
  let drag;
  const isOurs = (event) => event.pointerId === drag?.start.pointerId;
  const end = (trail) => {
    drag = undefined;
    onEnd(trail);
  };

  target.onpointerdown = (event) => {
    if (!event.isPrimary) return end(); // a second finger zooms
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    drag = { start: event, trail: [pointAt(event)] };
  };
  target.onpointermove = (event) => {
    if (!isOurs(event)) return event.pointerType === "mouse" && onHover(pointAt(event));
    const { start, trail } = drag;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (trail.length === 1 && distance < SLOP) return;
    trail.push(pointAt(event));
    onDrag(trail);
  };
  target.onpointerup = (event) => isOurs(event) && end(drag.trail);
  target.onpointercancel = (event) => isOurs(event) && end();
  target.onpointerleave = (event) => event.pointerType === "mouse" && onHover();
  const holdStill = (event) => {
    if (drag && event.cancelable && event.timeStamp - drag.start.timeStamp > HOLD_MS)
      event.preventDefault();
  };
  target.addEventListener("touchmove", holdStill, { passive: false });
}
