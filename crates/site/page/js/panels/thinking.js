// Why it moved: the candidates, their lines, and the evaluation's terms.

import { capitalised, compact, fill, html } from '../dom.js';
import { amount, difference, figure, measure, worthOf } from '../units.js';
import { reasonList } from './reasons.js';

/** @import { Candidate, Judged, Marks, Thought, View } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */

const CANDIDATES = 4;
/** The characters of a line that are shown, in whole moves. */
const LINE_LENGTH = 44;
/** @type {Record<string, string>} */
const SOURCES = { book: 'From the opening book', solver: 'Proven by the solver', random: 'Picked at random' };

/** A move short enough for a list: a piece of many squares goes by its first and last. @param {string} shown */
export const brief = (shown) => shown.replace(/,[^/]*,/, '…');

/** @param {View} view */
function legend(view) {
  const score = view.stakes
    ? [figure(view, 0.6), 'The points that a seat ends with after a move, on average.']
    : ['+35', 'A move’s score for the side that plays it. 100 is a small edge, and 1,000 nearly a win. ≤ means that it may be worse.'];
  const [least, twice] = [1, 2].map((times) => difference(view, times * view.inaccuracy));
  return [
    score,
    ['The blue bar', view.stakes ? 'How good that is, from the worst result to the best.' : `The ${measure(view)} that the score stands for.`],
    ['win in 7', 'A proven result, so many plies from now. A ply is one move by one side.'],
    ['depth', 'How many plies it has looked ahead.'],
    ['nodes, visits', 'The positions that it has looked at, and the trial games that began with a move.'],
    ['?! ? ??', `A review’s inaccuracy, mistake and blunder: ${least}, ${twice} and ${amount(view, 4 * view.inaccuracy)} lost.`],
  ].flatMap(([term, meaning]) => [html('dt', {}, term), html('dd', {}, meaning)]);
}

/** @param {string[]} moves */
function opening(moves) {
  const words = moves.map(brief);
  return words.filter((_, place) => place === 0 || words.slice(0, place + 1).join(' ').length <= LINE_LENGTH).join(' ');
}

/** @param {View} view @param {Candidate[]} all @param {number} place */
function candidateRow(view, all, place) {
  const { shown, chances, exact, visits, line } = all[place];
  const meaning = chances === null ? 'This player’s own measure of the move' : `${exact ? '' : 'At best '}${figure(view, chances)} ${measure(view)}`;
  const isAmbiguous = new Set(all.map((each) => brief(each.shown))).size < all.length;
  return html('li', { class: place === 0 && 'chosen', title: line.join(' ') },
    html('strong', {}, isAmbiguous ? shown : brief(shown)),
    html('span', { class: 'worth', '--share': (exact && chances) || 0, title: meaning }, worthOf(view, all[place])),
    html('span', { class: 'line' }, visits !== null && html('span', { class: 'visits' }, `${compact(visits)} ${visits === 1 ? 'visit' : 'visits'} `), opening(line.slice(1))));
}

/** @param {View} view @param {Thought} thought */
function figures(view, { source, note, depth, nodes, seconds, candidates }) {
  const effort = nodes > 0 && `depth ${depth} · ${compact(nodes)} ${nodes === 1 ? 'node' : 'nodes'} · ${seconds.toFixed(2)} s`;
  return [
    html('ol', { class: 'candidates' }, source !== 'random' && candidates.slice(0, CANDIDATES).map((_, place, all) => candidateRow(view, all, place))),
    html('p', { class: 'muted effort' }, capitalised([SOURCES[source], effort, note].filter(Boolean).join(' · '))),
  ];
}

/** @param {View} view @param {Judged} judged @param {string} shown */
function judgement(view, { verdict, loss, best, reply }, shown) {
  const line = (/** @type {string} */ label, /** @type {string[]} */ moves) =>
    moves.length > 0 && html('span', { class: 'line' }, `${label}: ${opening(moves)}`);
  const words = verdict === 'best' ? 'the best move' : `${verdict}, ${amount(view, loss)} lost`;
  return html('p', { class: `judgement ${verdict}` },
    html('strong', {}, `${brief(shown)}: ${words}`), verdict !== 'best' && [line('Better', best), line('Reply', reply)]);
}

