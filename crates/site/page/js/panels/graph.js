// The first seat's winning chances: over the line, and now, in a gauge beside the board.

import { capitalised, fill, html, svg } from '../dom.js';
import { figure, measure } from '../units.js';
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
      table.step(Math.round(((event.clientX - left) / width) * this.#plies) - table.path.length);
    };
    const label = `${capitalised(measure(table.view))} for ${sides[0]}`;
    this.plot = svg('svg', { preserveAspectRatio: 'none', role: 'img', 'aria-label': label, click });
    this.element = html('section', { class: 'card graph' }, html('h3', {}, label), this.plot);
  }

  get #plies() {
    return Math.max(FEWEST_PLIES, this.context.table.course.length);
  }

  update() {
    const { table, sides } = this.context;
    const [nodes, now] = [[table.tree.root, ...table.course], table.path.length];
    const known = nodes.flatMap(({ rewards, chances = null }, ply) => (rewards || chances !== null ? [{ ply, chances: rewards?.[0] ?? Number(chances) }] : []));
    const isDuel = sides.length === 2 && !table.view.isHidden;
    this.element.hidden = table.seat !== null || (!isDuel && known.length < 2);
    const height = (/** @type {number} */ chances) => (100 - 100 * chances).toFixed(1);
    const points = known.map(({ ply, chances }) => `${ply} ${height(chances)}`).join('L');
    const errors = nodes.map(({ judged }, ply) =>
      judged && judged.verdict in MARKS && svg('path', { class: `dot ${judged.verdict}`, d: `M${ply} ${height(judged.chances[1])}h0` }));
    this.plot.setAttribute('viewBox', `0 -4 ${this.#plies} 108`);
    fill(this.plot,
      points && svg('path', { class: 'area', d: `M${known[0].ply} 50L${points}V50z` }),
      svg('path', { class: 'axis', d: `M0 50H${this.#plies}` }),
      points && svg('path', { class: 'curve', d: `M${points}` }),
      svg('path', { class: 'now', d: `M${now} -4V104` }),
      errors);

    // An estimate from long before would mislead.
    const share = known.findLast(({ ply }) => ply <= now && ply >= now - 4)?.chances;
    this.gauge.style.setProperty('--share', String(share ?? 0.5));
    this.gauge.className = `gauge${table.game.flipped ? ' flipped' : ''}${isDuel ? '' : ' unused'}${share === undefined ? ' unknown' : ''}`;
    this.gauge.title = this.gauge.ariaLabel = share === undefined ? 'No search has judged this position' : `${sides[0]} has ${figure(table.view, share)} ${table.view.stakes ? 'expected points' : 'of the chances'}`;
  }
}
