// Each seat's name, points and clock. Two seats stand above and below the board, and more in a row above it.

import { fill, html } from '../dom.js';
import { clockText } from '../game/clocks.js';
import { PERSON, computerName, recordedName } from '../game/game.js';

/** @import { Context } from '../game/page.js' */

/** @param {number} seat */
export const token = (seat) => html('span', { class: `token side${seat}`, 'aria-hidden': 'true' });

export class Nameplates {
  top = html('div', { class: 'nameplates' });
  bottom = html('div', { class: 'nameplates' });

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** A game that is over keeps its players, whoever is seated for a variation. @param {number} seat */
  #name(seat) {
    const { game, tree, node } = this.context.table;
    const isRecord = (game.lineup !== null || game.origin === 'import') && !tree.branch(node);
    const spec = game.seats[seat];
    if (!isRecord && spec !== PERSON) return computerName(spec);
    return recordedName(isRecord ? game : { ...game, lineup: null }, seat, 'You') || 'Unknown';
  }

  update() {
    const { table, sides } = this.context;
    const { view, isOver, isCovered } = table;
    const plates = sides.map((side, seat) => {
      const left = table.left(seat);
      return html('div', { class: `nameplate${!isOver && view.turn === seat ? ' to-move' : ''}` },
        token(seat),
        html('span', { class: 'name', title: this.#name(seat) }, this.#name(seat)),
        html('span', { class: 'muted' }, side),
        view.points && !isCovered && html('span', { class: 'points', title: 'Points' }, String(view.points[seat])),
        left !== undefined && html('span', { class: 'clock', role: 'timer' }, clockText(left)));
    });
    const [near, far] = table.game.flipped ? [1, 0] : [0, 1];
    fill(this.top, sides.length === 2 ? plates[far] : plates);
    fill(this.bottom, sides.length === 2 && plates[near]);
  }
}
