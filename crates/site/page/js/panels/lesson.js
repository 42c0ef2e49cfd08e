// The card of "Try again": the error to correct, and what the new move is worth.

import { button, fill, html } from '../dom.js';
import { isError } from '../game/coach.js';
import { amount } from '../units.js';
import { reasonList } from './reasons.js';
import { brief } from './thinking.js';

/** @import { Judged, Marks, View } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */

/** @param {string} verdict */
const withArticle = (verdict) => `${verdict === 'inaccuracy' ? 'an' : 'a'} ${verdict}`;

/** @param {View} view @param {Judged} attempt */
function outcome(view, attempt) {
  const move = brief(attempt.shown ?? '');
  if (isError(attempt)) return `${move} is ${withArticle(attempt.verdict)}, which loses ${amount(view, attempt.loss)}. Try another move.`;
  return attempt.verdict === 'best' ? `${move} is the best move.` : `${move} is good.`;
}

export class Lesson {
  #title = html('h2');
  #body = html('div', { class: 'thought', role: 'status' });

  /** @param {Context} context @param {(marks: Marks | undefined) => void} mark */
  constructor(context, mark) {
    const { table: { coach } } = (this.context = context);
    this.mark = mark;
    this.reveal = button('Show the move', () => coach.reveal());
    this.next = button('Next', () => coach.next());
    this.element = html('section', { class: 'card lesson', hidden: true },
      html('div', { class: 'headline' }, this.#title), this.#body,
      html('div', { class: 'row' }, this.reveal, this.next, button('Finish', () => coach.stop())));
  }

  update() {
    const { table: { coach, jobs, view }, sides } = this.context;
    const { error, attempt, errors, index, corrected, isJudging, isRevealed } = coach;
    this.element.hidden = !error;
    if (!error?.judged) return;
    const isDone = isRevealed || corrected.has(error);
    const mark = jobs.present ? () => {} : this.mark;
    const reasons = (attempt ?? (isRevealed ? error.judged : null))?.reasons?.filter(({ namesBetterMove }) => isDone || !namesBetterMove);
    const question = `${sides[Number(error.seat)]} played ${brief(error.shown ?? '')}, ${withArticle(error.judged.verdict)}.`;
    const answer = isJudging ? 'Judging…' : attempt ? outcome(view, attempt) : isRevealed ? `${brief(error.judged.best[0])} was best.` : 'Find a better move.';
    const isLast = index === errors.length - 1;
    fill(this.#title, `Try again: ${index + 1} of ${errors.length}`);
    fill(this.#body, html('p', {}, question), html('p', { class: `judgement ${attempt?.verdict ?? ''}` }, html('strong', {}, answer)), reasonList(reasons, mark),
      isLast && isDone && html('p', { class: 'muted' }, `You corrected ${corrected.size} of ${errors.length}.`));
    if (isRevealed && !attempt) mark({ squares: [], arrow: view.moves.find(({ move }) => move === error.judged?.line[0])?.picks ?? [] });
    this.reveal.disabled = isDone;
    this.next.disabled = isLast;
    this.next.classList.toggle('primary', isDone && !isLast);
  }
}
