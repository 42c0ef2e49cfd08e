import { html } from '../dom.js';
import { tile } from './board.js';
import { ChessBoard } from './chess.js';
import { man, manName, portrait } from './men.js';

/** @import { Move, View } from '../engine/messages.js' */

const OPENING_ARRAY = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';

export class InverseBoard extends ChessBoard {
  /** What belongs on each square. */
  get #homes() {
    const rows = (this.view?.options.target ?? OPENING_ARRAY).trim().split(' ')[0].split('/');
    return rows.reverse().join('').replace(/\d/g, (count) => ' '.repeat(Number(count)));
  }

  get #spawns() {
    return this.moves.filter(({ squares }) => squares.length === 1);
  }

  drawGround() {
    const homes = this.#homes;
    const home = (/** @type {number} */ square) => {
      const [wanted, found] = [homes[square] ?? ' ', this.grid.cells[square]];
      if (found === ' ') return /[pnbrqk]/i.test(wanted) && this.at(square, man(wanted, 'home'));
      return found === wanted && this.at(square, tile('arrived', 90, 10));
    };
    return [...super.drawGround(), ...this.squares.map(home)];
  }

  refresh() {
    super.refresh();
    const [spawn] = this.#spawns;
    if (spawn) this.layers.under.append(this.at(spawn.squares[0], tile('vacated', 84, 14)));
  }

  /** @param {View} view */
  drawTray(view) {
    const [left, vacated] = view.position.split(' ').reverse();
    const offer = (/** @type {Move} */ { move }) => {
      const glyph = this.own(move[0]);
      return html('button', { type: 'button', class: 'spawn', 'aria-label': `Spawn a ${manName(glyph)}`, click: () => this.host.play(move) }, portrait(glyph));
    };
    const words = `You ${vacated.endsWith('!') ? 'must' : 'may'} spawn on ${vacated.slice(0, 2)}`;
    return [html('div', { class: 'spawns' },
      this.#spawns.length > 0 && [html('strong', {}, words), ...this.#spawns.map(offer)],
      html('span', { class: 'muted count' }, `${left} un-moves left`))];
  }

  /** @param {Move} move */
  drawChoice({ move, squares }) {
    if (squares.length === 1) return [portrait(this.own(move[0]))];
    const words = { p: 'Un-promote', e: 'En passant' }[move.slice(4)] ?? 'Un-move';
    return [portrait(move.endsWith('p') ? this.own('p') : this.grid.cells[squares[0]]), html('span', {}, words)];
  }
}
