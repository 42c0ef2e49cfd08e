// Breeding a plan, with a plot of its fitness.

import { button, card, compact, field, fill, html, select, svg } from '../../dom.js';
import { ask } from '../../engine/index.js';
import { complain } from '../../notice.js';
import { randomSeed } from '../../spec.js';

/** @import { Evolved } from '../../engine/messages.js' */

const PLOT = { width: 300, height: 140, left: 30, top: 8, bottom: 20, most: 350 };

/** @param {number[][]} history */
function plot(history) {
  const { width, height, left, top, bottom } = PLOT;
  const [last, best] = history.at(-1) ?? [0, 0];
  const most = Math.max(PLOT.most, best);
  const y = (/** @type {number} */ score) => top + (height - top - bottom) * (1 - score / most);
  const curve = (/** @type {number} */ column) => history.map((point) => `${left + ((width - left) * point[0]) / (last || 1)},${y(point[column])}`).join(' ');
  return [
    ...[0, 100, 200, 300].flatMap((score) =>
      [svg('path', { class: 'axis', d: `M${left} ${y(score)}H${width}` }), svg('text', { x: left - 4, y: y(score) + 3 }, String(score))]),
    svg('text', { x: width, y: height - 4 }, `generation ${last} · best (solid), mean (dashed)`),
    svg('polyline', { class: 'curve mean', points: curve(2) }),
    svg('polyline', { class: 'curve', points: curve(1) }),
  ];
}

export class Evolution {
  #preset = select([['', 'Our best'], ['classic', 'The textbook’s']], '');
  #time = select([5, 10, 30, 60].map((seconds) => [String(seconds), `${seconds} s`]), '10');
  #plot = svg('svg', { class: 'plot', viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img', 'aria-label': 'The scores by generation' }, plot([]));
  #figures = html('p', { class: 'muted' }, 'It starts from random plans. The best so far shows on the map.');
  #toggle = button('Evolve', () => (this.#running ? this.#running.abort('stop') : this.#run()), { class: 'primary' });
  /** @type {AbortController | null} */
  #running = null;
  element = card('Evolution', 'evolution', field('Method', this.#preset), field('Time', this.#time), this.#toggle, this.#plot, this.#figures);

  /** @param {{started: () => void, improved: (plan: string) => void, ended: (plan: string) => void}} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** Stops it, and leaves its champion unplayed. */
  cancel() {
    this.#running?.abort();
  }

  async #run() {
    const { signal } = (this.#running = new AbortController());
    let champion = '';
    const progress = (/** @type {Evolved} */ { plan, score, generations, evaluations, history }) => {
      fill(this.#plot, plot(history));
      fill(this.#figures, `Best score ${score}, after ${compact(generations)} generations and ${compact(evaluations)} plans.`);
      if (plan !== champion) this.listener.improved((champion = plan));
    };
    this.listener.started();
    fill(this.#toggle, 'Stop');
    const request = { ask: 'evolve', classic: this.#preset.value !== '', seed: randomSeed(), seconds: Number(this.#time.value) };
    await ask(request, { signal, progress }).then(progress, (error) => signal.aborted || complain(error));
    this.#running = null;
    fill(this.#toggle, 'Evolve');
    if (champion && (!signal.aborted || signal.reason === 'stop')) this.listener.ended(champion);
  }
}
