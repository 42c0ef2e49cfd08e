// The list of moves, with a review's marks, and a box to type one in.

import { fill, html } from '../dom.js';
import { iconButton } from '../icons.js';
import { complain } from '../notice.js';
import { token } from './nameplates.js';
import { brief } from './thinking.js';

/** @import { Context } from '../game/page.js' */

/** @type {Record<string, string>} */
export const MARKS = { inaccuracy: '?!', mistake: '?', blunder: '??' };

export class Moves {
  #list = html('ol', { class: 'list', 'aria-label': 'Moves' });
  #summary = html('div', { class: 'summary' });
  #typed = html('input', { placeholder: 'Type a move', 'aria-label': 'Type a move', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });

  /** @param {Context} context */
  constructor(context) {
    const { table } = (this.context = context);
    const go = (/** @type {(ply: number) => number} */ where) => () => table.goTo(where).catch(complain);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!table.awaitsPerson) complain('It is not a person’s turn.');
      else if (this.#typed.value) table.play(this.#typed.value).then(() => (this.#typed.value = ''), complain);
    };
    const flip = () => {
      table.session.flipped = !table.session.flipped;
      table.listener.changed();
    };
    this.element = html('section', { class: 'card moves' }, this.#list, this.#summary,
      html('form', { class: 'row', submit }, this.#typed,
        iconButton('first', 'First position', go(() => 0)),
        iconButton('previous', 'Previous position', go((ply) => ply - 1)),
        iconButton('next', 'Next position', go((ply) => ply + 1)),
        iconButton('last', 'Last position', go(() => Infinity)),
        iconButton('flip', 'Flip the board', flip)));
  }

  update() {
    const { table } = this.context;
    const { view, review } = table;
    /** Each row has both sides' turns, and a turn may be several moves. @type {HTMLElement[][][]} */
    const rows = [];
    view.history.forEach(({ shown, side }, ply) => {
      if (ply === 0 || side < view.history[ply - 1].side) rows.push([[], []]);
      const verdict = review?.moves[ply].verdict ?? '';
      const click = () => table.goTo(() => ply + 1).catch(complain);
      const attributes = { type: 'button', class: verdict, title: shown, tabindex: -1, 'aria-current': ply + 1 === view.ply && 'step', click };
      rows[rows.length - 1][side].push(html('button', attributes, brief(shown) + (MARKS[verdict] ?? '')));
    });
    fill(this.#list, rows.map((turns) => html('li', {}, turns.map((moves) => html('span', {}, moves)))));
    const current = this.#list.querySelector('[aria-current]');
    this.#list.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.#list.clientHeight / 2 : 0;

    const summary = (/** @type {number | null} */ accuracy, /** @type {number} */ side) => {
      const count = (/** @type {string} */ verdict) => review?.moves.filter((judged, ply) => judged.verdict === verdict && view.history[ply].side === side).length;
      return accuracy !== null && html('div', {}, token(side), html('strong', {}, `${Math.round(accuracy)}% accuracy`),
        Object.entries(MARKS).map(([verdict, mark]) => html('span', { class: verdict, title: verdict }, `${count(verdict)} ${mark}`)));
    };
    fill(this.#summary, review?.accuracy.map(summary));
  }
}
