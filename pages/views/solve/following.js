// A solution to follow beside the real game: large buttons, the arrow keys, and a place that stays.

import { componentOf, element, isUpright } from "../../shared/base.js";
import { Playback } from "../../shared/board/playback.js";
import { ARROWS, onKeys } from "../../shared/keys.js";
import { browserStore, tabStore } from "../../shared/store.js";

const PLACE_KEY = "deadends/1/solve:place";
const STORES = [tabStore, browserStore];
const PHONE_SHARE = 0.3; // of the screen's height, which leaves room for a picture's reading

class Following extends Playback {
  constructor(root, component) {
    super(root, component);
    const { backButton, stepButton } = this;
    stepButton.textContent = "Next";
    this.toolbar.before(element("div", { className: "toolbar large" }, backButton, stepButton));
    for (const control of [this.playButton, this.speedButton]) control.remove();
    onKeys(document, (event) => root.isConnected && this.onKey(event), component.signal);
  }

  /** Open at the stored place, if that is in this very solution. */
  update({ data }) {
    this.board.tallest = data.has_reading && isUpright() ? PHONE_SHARE * innerHeight : Infinity;
    this.solution = JSON.stringify([data.board.kinds, data.frames.map(({ chosen }) => chosen)]);
    const places = STORES.map((store) => store.get(PLACE_KEY));
    const step = places.find((place) => place?.solution === this.solution)?.step;
    super.update({ data: { ...data, start: data.frames[step] ? step : 0 } });
  }

  /** Only a step that the user takes is stored, so a look at other rules loses no place. */
  stopAt(step) {
    super.stopAt(step);
    for (const store of STORES) store.set(PLACE_KEY, { solution: this.solution, step });
  }

  onKey({ key }) {
    const [, right] = ARROWS[key] ?? [];
    if (right && this.frames[this.step + right]) this.stopAt(this.step + right);
    return Boolean(right);
  }
}

export default componentOf(Following);
