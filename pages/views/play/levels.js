// The map of progress through the journey or a pack. A click on a stop asks for its level.

import { element } from "../../shared/base.js";
import { counted } from "../../shared/board/board.js";

const STOPS_IN_A_ROW = 8;

export default function ({ data: { stars, news, isAllOpen }, parentElement, setTriggerValue }) {
  const next = stars.indexOf(0) + 1;
  const stops = stars.map((count, at) => {
    const level = at + 1;
    const note = count ? "★".repeat(count).padEnd(3, "☆") : (news[level] ?? "");
    const properties = {
      ariaLabel: `Level ${level}${count ? `, ${counted(count, "star")}` : ""}`,
      className: level === next ? "next" : count ? "won" : "ahead",
      disabled: !isAllOpen && !count && level !== next,
      onclick: () => setTriggerValue("level", level),
    };
    return element("button", properties, element("b", {}, level), element("small", {}, note));
  });
  const map = (parentElement.map ??= parentElement.appendChild(
    element("div", { className: "map" }),
  ));
  map.replaceChildren();
  while (stops.length) map.append(element("div", {}, ...stops.splice(0, STOPS_IN_A_ROW)));
}
