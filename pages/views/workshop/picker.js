// The mazes of a park, as thumbnails to choose from.

import { componentOf, element } from "../../shared/base.js";
import { MazePicture } from "../../shared/maze/drawing.js";

const THUMBNAIL = 84;

function thumbnail({ maze, title, lines }, onclick) {
  const picture = new MazePicture(maze, { upright: true });
  const canvas = element("canvas");
  picture.draw(picture.prepare(canvas, picture.scaleToFit(THUMBNAIL, THUMBNAIL)));
  const words = [element("b", {}, title), ...lines.map((line) => element("span", {}, line))];
  return element(
    "button",
    { onclick },
    element("div", { className: "picture" }, canvas),
    element("div", {}, ...words),
  );
}

class PickerView {
  constructor(root) {
    this.row = root.appendChild(element("div", { className: "toolbar mazes" }));
  }

  update({ data, setTriggerValue }) {
    this.pick = (index) => setTriggerValue("picked", index);
    if (data.id !== this.id)
      this.row.replaceChildren(
        ...data.mazes.map((entry, index) => thumbnail(entry, () => this.pick(index))),
      );
    this.id = data.id;
    [...this.row.children].forEach((button, index) => (button.ariaPressed = index === data.chosen));
  }
}

export default componentOf(PickerView);
