import { animate, drawn, fill, pointIn, svg } from '../dom.js';
import { UNIT } from '../boards/board.js';
import { GridBoard } from './grid.js';

/** @import { Placed } from '../boards/board.js' */

const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

export class Connect4Board extends GridBoard {
  marked = 7;
  #hover = svg('g', { class: 'hover' });

  refresh() {
    const last = this.lastMove?.squares[0];
    fill(this.#hover);
    fill(this.layers.over, this.#hover, last !== undefined && [this.at(last, svg('circle', { class: 'latest', r: 43 })), ...this.#fours(last)]);
  }

  /** Lines through the fours that a disc has made. @param {number} square */
  #fours(square) {
    const reach = (/** @type {number} */ right, /** @type {number} */ up, from = square, length = 0) => {
      const [column, row] = this.cell(from);
      const next = this.square(column + right, row + up);
      /** @type {{x: number, y: number, length: number}} */
      const end = next !== null && this.grid.cells[next] === this.grid.cells[square] ? reach(right, up, next, length + 1) : { ...this.centre(from), length };
      return end;
    };
    return DIRECTIONS.map(([right, up]) => {
      const [one, other] = [reach(right, up), reach(-right, -up)];
      return one.length + other.length >= 3 && svg('path', { class: 'four', d: `M${one.x} ${one.y}L${other.x} ${other.y}` });
    });
  }

  /** @param {Placed} move */
  animate({ squares: [square] }) {
    const fall = this.centre(square).y + UNIT / 2;
    animate(this.pieceOn(square), [
      { transform: `translateY(${-fall}px)`, easing: 'cubic-bezier(.5, 0, .9, .6)' },
      { transform: 'none', offset: 0.75, easing: 'ease-out' },
      { transform: 'translateY(-14px)', offset: 0.87, easing: 'ease-in' },
      { transform: 'none' },
    ], { duration: 19 * Math.sqrt(fall) });
  }

  /** The whole height of a column counts, above the rack too. @param {MouseEvent} event */
  squareAt(event) {
    return this.square(Math.floor(pointIn(this.drawing, event).x / UNIT), 0);
  }

  /** @param {number | null} square */
  #dropInto(square) {
    return this.moves.find(({ squares }) => square !== null && this.cell(squares[0])[0] === this.cell(square)[0]);
  }

  /** @param {number | null} square */
  point(square) {
    const move = this.#dropInto(square);
    fill(this.#hover, move && svg('g', { transform: `translate(${this.centre(move.squares[0]).x} -55)` }, drawn(this.picture.spares[this.view?.turn ?? 0][0])));
  }

  /** @param {number | null} square */
  press(square) {
    const move = this.#dropInto(square);
    if (move) this.play(move.move);
  }

  /** @param {string} key */
  key(key) {
    if (/^[1-7]$/.test(key)) this.press(Number(key) - 1);
    return /^[1-7]$/.test(key);
  }

  /** @param {number} square */
  describe(square) {
    return { X: 'yellow', O: 'red' }[this.grid.cells[square]] ?? 'empty';
  }
}
