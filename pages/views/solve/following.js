// A solution to follow beside the real game: large buttons, the arrow keys, and a place that stays.

import { componentOf, element } from "../../shared/base.js";
import { Playback } from "../../shared/board/playback.js";
import { ARROWS, onKeys } from "../../shared/keys.js";
import { browserStore, tabStore } from "../../shared/store.js";

const PLACE_KEY = "deadends/1/solve:place";

class Following extends Playback {
  constructor(root, component) {
    super(root, component);
    this.stepButton.textContent = "Next";
    const buttons = element(
      "div",
      { className: "toolbar large" },
      this.backButton,
      this.stepButton,
    );
    root.lastChild.before(buttons);
    for (const control of [this.playButton, this.speedButton]) control.remove();
    this.listening = new AbortController();
    onKeys(document, (event) => root.isConnected && this.onKey(event), this.listening.signal);
  }

  /** Open at the stored place, if that is in this very solution. */
  update({ data }) {
    this.solution = JSON.stringify([data.board.kinds, data.frames.map(({ chosen }) => chosen)]);
    const places = [tabStore, browserStore].map((store) => store.get(PLACE_KEY));
    const step = places.find((place) => place?.solution === this.solution)?.step;
    this.isOpening = true;
    super.update({ data: { ...data, start: data.frames[step] ? step : 0 } });
    this.isOpening = false;
  }

  /** Only a step that the user takes is stored, so a look at other rules loses no place. */
  goTo(step) {
    super.goTo(step);
    for (const store of this.isOpening ? [] : [tabStore, browserStore])
      store.set(PLACE_KEY, { solution: this.solution, step });
  }

  onKey({ key }) {
    const [, right] = ARROWS[key] ?? [];
    if (right && this.frames[this.step + right]) this.stopAt(this.step + right);
    return Boolean(right);
  }

  remove() {
    this.listening.abort();
    super.remove();
  }
}

export default componentOf(Following);
