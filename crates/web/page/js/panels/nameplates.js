// Each side's name, points and clock, above and below the board.

import { fill, html } from '../dom.js';
import { playerName } from '../game/session.js';

/** @import { Context } from '../game/page.js' */

/** @param {number} side */
export const token = (side) => html('span', { class: `token side${side}`, 'aria-hidden': 'true' });

/** @param {number} seconds */
function clockText(seconds) {
  const tenths = seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds) % 60).padStart(2, '0')}${tenths}`;
}

export class Nameplates {
  top = html('div', { class: 'nameplate' });
  bottom = html('div', { class: 'nameplate' });

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  update() {
    const { table: { session, view, isOver }, sides } = this.context;
    (session.flipped ? [this.top, this.bottom] : [this.bottom, this.top]).forEach((plate, side) => {
      plate.classList.toggle('to-move', !isOver && view.turn === side);
      fill(plate,
        token(side),
        html('span', { class: 'name' }, playerName(session, side)),
        html('span', { class: 'muted' }, sides[side]),
        view.points && html('span', { class: 'points', title: 'Points' }, String(view.points[side])),
        session.clock && html('span', { class: 'clock', role: 'timer' }, clockText(session.clock.left[side])));
    });
  }
}
