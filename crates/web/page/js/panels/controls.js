// Whose turn it is, and the buttons that steer the game.

import { button, fill, html } from '../dom.js';
import { OUTCOMES, PERSON } from '../game/session.js';
import { complain } from '../notice.js';
import { token } from './nameplates.js';

/** @import { Context } from '../game/page.js' */

/** @type {Record<string, string>} */
const REASONS = { resignation: ' by resignation', time: ' on time' };

export class Controls {
  status = html('div', { class: 'status', role: 'status' });
  #shown = '';

  /** @param {Context} context */
  constructor(context) {
    const { table } = (this.context = context);
    this.buttons = {
      back: button('Take back', () => table.takeBack().catch(complain)),
      redo: button('Redo', () => table.redo().catch(complain)),
      hint: button('Hint', () => table.hint(), { title: 'H' }),
      resign: button('Resign', () => table.resign().catch(complain)),
      stop: button('Stop', () => this.#stop(), { title: 'Escape' }),
      hurry: button('Move now', () => table.hurry()),
      resume: button('Play on', () => table.resume().catch(complain), { class: 'primary' }),
      review: button('Review', () => table.startReview(), { class: 'primary' }),
    };
    const { back, redo, hint, resign, ...passing } = this.buttons;
    this.element = html('section', { class: 'card controls' },
      html('div', { class: 'headline' }, this.status, Object.values(passing)),
      html('div', { class: 'row' }, back, redo, hint, resign));
  }

  #stop() {
    const { table } = this.context;
    if (table.job?.task === 'move') table.pause();
    else if (table.job) table.halt();
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  key(key) {
    const { table } = this.context;
    /** @type {Record<string, (ply: number) => number>} */
    const steps = { ArrowLeft: (ply) => ply - 1, ArrowRight: (ply) => ply + 1, Home: () => 0, End: () => Infinity };
    if (key in steps) table.goTo(steps[key]).catch(complain);
    else if (key === 'h') this.buttons.hint.click();
    else if (key === 'Escape') this.#stop();
    else return false;
    return true;
  }

  /** @returns {[number, string]} the side concerned, and the words */
  #status() {
    const { table, sides } = this.context;
    const { view, session, job } = table;
    if (job?.task === 'review') return [-1, `Reviewing: ${Math.round(100 * (job.progress ?? 0))}%`];
    if (!table.isOver) {
      const doing = job?.task === 'move' ? 'is thinking' : table.paused ? 'is paused' : 'to move';
      const hasPassed = view.history[view.ply - 1]?.move === 'pass';
      return [view.turn, `${sides[view.turn]} ${doing}${hasPassed ? ', after a pass' : ''}`];
    }
    const winner = OUTCOMES.indexOf(view.outcome ?? table.result ?? 'draw');
    const reason = view.outcome ? '' : (REASONS[session.ending?.reason ?? ''] ?? '');
    return winner < 2 ? [winner, `${sides[winner]} wins${reason}`] : [-1, 'Drawn game'];
  }

  update() {
    const { table } = this.context;
    const { back, redo, hint, resign, stop, hurry, resume, review } = this.buttons;
    const { job, session } = table;
    const [side, words] = this.#status();
    // A screen reader says each change.
    if (words !== this.#shown) fill(this.status, side >= 0 && token(side), (this.#shown = words));
    back.disabled = session.ply === 0 && !session.ending;
    redo.disabled = table.isAtEnd;
    hint.disabled = table.isOver || job?.task === 'move';
    resign.disabled = table.result !== null || !session.seats.includes(PERSON);
    stop.hidden = !job;
    hurry.hidden = job?.task !== 'move';
    resume.hidden = job !== null || table.isOver || table.review !== null || (table.awaitsPerson && !table.paused);
    review.hidden = job !== null || table.result === null || table.review !== null || session.line.moves.length === 0;
  }
}
