// What past games in the database played here. It also adds each game that is finished, once.

import { card, fill, html } from '../dom.js';
import { ask } from '../engine/index.js';
import { described } from '../game/writing.js';
import { keep, list, loadAll } from '../library/store.js';
import { attempt, complain, messageOf } from '../notice.js';
import { brief } from './thinking.js';

/** @import { Past } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */
/** @import { Kept } from '../library/store.js' */

const MOVES_SHOWN = 12;

/** The database knows a game that it has, so sending one twice does no harm. @param {Kept} kept */
async function store(kept) {
  if (!kept.isOwed) return;
  await ask({ ask: 'store', game: described(kept.body, false) });
  kept.isOwed = false;
  keep(kept);
}

export class Explorer {
  #body = html('div');
  element = card('Past games', 'explorer', this.#body);

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.storing = attempt(() => this.#storeEarlier());
  }

  /** Those that were finished while the engine did not answer. */
  async #storeEarlier() {
    const owed = (await list()).filter(({ id, isOwed, isDeleted }) => isOwed && !isDeleted && id !== this.context.table.kept.id);
    const { kinds } = this.context.host.hello;
    for (const kept of await loadAll(owed.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id))) await store(kept);
  }

  async update() {
    const { table, sides } = this.context;
    const { view, line, kept } = table;
    if (!table.shows(view.turn)) return fill(this.#body, html('p', { class: 'muted' }, 'They show on your own turn.'));
    const failed = (/** @type {unknown} */ error) => (complain(new Error(`This game is not in the database yet. ${messageOf(error)}`), () => this.update()), false);
    await (this.storing = this.storing.then(() => store(kept)).then(() => true, failed));
    const row = (/** @type {Past['moves'][0]} */ { move, shown, games, results }) =>
      html('button', { type: 'button', disabled: !table.awaitsPerson, click: () => attempt(() => table.play(move)) },
        html('strong', {}, brief(shown)),
        html('span', { class: 'number' }, games.toLocaleString('en')),
        html('span', { class: 'results', title: `${results[0]} won, ${results[1]} drawn, ${results[2]} lost` }, results.map((count, result) =>
          count > 0 && html('span', { class: `result${result}`, '--count': count }, `${'+=−'[result]}${count}`))));
    const children = await ask({ ask: 'explore', line }).then((/** @type {Past} */ { games, moves }) => {
      const key = moves.length > 0 ? ` Wins (+), draws (=) and losses (−) are ${sides[view.turn ?? 0]}’s.` : '';
      const count = `${games.toLocaleString('en')} ${games === 1 ? 'game' : 'games'} reached this position.${key}`;
      return [html('p', { class: 'muted' }, count), html('div', { class: 'past' }, moves.slice(0, MOVES_SHOWN).map(row))];
    }, (error) => html('p', { class: 'error' }, messageOf(error)));
    if (table.view === view) fill(this.#body, children);
  }
}
