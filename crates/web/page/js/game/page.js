// The page of a two-sided game: it lays the panels out, and keeps them up with the table.

import { GridBoard } from '../boards/grid.js';
import { catalogue } from '../catalogue.js';
import { button, capitalised, card, fill, html, isTaken } from '../dom.js';
import { ask } from '../engine/index.js';
import { recall } from '../files.js';
import { complain, messageOf, notify } from '../notice.js';
import { Controls } from '../panels/controls.js';
import { exportDialog, importDialog, newGameDialog, opening, positionDialog } from '../panels/dialogs.js';
import { Explorer } from '../panels/explorer.js';
import { Graph } from '../panels/graph.js';
import { Moves } from '../panels/moves.js';
import { Nameplates } from '../panels/nameplates.js';
import { Seats } from '../panels/seats.js';
import { Thinking } from '../panels/thinking.js';
import { newSession } from './session.js';
import { Table } from './table.js';

/** @import { GameInfo, Hello, View } from '../engine/messages.js' */
/** @import { Session } from './session.js' */

/**
 * What every panel is given.
 * @typedef {object} Context
 * @property {Table} table
 * @property {GameInfo} game
 * @property {string[]} sides
 * @property {(session: Session) => Promise<void>} replace starts another game, of any kind, and offers to undo that
 */

const CLOCK_PERIOD_MS = 100;

export class GamePage {
  element = html('div', { class: 'game' });
  #closing = new AbortController();

  /**
   * @param {Hello} hello
   * @param {GameInfo} game
   * @param {Session | undefined} given a game from a link or a file
   * @param {(name: string, session: Session) => void} open opens another game's page
   */
  constructor(hello, game, given, open) {
    this.hello = hello;
    this.game = game;
    this.open = open;
    this.element.dataset.game = game.name;
    this.#start(given).catch((error) => fill(this.element, html('p', { class: 'loading' }, messageOf(error))));
  }

  close() {
    this.#closing.abort();
  }

  /** Opens the game given, or else the one kept, or else a new one. @param {Session} [given] */
  async #start(given) {
    const stored = recall(this.game.name);
    const kept = Array.isArray(stored?.line?.moves) ? newSession(stored.line, stored) : undefined;
    for (const session of [given, kept, newSession(opening(this.game, {}))]) {
      try {
        /** @type {View | undefined} */
        const view = session && (await ask({ ask: 'view', line: session.line, ply: session.ply }));
        if (!session || !view) continue;
        if (view.name !== this.game.name) throw new Error(`it is a game of ${view.name}`);
        if (this.#closing.signal.aborted) return;
        const table = this.#lay(session, view);
        if (session === given && kept?.line.moves.length) this.#offerUndo(table, kept);
        return;
      } catch (error) {
        notify(`That game cannot be opened. ${messageOf(error)}`);
      }
    }
    throw new Error('No game could be started.');
  }

  /** @param {Table} table @param {Session} old */
  #offerUndo(table, old) {
    const { signal } = this.#closing;
    notify('The last game was put away.', () => (signal.aborted ? this.open(this.game.name, old) : table.change(() => old).catch(complain)));
  }

  /** @param {Session} session @param {View} view */
  #lay(session, view) {
    const entry = catalogue(this.game.name);
    this.element.classList.toggle('dark-first', entry.board === GridBoard && !/^white$/i.test(this.game.sides[0]));
    const table = new Table(session, view, {
      changed: () => changed(),
      thought: () => thought(),
      ended: () => this.hello.explorer && ask({ ask: 'store', played: table.played }).catch(complain),
    });
    /** @type {Context} */
    const context = {
      table,
      game: this.game,
      sides: entry.sides ?? this.game.sides.map(capitalised),
      replace: async (next) => {
        /** @type {View} */
        const { name } = await ask({ ask: 'view', line: next.line });
        if (name !== this.game.name) return this.open(name, next);
        const isInProgress = table.session.line.moves.length > 0 && table.result === null;
        if (isInProgress) this.#offerUndo(table, table.session);
        table.paused = false;
        return table.change(() => next);
      },
    };
    const board = new entry.board({
      play: (move) => table.play(move).catch(complain),
      preview: (move) => ask({ ask: 'view', line: { ...table.line, moves: [...table.line.moves, move] } }),
    });
    const [plates, seats, controls] = [new Nameplates(context), new Seats(context), new Controls(context)];
    const [thinking, moves, graph] = [new Thinking(context), new Moves(context), new Graph(context)];
    const explorer = this.hello.explorer ? new Explorer(context) : undefined;

    const thought = () => {
      board.mark(table.thoughts[table.view.ply]?.candidates ?? []);
      for (const panel of [controls, thinking, graph]) panel.update();
    };
    const changed = () => {
      board.show(table.view, table.session.flipped, table.awaitsPerson);
      for (const panel of [plates, seats, moves, explorer]) panel?.update();
      Object.assign(this.element.dataset, { ply: table.view.ply, state: table.isOver ? 'over' : table.awaitsPerson ? 'person' : 'computer' });
      thought();
    };

    const menu = html('div', { class: 'card menu' },
      button('New game', () => newGameDialog(context), { class: 'primary' }),
      button('Position', () => positionDialog(context)),
      button('Import', () => importDialog(context)),
      button('Share', () => exportDialog(context)));
    const told = (entry.rules.length > 0 ? entry.rules : [this.game.about]).filter(Boolean);
    const rules = told.length > 0 && card('Rules', 'rules', told.map((rule) => html('p', {}, rule)));
    fill(this.element,
      html('div', { class: 'centre' }, plates.top, html('div', { class: 'stage' }, graph.gauge, board.element), plates.bottom, board.tray),
      html('div', { class: 'right' }, controls.element, thinking.element, moves.element, graph.element, explorer?.element),
      html('div', { class: 'left' }, menu, seats.element, rules));

    const { signal } = this.#closing;
    const clock = setInterval(() => table.isClockRunning && (table.tick(), plates.update()), CLOCK_PERIOD_MS);
    addEventListener('keydown', (event) => !isTaken(event) && (board.key(event.key) || controls.key(event.key)) && event.preventDefault(), { signal });
    addEventListener('pagehide', () => table.save(), { signal });
    signal.addEventListener('abort', () => (clearInterval(clock), table.close()));
    table.proceed();
    return table;
  }
}
