// The first side's winning chances: over the game, and now, in a gauge beside the board.

import { fill, html, svg } from '../dom.js';
import { OUTCOMES } from '../game/session.js';
import { complain } from '../notice.js';
import { MARKS } from './moves.js';

/** @import { Context } from '../game/page.js' */

const FEWEST_PLIES = 20;

export class Graph {
  gauge = html('div', { class: 'gauge', role: 'img' });

  /** @param {Context} context */
  constructor(context) {
    const { table, sides } = (this.context = context);
    const click = (/** @type {MouseEvent} */ event) => {
      const { left, width } = this.plot.getBoundingClientRect();
      table.goTo(() => Math.round(((event.clientX - left) / width) * this.#plies)).catch(complain);
    };
    const label = `Winning chances for ${sides[0]}`;
    this.plot = svg('svg', { preserveAspectRatio: 'none', role: 'img', 'aria-label': label, click });
    this.element = html('section', { class: 'card graph' }, html('h3', {}, label), this.plot);
  }

  get #plies() {
    return Math.max(FEWEST_PLIES, this.context.table.view.history.length);
  }

  update() {
    const { table: { session, view, review }, sides } = this.context;
    const chances = [...session.chances];
    if (view.result) chances[view.history.length] = [1, 0, 0.5][OUTCOMES.indexOf(view.result)];
    const known = chances.flatMap((chances, ply) => (typeof chances === 'number' ? [{ ply, chances }] : []));
    const height = (/** @type {number} */ chances) => (100 - 100 * chances).toFixed(1);
    const points = known.map(({ ply, chances }) => `${ply} ${height(chances)}`).join('L');
    const errors = (review?.moves ?? []).map(({ verdict, chances }, ply) =>
      verdict in MARKS && svg('path', { class: `dot ${verdict}`, d: `M${ply + 1} ${height(chances[1])}h0` }));
    this.plot.setAttribute('viewBox', `0 -4 ${this.#plies} 108`);
    fill(this.plot,
      points && svg('path', { class: 'area', d: `M${known[0].ply} 50L${points}V50z` }),
      svg('path', { class: 'axis', d: `M0 50H${this.#plies}` }),
      points && svg('path', { class: 'curve', d: `M${points}` }),
      svg('path', { class: 'now', d: `M${view.ply} -4V104` }),
      errors);

    const now = known.findLast(({ ply }) => ply <= view.ply)?.chances ?? 0.5;
    this.gauge.style.setProperty('--share', String(now));
    this.gauge.classList.toggle('flipped', session.flipped);
    this.gauge.title = this.gauge.ariaLabel = `${sides[0]} has ${Math.round(100 * now)}% of the chances`;
  }
}
