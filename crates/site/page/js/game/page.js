// The page of a game: it lays the panels out, and keeps them up with the table.

import { catalogue } from '../catalogue.js';
import { button, capitalised, card, fill, html, isTaken } from '../dom.js';
import { ask } from '../engine/index.js';
import { importDialog } from '../library/transfer.js';
import { attempt, dismiss, notice } from '../notice.js';
import { Controls } from '../panels/controls.js';
import { detailsDialog, newGameDialog, positionDialog, rulesDialog, shareDialog } from '../panels/dialogs.js';
import { Explorer } from '../panels/explorer.js';
import { Graph } from '../panels/graph.js';
import { Lesson } from '../panels/lesson.js';
import { Moves } from '../panels/moves.js';
import { Nameplates } from '../panels/nameplates.js';
import { Seats } from '../panels/seats.js';
import { Terms, Thinking } from '../panels/thinking.js';
import { Table } from './table.js';

/** @import { GameInfo } from '../engine/messages.js' */
/** @import { Host } from '../library/page.js' */
/** @import { Kept } from '../library/store.js' */

/**
 * What every panel is given.
 * @typedef {object} Context
 * @property {Host} host
 * @property {Table} table
 * @property {GameInfo} info
 * @property {string[]} sides
 * @property {string[]} rules
 */

const CLOCK_PERIOD_MS = 100;

export class GamePage {
  #closing = new AbortController();

  /** @param {Host} host @param {Kept} kept */
  static async of(host, kept) {
    const [info, table] = await Promise.all([ask({ ask: 'info', kind: kept.kind }), Table.of(kept)]);
    return new GamePage(host, info, table);
  }

  /** @param {Host} host @param {GameInfo} info @param {Table} table */
  constructor(host, info, table) {
    const entry = catalogue(info.name);
    const rules = entry.rules ?? [info.about].filter(Boolean);
    /** @type {Context} */
    this.context = { host, table, info, rules, sides: entry.sides ?? table.view.sides.map(capitalised) };
    this.kept = table.kept;
    const colours = (table.view.picture?.colours ?? []).map((colour, seat) => [`--side${seat}`, colour]);
    this.element = html('div', { class: 'game', 'data-game': info.name, ...Object.fromEntries(colours) });
  }

  close() {
    this.#closing.abort();
  }

  start() {
    const { context } = this;
    const { host, table, info, rules, sides } = context;
    const board = new (catalogue(info.name).board)({
      play: (move) => {
        const { node } = table;
        return attempt(async () => table.node === node && table.play(move));
      },
      preview: (move) => ask({ ask: 'view', line: { ...table.line, moves: [...table.line.moves, move] }, flipped: table.game.flipped }),
      midway: (made) => ask({ ask: 'midway', line: table.line, made, flipped: table.game.flipped }),
    });
    const [plates, seats, controls] = [new Nameplates(context), new Seats(context), new Controls(context)];
    const mark = board.explain.bind(board);
    const lesson = new Lesson(context, mark);
    const [thinking, terms, moves, graph] = [new Thinking(context, mark), new Terms(context), new Moves(context), new Graph(context)];
    const explorer = host.hello.explorer ? new Explorer(context) : undefined;
    table.isExplored = host.hello.explorer;
    const cover = html('div', { class: 'cover' });

    table.listener.thought = () => {
      const { present, veil } = table.jobs;
      board.mark((!veil && present?.thought.candidates) || [], present?.task === 'hint');
      for (const panel of [controls, thinking, lesson, graph]) panel.update();
    };
    table.listener.changed = () => {
      const { view, isCovered, isPersonsTurn, isOver } = table;
      const isBlind = isCovered || (table.isStale && table.seat !== null);
      // A message may have named the last person's cards.
      if (isCovered && !cover.hasChildNodes()) dismiss();
      const uncover = () => (isCovered ? table.uncover() : table.edit(() => {}));
      const next = isPersonsTurn ? sides[Number(view.turn)] : '';
      fill(cover, isBlind && [
        html('p', {}, next ? `It is ${next}’s turn. Let no one else look.` : 'The cards are covered until it is a person’s turn.'),
        next && button(`Show ${next}’s cards`, uncover, { class: 'primary' })]);
      board.show(isBlind ? null : view, table.game.flipped, table.awaitsPerson, table.node);
      for (const panel of [plates, seats, moves, terms, explorer]) panel?.update();
      const ply = table.path.filter((node) => !node.ending).length;
      Object.assign(this.element.dataset, { ply, state: isOver ? 'over' : isPersonsTurn ? 'person' : 'computer' });
      table.listener.thought();
    };

    const menu = html('div', { class: 'card menu' },
      button('New game', () => newGameDialog(context), { class: 'primary' }),
      button('Position', () => positionDialog(context)),
      button('Import', () => importDialog(host)),
      button('Share', () => attempt(() => shareDialog(context))),
      button('Details', () => detailsDialog(context)),
      button('Help', () => rulesDialog(context)));
    fill(this.element,
      html('div', { class: 'centre' }, plates.top, html('div', { class: 'stage' }, graph.gauge, board.element, cover), plates.bottom, board.tray),
      html('div', { class: 'right' }, controls.element, notice, lesson.element, thinking.element, moves.element, graph.element, terms.element),
      html('div', { class: 'left' }, menu, seats.element, explorer?.element, rules.length > 0 && card('Rules', 'rules', rules.map((rule) => html('p', {}, rule)))));

    const { signal } = this.#closing;
    const clock = setInterval(() => table.isClockRunning && (table.tick(), plates.update()), CLOCK_PERIOD_MS);
    addEventListener('keydown', (event) => {
      const isStop = event.key === 'Escape' && !event.defaultPrevented && !document.querySelector('dialog');
      if ((isStop || !isTaken(event)) && (board.key(event.key) || controls.key(event.key))) event.preventDefault();
    }, { signal });
    addEventListener('pagehide', () => table.save(), { signal });
    signal.addEventListener('abort', () => (clearInterval(clock), table.close()));
    table.start();
  }
}
