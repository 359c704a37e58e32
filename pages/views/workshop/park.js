// Mazes of a park, as cards to choose from.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { MazePicture } from "../../shared/maze/drawing.js";

const THUMBNAIL = 60; // in CSS pixels

function card({ ride, name, place, maze, size, share, needsFix, traps }) {
  const canvas = element("canvas", { width: 0, height: 0 });
  const picture = maze && new MazePicture(maze);
  picture?.draw(picture.prepare(canvas, picture.scaleToFit(THUMBNAIL, THUMBNAIL)));
  const figure = element("b", { className: needsFix ? "bad" : "good" }, share);
  const lines = [
    element("b", {}, name),
    share ? element("span", {}, figure, " want out") : element("span", {}, place),
    element("span", {}, element("b", { className: "bad", hidden: !traps }, "Trap: "), size),
  ];
  const title = `${name}: ride ${ride}, ${place}`;
  return element("button", { value: ride, title }, canvas, ...lines);
}

class Cards {
  constructor(root) {
    this.root = Object.assign(root, { className: "toolbar" });
    this.queue = queueOf("workshop");
  }

  update({ data }) {
    const listed = JSON.stringify(data.mazes);
    if (listed !== this.listed) this.root.replaceChildren(...data.mazes.map(card));
    this.listed = listed;
    const { ride } =
      this.queue.after(data.answered).findLast(({ type }) => type === "choose") ?? data;
    for (const button of this.root.children) {
      button.ariaPressed = Number(button.value) === ride;
      button.onclick = () => {
        this.queue.push({ type: "choose", project: data.project, ride: Number(button.value) });
        this.update({ data });
      };
    }
  }
}

export default componentOf(Cards);
