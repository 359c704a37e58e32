// Small pieces that the cover and the dialogs share.

import { element } from "../../shared/base.js";
import { button } from "../../shared/board/board.js";

export function stars(count) {
  const star = (at) =>
    element("span", { className: at < count ? "earned" : "", style: `--place: ${at}` }, "★");
  const ariaLabel = `${count} of 3 stars`;
  return element("span", { className: "stars", role: "img", ariaLabel }, ...[0, 1, 2].map(star));
}

export function linkTo(query) {
  return `${location.origin}${location.pathname}?${new URLSearchParams(query)}`;
}

/** A text with a button that copies it. Where a page may not do that, the text is selected. */
export function copyable(text, label) {
  const code = element("code", {}, text);
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
    }
  });
  return element("div", { className: "copyable" }, code, copy);
}

export function checkbox(label, checked, onChange) {
  const box = element("input", {
    type: "checkbox",
    checked,
    onchange: () => onChange(box.checked),
  });
  return element("label", { className: "check" }, box, label);
}

/** A checkbox for one of the player's options, which the browser keeps. */
export function optionBox(play, name, label) {
  return checkbox(label, play.options[name], (isOn) =>
    play.push("options", { options: { [name]: isOn } }),
  );
}
