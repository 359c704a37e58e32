// The mazes of a park, as cards to choose from. Scenery folds away.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { MazePicture } from "../../shared/maze/drawing.js";

const THUMBNAIL = 60; // in CSS pixels

function thumbnail(maze) {
  const canvas = element("canvas", { width: 0, height: 0 });
  if (maze) {
    const picture = new MazePicture(maze, { upright: true });
    picture.draw(picture.prepare(canvas, picture.scaleToFit(THUMBNAIL, THUMBNAIL)));
  }
  return element("div", { className: "picture" }, canvas);
}

function card({ ride, name, place, maze, size, share, needsFix, traps }, onclick) {
  const figure = element("b", { className: needsFix ? "bad" : "good" }, share);
  const lines = [
    element("b", { className: "name" }, name),
    share ? element("span", {}, figure, " want out") : element("span", {}, place),
    element("span", { className: "size" }, size),
  ];
  const flag = traps ? [element("span", { className: "flag" }, "Trap")] : [];
  const properties = { onclick, value: ride, title: `${name}: ride ${ride}, ${place}` };
  return element("button", properties, thumbnail(maze), element("div", {}, ...lines), ...flag);
}

class ParkList {
  constructor(root) {
    this.root = root;
    this.queue = queueOf("workshop");
    this.rides = element("div", { className: "toolbar cards" });
    this.scenery = element("div", { className: "toolbar cards" });
    this.summary = element("summary");
    this.fold = element("details", {}, this.summary, this.scenery);
    root.append(this.rides, this.fold);
  }

  update({ data }) {
    this.data = data;
    const listed = JSON.stringify(data.mazes);
    if (listed !== this.listed) this.fill(data.mazes);
    this.listed = listed;
    this.showChoice();
  }

  fill(mazes) {
    const cards = (isScenery) =>
      mazes
        .filter((maze) => maze.isScenery === isScenery)
        .map((maze) => card(maze, () => this.choose(maze.ride)));
    this.rides.replaceChildren(...cards(false));
    this.scenery.replaceChildren(...cards(true));
    const count = this.scenery.children.length;
    this.fold.hidden = !count;
    this.fold.open ||= count === mazes.length;
    this.summary.textContent = `Scenery: ${count} with no entrance or exit`;
  }

  choose(ride) {
    this.queue.push({ type: "choose", project: this.data.project, ride });
    this.showChoice();
  }

  showChoice() {
    const unanswered = this.queue.after(this.data.answered);
    const { ride } = unanswered.findLast(({ type }) => type === "choose") ?? this.data;
    for (const button of this.root.querySelectorAll("button"))
      button.ariaPressed = Number(button.value) === ride;
  }
}

export default componentOf(ParkList);
