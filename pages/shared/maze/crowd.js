// Guests walking by the engine's odds. No pathing rule is written here.

export const CROWD_SIZE = 30;
const SCATTER = 0.36; // of a cell, so that guests on one cell don't hide each other
const MOST_STAGGER = 200; // steps; guests who never choose would otherwise walk as one

export class Crowd {
  /** `odds` is by [shape, heading, direction]. A state is 4 × cell + heading. */
  constructor(picture, shapes, odds, starts) {
    Object.assign(this, { picture, shapes, odds, starts, steps: 0 });
    this.neighbours = Array(4 * shapes.length);
    const offset = () => SCATTER * (Math.random() - 0.5);
    this.guests = Array.from({ length: CROWD_SIZE }, () =>
      this.admit({ dx: offset(), dy: offset(), stride: Math.random() }),
    );
    for (const guest of this.guests)
      for (let steps = MOST_STAGGER * Math.random(); steps > 0; steps--) this.step(guest);
    this.escaped = 0;
  }

  admit(guest) {
    guest.state = this.starts[Math.floor(Math.random() * this.starts.length)];
    guest.from = guest.state >> 2;
    return guest;
  }

  /** Move everyone on by this many steps, which need not be whole. */
  advance(steps) {
    this.steps += steps;
    for (const guest of this.guests)
      for (guest.stride += steps; guest.stride >= 1; guest.stride--) this.step(guest);
  }

  step(guest) {
    guest.from = guest.state >> 2;
    const row = 16 * this.shapes[guest.from] + 4 * (guest.state & 3);
    let direction = 0;
    let draw = Math.random();
    while (direction < 4 && (draw -= this.odds[row + direction]) >= 0) direction++;
    if (direction === 4) return; // walled in
    const side = 4 * guest.from + direction;
    const cell = (this.neighbours[side] ??= this.picture.beside(guest.from, direction));
    if (cell >= 0) guest.state = 4 * cell + direction;
    else {
      this.escaped++; // the odds lead out of the maze only at an exit
      this.admit(guest);
    }
  }

  /** Where each guest is, in cells. */
  get points() {
    return this.guests.map(({ from, state, stride, dx, dy }) => {
      const [start, end] = [this.picture.cells[from], this.picture.cells[state >> 2]];
      const between = (axis) => start[axis] + stride * (end[axis] - start[axis]) + 0.5;
      return { x: between(0) + dx, y: between(1) + dy };
    });
  }
}
