// Tells a new session which game the browser has kept. It shows nothing.

import { componentOf } from "../../shared/base.js";
import { kept } from "./keeping.js";

/** Whether the player has just come by a link that asks for a game, and not by a reload. */
function cameByLink() {
  const [visit] = performance.getEntriesByType("navigation");
  const address = new URL(visit.name);
  const isFirst = !window.deadendsHasGreeted;
  window.deadendsHasGreeted = true;
  const asksForGame = address.pathname === location.pathname && address.search !== "";
  return isFirst && visit.type === "navigate" && asksForGame;
}

class Greeting {
  constructor(root, { setStateValue }) {
    setStateValue("greeting", { kept: kept(), linked: cameByLink() });
  }

  update() {}
}

export default componentOf(Greeting);
