// What the engine works on at a table: one job for the position shown, and a review beside it.

import { ask } from '../engine/index.js';
import { complain } from '../notice.js';
import { lineOf } from './game.js';

/** @import { Marks, Review, Thought } from '../engine/messages.js' */
/** @import { Table } from './table.js' */
/** @import { Node } from './tree.js' */
/** @typedef {'move' | 'roll' | 'hint' | 'analysis'} Task */

/** The least milliseconds before the next thing happens, so that each can be followed. */
const PACES = { duel: 350, table: 800, roll: 600, deal: 70 };
const ANALYSTS = { hint: 'strong:lines=3,time=1s', analysis: 'strong:lines=3,time=15s' };
const HURRIED = 'strong:time=20ms';
const CANDIDATES_KEPT = 4;

const wait = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Jobs {
  isAnalysing = false;
  /** @type {{task: Task, stop: AbortController} | null} */
  job = null;
  /** @type {{share: number, stop: AbortController} | null} */
  review = null;
  /** What was last thought of a position. @type {{node: Node, task: Task, thought: Thought} | null} */
  #latest = null;

  /** How often a hint has been asked for again. */
  #hintStep = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** The same, if it is of the position shown, and may be shown. */
  get present() {
    const { node, view } = this.table;
    return this.#latest?.node === node && this.table.shows(view.turn) ? this.#latest : null;
  }

  /** The step of a hint that still hides its move. @returns {Marks & {text: string} | undefined} */
  get veil() {
    if (this.present?.task !== 'hint') return undefined;
    return this.job ? { text: 'Thinking…', squares: [], arrow: [] } : this.present.thought.hints?.[this.#hintStep];
  }

  forget() {
    this.stop();
    this.#latest = null;
  }

  get canAdvise() {
    const { view, isOver } = this.table;
    return !isOver && view.turn !== null && this.table.shows(view.turn);
  }

  stop() {
    // An unfinished hint has no steps yet, so it would give its move away.
    if (this.job?.task === 'hint') this.#latest = null;
    this.job?.stop.abort();
    this.job = null;
  }

  /** A player that has failed is not asked again until the user says so. @param {unknown} error */
  fail(error) {
    this.table.pause();
    complain(error, () => this.table.resume());
  }

  /** @param {Task} task @param {(signal: AbortSignal) => Promise<unknown>} work */
  async #run(task, work) {
    this.stop();
    const job = (this.job = { task, stop: new AbortController() });
    this.table.listener.thought();
    try {
      await work(job.stop.signal);
    } catch (error) {
      if (error instanceof DOMException && error.name === 'AbortError') return;
      if (task === 'move' || task === 'roll') this.fail(error);
      else complain(error, () => this.canAdvise && this.#run(task, work));
    }
    if (this.job !== job) return;
    this.job = null;
    this.table.listener.thought();
  }

  /** @param {Task} task @param {AbortSignal} signal @param {string} player @returns {Promise<Thought>} */
  async #think(task, signal, player) {
    const { table } = this;
    const { node, line, game: { seed, clock }, view: { turn, sides, isHidden } } = table;
    const progress = (/** @type {Thought} */ thought) => {
      if (signal.aborted) return;
      this.#latest = { node, task, thought };
      const chances = thought.candidates[0]?.chances ?? null;
      if (chances !== null && sides.length === 2 && !isHidden) node.chances = turn === 0 ? chances : 1 - chances;
      table.listener.thought();
    };
    const time = task === 'move' && clock ? [table.left(Number(turn)), clock.increment] : null;
    const thought = await ask({ ask: 'think', line, player, seed, clock: time }, { signal, progress });
    signal.throwIfAborted();
    progress(thought);
    return thought;
  }

  /** @param {Thought} thought */
  #play(thought) {
    this.#latest = null;
    return this.table.play(thought.move, { ...thought, hints: undefined, candidates: thought.candidates.slice(0, CANDIDATES_KEPT) });
  }

  /** @param {string} [player] */
  move(player) {
    const { game, view } = this.table;
    this.#latest = null;
    this.#run('move', async (signal) => {
      const pace = wait(player || (game.clock && view.isTwoSided) ? 0 : view.isTwoSided ? PACES.duel : PACES.table);
      const thought = await this.#think('move', signal, player ?? game.seats[Number(view.turn)]);
      // The wait is for the people's sake, so it is not on the computer's clock.
      if (game.clock) this.table.holdClock();
      await pace;
      if (!signal.aborted) await this.#play(thought);
    });
  }

  /** Has the computer play the best move that it has so far. */
  hurry() {
    if (this.#latest?.node === this.table.node) this.#play(this.#latest.thought).catch((error) => this.fail(error));
    else this.move(HURRIED);
  }

  roll() {
    const { table } = this;
    const { game, line, node, tree, view } = table;
    this.#run('roll', async (signal) => {
      const pace = wait(view.isHidden && typeof node.seat !== 'number' ? PACES.deal : PACES.roll);
      const move = await ask({ ask: 'roll', line, along: lineOf(game, tree.mainLine), dice: game.dice }, { signal });
      await pace;
      if (!signal.aborted) await table.play(move);
    });
  }

  /** Gives the next step of a hint: the idea, the piece, the move. */
  hint() {
    if (this.job?.task === 'hint' || (this.present?.task === 'hint' && !this.job)) {
      this.#hintStep++;
      return this.table.listener.thought();
    }
    [this.#hintStep, this.#latest] = [0, null];
    this.#run('hint', (signal) => this.#think('hint', signal, ANALYSTS.hint));
  }

  analyse() {
    if (this.isAnalysing && this.canAdvise) this.#run('analysis', (signal) => this.#think('analysis', signal, ANALYSTS.analysis));
  }

  stopReview() {
    this.review?.stop.abort();
    this.review = null;
  }

  /** Reviews the line shown. Looking at other positions meanwhile does not disturb it. */
  async startReview() {
    const { table } = this;
    const { course, tree, game: { spec, start } } = table;
    const [nodes, review] = [course.filter((node) => !node.ending), (this.review = { share: 0, stop: new AbortController() })];
    const progress = (/** @type {number} */ share) => ((review.share = share), table.listener.thought());
    progress(0);
    try {
      const game = { spec, start, nodes: nodes.map(({ id, parent, move, leap }) => ({ id, parent, move, leap })) };
      /** @type {Review} */
      const { moves, luck, accuracy } = await ask({ ask: 'review', game }, { signal: review.stop.signal, progress });
      review.stop.signal.throwIfAborted();
      for (const judged of moves) {
        const node = Object.assign(nodes[judged.ply - 1], { judged, chances: judged.chances[1] });
        tree.node(node.parent).chances = judged.chances[0];
      }
      for (const { ply, gains } of luck) nodes[ply - 1].luck = gains;
      nodes[nodes.length - 1].accuracy = accuracy;
      table.record(false);
    } catch (error) {
      complain(error, () => this.startReview());
    }
    if (this.review !== review) return;
    this.review = null;
    table.listener.changed();
  }
}
