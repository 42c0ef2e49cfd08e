import { html } from '../dom.js';
import { tile } from '../boards/board.js';
import { ChessBoard } from './chess.js';

/** @import { View } from '../engine/messages.js' */
/** @import { Placed } from '../boards/board.js' */

/** @type {Record<string, string>} */
const NAMES = { P: 'pawn', N: 'knight', B: 'bishop', R: 'rook', Q: 'queen' };

export class InverseBoard extends ChessBoard {
  get #spawns() {
    return this.moves.filter(({ squares }) => squares.length === 1);
  }

  refresh() {
    super.refresh();
    const [spawn] = this.#spawns;
    if (spawn) this.layers.under.append(this.at(spawn.squares[0], tile('vacated', 84, 14)));
  }

  /** @param {View} view */
  drawTray(view) {
    const [left, vacated] = view.position.split(' ').reverse();
    const offer = (/** @type {Placed} */ spawn) =>
      html('button', { type: 'button', class: 'spawn', 'aria-label': `Spawn a ${NAMES[spawn.move[0]]}`, click: () => this.play(spawn.move) }, this.portrait(spawn));
    const words = `You ${vacated.endsWith('!') ? 'must' : 'may'} spawn on ${vacated.slice(0, 2)}`;
    return [html('div', { class: 'spawns' },
      this.#spawns.length > 0 && [html('strong', {}, words), ...this.#spawns.map(offer)],
      html('span', { class: 'muted count' }, `${left} un-moves left`))];
  }

  /** @param {Placed} move */
  drawChoice(move) {
    const words = { p: 'Un-promote', e: 'En passant' }[move.move.slice(4)] ?? 'Un-move';
    return [this.portrait(move), move.squares.length > 1 && html('span', {}, words)];
  }
}
