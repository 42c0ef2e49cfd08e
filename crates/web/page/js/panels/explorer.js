// What past games in the database played here.

import { card, fill, html } from '../dom.js';
import { ask } from '../engine/index.js';
import { complain, messageOf } from '../notice.js';
import { brief } from './thinking.js';

/** @import { Past } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */

const MOVES_SHOWN = 12;

export class Explorer {
  #body = html('div');
  element = card('Past games', 'explorer', this.#body);

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  async update() {
    const { table, sides } = this.context;
    const { view } = table;
    const row = (/** @type {Past['moves'][0]} */ { move, shown, games, results }) =>
      html('button', { type: 'button', disabled: !table.awaitsPerson, click: () => table.play(move).catch(complain) },
        html('strong', {}, brief(shown)),
        html('span', { class: 'number' }, games.toLocaleString('en')),
        html('span', { class: 'results' }, results.map((count, result) =>
          count > 0 && html('span', { class: `result${result}`, '--count': count }, `${'+=−'[result]}${count}`))));
    const children = await ask({ ask: 'explore', line: table.line }).then((/** @type {Past} */ { games, moves }) => {
      const key = moves.length > 0 ? ` Wins, draws and losses are ${sides[view.turn]}’s.` : '';
      const count = `${games.toLocaleString('en')} ${games === 1 ? 'game' : 'games'} reached this position.${key}`;
      return [html('p', { class: 'muted' }, count), ...moves.slice(0, MOVES_SHOWN).map(row)];
    }, (error) => html('p', { class: 'error' }, messageOf(error)));
    if (table.view === view) fill(this.#body, children);
  }
}
