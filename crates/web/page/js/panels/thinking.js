// Why it moved: the candidates, their lines, and the evaluation's terms.

import { capitalised, compact, fill, html } from '../dom.js';

/** @import { Candidate, Judged, Thought } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */

const CANDIDATES = 4;
/** @type {Record<string, string>} */
const SOURCES = { book: 'From the opening book', solver: 'Proven by the solver', random: 'Picked at random' };

/** A move short enough for a list: a piece of many squares goes by its first and last. @param {string} shown */
export const brief = (shown) => shown.replace(/,.*,/, '…');

/** @param {Candidate} candidate @param {number} place */
function candidateRow({ shown, worth, chances, exact, visits, line }, place) {
  return html('li', { class: place === 0 && 'chosen', title: line.join(' ') },
    html('strong', {}, brief(shown)),
    html('span', { class: 'worth', '--share': exact ? chances : 0, title: `${exact ? '' : 'At most '}${Math.round(100 * chances)}% winning chances` }, worth),
    html('span', { class: 'line' }, visits !== null && html('span', { class: 'visits' }, `${compact(visits)} visits `), line.slice(1).map(brief).join(' ')));
}

/** @param {Thought} thought */
function reasons({ source, note, depth, nodes, seconds, candidates }) {
  const effort = nodes > 0 && `depth ${depth} · ${compact(nodes)} nodes · ${seconds.toFixed(2)} s`;
  return [
    html('ol', { class: 'candidates' }, source !== 'random' && candidates.slice(0, CANDIDATES).map(candidateRow)),
    html('p', { class: 'muted effort' }, capitalised([SOURCES[source], effort, note].filter(Boolean).join(' · '))),
  ];
}

/** @param {Judged} judged @param {string} shown */
function judgement({ verdict, loss, best, reply }, shown) {
  const line = (/** @type {string} */ label, /** @type {string[]} */ moves) =>
    moves.length > 0 && html('span', { class: 'line' }, `${label}: ${moves.map(brief).join(' ')}`);
  const words = verdict === 'best' ? 'the best move' : `${verdict}, ${Math.round(100 * loss)}% of the chances lost`;
  return html('p', { class: `judgement ${verdict}` },
    html('strong', {}, `${brief(shown)}: ${words}`), verdict !== 'best' && [line('Better', best), line('Reply', reply)]);
}

export class Thinking {
  #title = html('h2');
  #body = html('div', { class: 'thought' });
  #terms = html('div', { class: 'terms' });

  /** @param {Context} context */
  constructor(context) {
    const { table } = (this.context = context);
    this.analyse = html('input', {
      type: 'checkbox',
      role: 'switch',
      change: () => {
        table.analysing = this.analyse.checked;
        if (table.job?.task !== 'move') table.proceed();
      },
    });
    this.element = html('section', { class: 'card thinking' },
      html('div', { class: 'headline' }, this.#title, html('label', { class: 'switch' }, 'Analyse', this.analyse)),
      this.#body, this.#terms);
  }

  update() {
    const { table: { view, thoughts, review, analysing }, sides } = this.context;
    const [present, earlier, last] = [thoughts[view.ply], thoughts[view.ply - 1], view.history[view.ply - 1]];
    const judged = review?.moves[view.ply - 1];
    const explained = !present && !judged && earlier?.task === 'move' && earlier.move === last.move ? earlier : undefined;
    const thought = present?.task === 'move' && judged ? undefined : (present ?? explained);
    this.analyse.checked = analysing;
    if (explained) fill(this.#title, `Why ${sides[last.side]} played ${brief(last.shown)}`);
    else if (thought) fill(this.#title, `${thought.task === 'hint' ? 'Hint' : 'Candidates'} for ${sides[view.turn]}`);
    else fill(this.#title, judged ? 'Review' : 'Thinking');
    const idle = !judged && html('p', { class: 'muted' }, 'The computer’s reasons show here as it thinks.');
    fill(this.#body, judged && judgement(judged, last.shown), thought ? reasons(thought) : idle);

    const largest = Math.max(50, ...view.terms.map(({ value }) => Math.abs(value)));
    const term = (/** @type {{name: string, value: number}} */ { name, value: forMover }) => {
      const value = view.turn === 0 ? forMover : -forMover;
      return html('div', { class: 'term' },
        html('span', {}, capitalised(name)),
        html('span', { class: 'bar', '--from': Math.min(value, 0) / largest, '--to': Math.max(value, 0) / largest }),
        html('span', { class: 'number' }, value > 0 ? `+${value}` : String(value || 0)));
    };
    fill(this.#terms, view.terms.length > 0 && html('h3', {}, `This position, for ${sides[0]}`), view.terms.map(term));
  }
}
