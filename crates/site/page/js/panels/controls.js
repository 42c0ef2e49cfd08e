// Whose turn it is or how the game ended, and the buttons that steer it.

import { button, capitalised, fill, html } from '../dom.js';
import { PERSON, winners } from '../game/game.js';
import { token } from './nameplates.js';

/** @import { Context } from '../game/page.js' */

/** @type {Record<string, string>} */
const REASONS = { resignation: ' by resignation', time: ' on time', adjudication: ', as recorded' };

export class Controls {
  status = html('div', { class: 'status', role: 'status' });
  #reason = html('p', { class: 'muted reason' });
  #shown = '';

  /** @param {Context} context */
  constructor(context) {
    const { table } = (this.context = context);
    this.buttons = {
      back: button('Take back', () => table.takeBack(), { title: 'Its key is < or Backspace' }),
      redo: button('Redo', () => table.redo(), { title: 'Its key is >' }),
      hint: button('Hint', () => table.jobs.hint(), { title: 'Its key is H' }),
      resign: button('Resign', () => table.resign()),
      hurry: button('Move now', () => table.jobs.hurry()),
      stop: button('Stop', () => this.#stop(), { title: 'Its key is Escape' }),
      resume: button('Play on', () => table.resume(), { class: 'primary' }),
      review: button('Review', () => table.jobs.startReview(), { title: 'Find the mistakes in this line' }),
      retry: button('Try again', () => table.coach.start(), { class: 'primary', title: 'Set up each error, and find a better move' }),
    };
    const { back, redo, hint, resign, review, ...passing } = this.buttons;
    this.element = html('section', { class: 'card controls' },
      html('div', { class: 'headline' }, html('div', {}, this.status, this.#reason), Object.values(passing)),
      html('div', { class: 'row' }, back, redo, hint, resign, review));
  }

  /** Whether the game goes on by itself. That holds between two moves too. */
  get #isRunning() {
    const { table } = this.context;
    return table.isLive && !table.isPersonsTurn;
  }

  #stop() {
    const { table } = this.context;
    table.jobs.isAnalysing = false;
    table.jobs.stopReview();
    if (this.#isRunning) table.pause();
    else table.proceed();
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  key(key) {
    const { back, redo, hint } = this.buttons;
    const steps = new Map([['ArrowLeft', -1], ['ArrowRight', 1], ['Home', -Infinity], ['End', Infinity]]).get(key);
    const pressed = new Map([['h', hint], ['H', hint], ['<', back], ['Backspace', back], ['>', redo]]).get(key);
    if (steps) this.context.table.step(steps);
    else if (pressed) pressed.click();
    else if (key === 'Escape') this.#stop();
    else return false;
    return true;
  }

  /** @returns {[number | null, string, string]} the seat concerned, the words, and more about them */
  #going() {
    const { table, sides } = this.context;
    const { view: { turn }, node, jobs, game } = table;
    if (turn === null) return [null, table.isLive ? (table.view.isHidden ? 'Dealing' : 'Rolling') : 'Chance is to move', ''];
    const doing = jobs.job?.task === 'move' ? 'is thinking' : game.paused && !table.isPersonsTurn ? 'is paused' : 'to move';
    return [turn, `${sides[turn]} ${doing}`, node.move === 'pass' && typeof node.seat === 'number' ? `${sides[node.seat]} has passed.` : ''];
  }

  /** @returns {[number | null, string, string]} */
  #ended() {
    const { table: { view, node: { ending, seat } }, sides } = this.context;
    const rewards = ending?.rewards ?? view.rewards ?? [];
    const best = winners(rewards);
    const isDrawn = best.length === rewards.length;
    const byRules = view.reason ?? (view.points && sides.length > 1 ? `the points are ${view.points.join(' to ')}` : 'the rules end the game here');
    const given = ending?.reason === 'time' && isDrawn && sides.length > 1 ? 'time ran out, but the other side cannot win' : '';
    const loser = typeof seat === 'number' && sides.length > 2 ? `${sides[seat]} ${ending?.reason === 'time' ? 'ran out of time' : 'resigned'}` : '';
    const [how, why] = ending ? [REASONS[ending.reason] ?? ' by forfeit', given || loser] : ['', byRules];
    const more = why && `${capitalised(why)}.`;
    if (sides.length === 1) return [0, rewards[0] === 1 ? 'Solved' : `Not solved${ending ? ': given up' : ''}`, more];
    if (isDrawn) return [null, `Drawn game${how}`, more];
    return [best.length === 1 ? best[0] : null, `${new Intl.ListFormat('en').format(best.map((seat) => sides[seat]))} ${best.length === 1 ? 'wins' : 'win'}${how}`, more];
  }

  update() {
    const { table } = this.context;
    const { back, redo, hint, resign, stop, hurry, resume, review, retry } = this.buttons;
    const { jobs, game } = table;
    const [seat, words, more] = table.isOver ? this.#ended() : this.#going();
    // A screen reader says each change.
    if (words !== this.#shown) fill(this.status, seat !== null && token(seat), (this.#shown = words));
    fill(this.#reason, jobs.review ? `Reviewing: ${Math.round(100 * jobs.review.share)}%` : more);
    const hasMoved = (/** @type {{seat?: number | null}} */ node) => typeof node.seat === 'number';
    back.disabled = !table.restingNode(-1);
    redo.disabled = !table.restingNode(1);
    hint.disabled = !jobs.canAdvise || this.#isRunning;
    resign.disabled = table.isOver || !!table.coach.error || !game.seats.includes(PERSON) || !table.path.some(hasMoved);
    // A review would tell of hidden cards.
    review.disabled = jobs.review !== null || table.seat !== null || !table.course.some(hasMoved);
    review.classList.toggle('primary', table.isOver && !review.disabled && !table.course.some((node) => node.accuracy));
    retry.hidden = this.#isRunning || jobs.review !== null || table.seat !== null || !!table.coach.error || table.coach.offered.length === 0;
    stop.hidden = !this.#isRunning && !jobs.job && !jobs.review;
    hurry.hidden = !this.#isRunning;
    hurry.disabled = jobs.job?.task !== 'move';
    resume.hidden = table.isOver || !!table.coach.error || table.isLive || (table.isPersonsTurn && !(game.paused && game.clock));
  }
}