export class Thinking {
  #title = html('h2');
  #body = html('div', { class: 'thought' });

  /** @param {Context} context @param {(marks: Marks | undefined) => void} mark */
  constructor(context, mark) {
    const { table } = (this.context = context);
    this.mark = mark;
    this.analyse = html('input', {
      type: 'checkbox',
      role: 'switch',
      change: () => {
        table.jobs.isAnalysing = this.analyse.checked;
        if (table.jobs.job?.task !== 'move') table.proceed();
      },
    });
    this.element = html('section', { class: 'card thinking' },
      html('div', { class: 'headline' }, this.#title, html('label', { class: 'switch' }, 'Analyse', this.analyse)),
      this.#body, html('details', {}, html('summary', {}, 'What the numbers mean'), html('dl', {}, legend(table.view))));
  }

  update() {
    const { table, sides } = this.context;
    const { view, jobs: { present, veil, isAnalysing }, path, seat, coach } = table;
    // A roll does not hide why its seat chose to roll.
    const last = path.findLast((node) => typeof node.seat === 'number' && !node.ending);
    const [side, shown, judged] = [sides[last?.seat ?? 0], brief(last?.shown ?? ''), seat === null ? last?.judged : undefined];
    const explained = table.shows(last?.seat) ? last?.thought : undefined;
    const thought = present?.thought ?? (judged ? undefined : explained);
    this.analyse.checked = isAnalysing;
    // What is known of the last move would give an exercise away.
    this.element.hidden = !!coach.error && !present;
    if (present) fill(this.#title, `${present.task === 'hint' ? 'Hint' : 'Candidates'} for ${sides[view.turn ?? 0]}`);
    else fill(this.#title, judged ? 'Review' : thought ? `Why ${side} played ${shown}` : 'Thinking');
    const idle = seat === null ? 'The computer’s reasons show here as it thinks.' : 'The computer’s reasons would give its cards away, so they show once the game is over.';
    if (veil) {
      this.mark(veil);
      return fill(this.#body, html('p', { class: 'hint' }, veil.text), !table.jobs.job && html('p', { class: 'muted' }, 'Press Hint again for more.'));
    }
    // The move that is played or advised is drawn already.
    const others = (/** @type {string[]} */ names) => (String(names) === String(thought?.picks) ? [] : names);
    const isCurrent = present || last === table.node;
    const why = reasonList((thought ?? judged)?.reasons, (marks) => this.mark(marks && isCurrent ? { squares: others(marks.squares), arrow: others(marks.arrow) } : undefined));
    const verdict = judged && !coach.error && judgement(view, judged, shown);
    fill(this.#body, verdict, why, thought ? figures(view, thought) : !judged && html('p', { class: 'muted' }, idle));
  }
}

/** The parts of the evaluation, without any search. */
export class Terms {
  element = html('section', { class: 'card terms' });

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  update() {
    const { table: { view }, sides } = this.context;
    const largest = Math.max(50, ...view.terms.map(({ value }) => Math.abs(value)));
    const term = (/** @type {{name: string, value: number}} */ { name, value: forMover }) => {
      const value = view.turn === 0 ? forMover : -forMover;
      return html('div', { class: 'term' },
        html('span', {}, capitalised(name)),
        html('span', { class: 'bar', '--from': Math.min(value, 0) / largest, '--to': Math.max(value, 0) / largest }),
        html('span', { class: 'number' }, value > 0 ? `+${value}` : String(value || 0)));
    };
    const hasNetwork = view.terms.some(({ name }) => name === 'network');
    fill(this.element, view.terms.length > 0 && [
      html('h3', {}, `This position at a glance, for ${sides[0]}`), ...view.terms.map(term),
      html('h3', {}, `100 is a small edge.${hasNetwork ? ' Network is what a trained neural network adds to the rest.' : ''}`)]);
  }
}
