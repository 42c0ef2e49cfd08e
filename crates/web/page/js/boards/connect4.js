import { animate, fill, svg } from '../dom.js';
import { Board, UNIT } from './board.js';

/** @import { Move, View } from '../engine/messages.js' */

const HOLE = 40;
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/** The sides differ in their emblems as well as their colours. @param {number} side */
const disc = (side) => svg('g', { class: `disc side${side}` },
  svg('circle', { r: 44 }),
  side === 0 ? svg('path', { class: 'emblem', d: 'M-13-13l26 26M13-13l-26 26' }) : svg('circle', { class: 'emblem', r: 17 }));

export class Connect4Board extends Board {
  margin = [UNIT, 14, 44, 14];
  marked = 7;
  #hover = svg('g', { class: 'hover' });

  /** It has no other way up. @param {View} view @param {boolean} _flipped @param {boolean} isPlayable */
  show(view, _flipped, isPlayable) {
    fill(this.#hover);
    super.show(view, false, isPlayable);
  }

  /** @param {string} glyph */
  drawPiece(glyph) {
    return glyph !== ' ' && disc('XO'.indexOf(glyph));
  }

  /** The rack stands in front of the discs, so that they fall behind it. */
  refresh() {
    const [width, height] = [this.grid.width * UNIT, this.grid.height * UNIT];
    const hole = (/** @type {number} */ square) => {
      const { x, y } = this.centre(square);
      return `M${x - HOLE} ${y}a${HOLE} ${HOLE} 0 1 0 ${2 * HOLE} 0a${HOLE} ${HOLE} 0 1 0 ${-2 * HOLE} 0`;
    };
    const outline = `M6-8H${width - 6}q20 0 20 20V${height + 24}q0 20-20 20H6q-20 0-20-20V12q0-20 20-20z`;
    const numbers = this.squares.slice(0, this.grid.width).map((column) =>
      svg('text', { class: 'column', x: this.centre(column).x, y: height + 18 }, String(column + 1)));
    const last = this.lastMove?.squares[0];
    fill(this.layers.over,
      svg('path', { class: 'rack', d: outline + this.squares.map(hole).join('') }), numbers, this.#hover,
      last !== undefined && [this.at(last, svg('circle', { class: 'latest', r: HOLE + 3 })), ...this.#fours(last)]);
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

  /** @param {Move} move */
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
    const { left, width } = this.drawing.getBoundingClientRect();
    const x = ((event.clientX - left) / width) * (this.grid.width * UNIT + 2 * this.margin[1]) - this.margin[1];
    return this.square(Math.floor(x / UNIT), 0);
  }

  /** @param {number | null} square */
  #dropInto(square) {
    return this.moves.find(({ squares }) => square !== null && this.cell(squares[0])[0] === this.cell(square)[0]);
  }

  /** @param {number | null} square */
  point(square) {
    const move = this.#dropInto(square);
    fill(this.#hover, move && svg('g', { transform: `translate(${this.centre(move.squares[0]).x} -55)` }, disc(this.view?.turn ?? 0)));
  }

  /** @param {number | null} square */
  press(square) {
    const move = this.#dropInto(square);
    if (move) this.host.play(move.move);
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
