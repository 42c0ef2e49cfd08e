import { animate, pointIn, svg } from '../dom.js';
import { Board, tile } from './board.js';
import { man, manName, portrait } from './men.js';

/** @import { Child } from '../dom.js' */
/** @import { Move } from '../engine/messages.js' */

export class ChessBoard extends Board {
  /** The man in hand, and whether he was picked already. @type {{from: number, man: SVGElement, wasPicked: boolean} | null} */
  #drag = null;
  /** A man who was dropped on his square needs no slide. */
  #isDropped = false;

  /** @returns {Child[]} */
  drawGround() {
    return this.squares.map((square) => {
      const [[column, row], { x, y }] = [this.cell(square), this.centre(square)];
      const shade = (column + row) % 2 === 0 ? 'dark' : 'light';
      return this.at(square, tile(`${shade} square`),
        x < 100 && svg('text', { class: `coordinate on-${shade}`, x: -41, y: -37 }, String(row + 1)),
        y > 700 && svg('text', { class: `coordinate on-${shade}`, x: 41, y: 38 }, this.name(square)[0]));
    });
  }

  /** @param {string} glyph */
  drawPiece(glyph) {
    return glyph !== ' ' && man(glyph);
  }

  /** A man of the side to move. @param {string} letter */
  own(letter) {
    return this.view?.turn === 0 ? letter.toUpperCase() : letter.toLowerCase();
  }

  refresh() {
    super.refresh();
    const king = this.grid.cells.indexOf(this.own('k'));
    if (/[+#]$/.test(this.lastMove?.shown ?? '')) this.layers.under.append(this.at(king, svg('circle', { class: 'check', r: 42 })));
  }

  /** @param {Move} move */
  animate({ squares }) {
    const [from, to] = [squares[0], squares[squares.length - 1]].map((square) => this.centre(square));
    const start = squares.length === 1 ? 'scale(0)' : `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
    const frames = [{ transform: start }, { transform: 'none' }];
    if (!this.#isDropped) animate(this.pieceOn(squares[squares.length - 1]), frames, { duration: 200, easing: 'ease-out' });
    this.#isDropped = false;
  }

  /** The queen comes first among promotions. @param {Move[]} moves */
  choose(moves) {
    super.choose(moves.toSorted((one, other) => 'qrbn'.indexOf(one.move[4]) - 'qrbn'.indexOf(other.move[4])));
  }

  /** @param {Move} move @returns {Child[]} */
  drawChoice({ move }) {
    return [portrait(this.own(move[4]))];
  }

  /** Castling, when the king is picked and this is his rook's square. @param {number | null} square */
  #castling(square) {
    const king = this.picked;
    if (king === null || square === null || this.grid.cells[square] !== this.own('r')) return undefined;
    return this.moves.find(({ shown, squares: [from, to] }) => shown.startsWith('O-O') && from === king && to > from === square > from);
  }

  /** @param {number | null} square @param {PointerEvent} [event] */
  press(square, event) {
    const [castling, wasPicked] = [this.#castling(square), square === this.picked];
    if (castling) return this.choose([castling]);
    if (!wasPicked || !event) super.press(square);
    if (!event || square === null || this.picked !== square) return;
    this.#drag = { from: square, man: svg('g', { class: 'dragged' }, man(this.grid.cells[square])), wasPicked };
    this.drawing.setPointerCapture(event.pointerId);
  }

  /** @param {number | null} _square @param {PointerEvent} [event] */
  point(_square, event) {
    if (!this.#drag || !event || this.picked === null) return;
    const { x, y } = pointIn(this.drawing, event);
    this.#drag.man.setAttribute('transform', `translate(${x} ${y}) scale(1.1)`);
    this.drawing.append(this.#drag.man);
    this.pieceOn(this.#drag.from)?.classList.add('lifted');
  }

  /** @param {number | null} square */
  release(square) {
    const drag = this.#drag;
    this.#drag = null;
    drag?.man.remove();
    if (!drag || this.picked !== drag.from) return;
    const left = this.pieceOn(drag.from);
    left?.classList.remove('lifted');
    const completed = this.moves.filter(({ squares }) => squares[0] === drag.from && squares[1] === square);
    if (completed.length === 1 && square !== null) {
      // He stays where he was dropped until the engine has answered.
      const [from, to] = [this.centre(drag.from), this.centre(square)];
      left?.setAttribute('transform', `translate(${to.x - from.x} ${to.y - from.y})`);
      this.#isDropped = true;
    }
    if (completed.length > 0 || this.#castling(square)) this.press(square);
    else if (square !== drag.from || drag.wasPicked) this.press(null);
  }

  /** @param {number} square */
  describe(square) {
    return this.grid.cells[square] === ' ' ? 'empty' : manName(this.grid.cells[square]);
  }
}
