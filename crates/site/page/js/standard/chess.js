import { drawn, fill, svg } from '../dom.js';
import { complain } from '../notice.js';
import { GridBoard } from './grid.js';

/** @import { Child } from '../dom.js' */
/** @import { Placed } from '../boards/board.js' */

export class ChessBoard extends GridBoard {
  get showsFirstPicks() {
    return false;
  }

  /** The glyph of a man of the side to move. @param {string} letter */
  own(letter) {
    return this.view?.turn === 0 ? letter.toUpperCase() : letter.toLowerCase();
  }

  refresh() {
    super.refresh();
    const king = this.grid.cells.indexOf(this.own('k'));
    if (/[+#]$/.test(this.lastMove?.shown ?? '')) this.layers.under.append(this.at(king, svg('circle', { class: 'check', r: 42 })));
  }

  /** The queen comes first among promotions. @param {Placed[]} moves */
  choose(moves) {
    super.choose(moves.toSorted((one, other) => 'qrbn'.indexOf(one.move[4]) - 'qrbn'.indexOf(other.move[4])));
  }

  /** The man that a move leaves on its last square. @param {Placed} move */
  portrait({ move, squares }) {
    const portrait = svg('svg', { class: 'portrait', viewBox: '-50 -50 100 100', 'aria-hidden': 'true' });
    this.host.preview(move).then(({ picture }) => {
      const stack = picture?.places[squares[squares.length - 1]].stack;
      fill(portrait, stack && drawn(stack));
    }, complain);
    return portrait;
  }

  /** @param {Placed} move @returns {Child[]} */
  drawChoice(move) {
    return [this.portrait(move)];
  }

  /** Castling, when the king is picked and this is his rook's square. @param {number | null} square */
  #castling(square) {
    if (square === null || this.grid.cells[square] !== this.own('r')) return undefined;
    return this.moves.find(({ shown, squares: [from, to] }) => shown.startsWith('O-O') && from === this.picked[0] && to > from === square > from);
  }

  /** @param {number | null} square */
  continuing(square) {
    const castling = this.#castling(square);
    return castling ? [castling] : super.continuing(square);
  }

  /** @param {number | null} square */
  pick(square) {
    const castling = this.#castling(square);
    return castling ? this.choose([castling]) : super.pick(square);
  }
}
