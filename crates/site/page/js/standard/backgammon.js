import { PartsBoard } from '../boards/parts.js';

export class BackgammonBoard extends PartsBoard {
  /** One play has up to four arrows, so those of more would hide each other. */
  marked = 1;

  /** One man. */
  lifted() {
    return this.picture.spares[this.view?.turn ?? 0][0];
  }

  /** A whole stack must not slide. The points of the last play are lit instead. */
  animate() {}

  /** A play's squares are in pairs, one for each step. @param {number[]} squares */
  drawCandidate(squares) {
    return squares.flatMap((_, place) => (place % 2 === 0 ? super.drawCandidate(squares.slice(place, place + 2)) : []));
  }
}
