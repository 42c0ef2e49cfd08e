// A game as it is played: changes go through a queue, and each one first stops all thinking,
// so that no stale answer can land on a new position.

import { ask } from '../engine/index.js';
import { keep } from '../files.js';
import { complain } from '../notice.js';
import { OUTCOMES, PERSON, cut, played, playerName } from './session.js';

/** @import { Outcome, Review, Thought, View } from '../engine/messages.js' */
/** @import { Session } from './session.js' */
/** @typedef {'move' | 'hint' | 'analysis' | 'review'} Task */

const PASS = 'pass';
/** The computer takes at least this long, so that its move can be followed. */
const PACE_MS = 350;
const ANALYSTS = { hint: 'strong:lines=3,time=1s', analysis: 'strong:lines=3,time=15s' };
const HURRIED = 'strong:time=20ms';

/** A session with its moves as the engine writes them, however they were typed. @param {Session} session @param {View} view */
const canonical = (session, view) => ({ ...session, ply: view.ply, line: { ...session.line, moves: view.history.map(({ move }) => move) } });

export class Table {
  paused = false;
  analysing = false;
  /** @type {{task: Task, stop: AbortController, progress?: number} | null} */
  job = null;
  /** What was thought of each ply. @type {(Thought & {task: Task})[]} */
  thoughts = [];
  /** @type {Review | null} */
  review = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #isClosed = false;
  /** When the running clock was last read. @type {number | null} */
  #since = null;

  /**
   * @param {Session} session
   * @param {View} view
   * @param {{changed: () => void, thought: () => void, ended: () => void}} listener
   */
  constructor(session, view, listener) {
    this.session = canonical(session, view);
    this.view = view;
    this.listener = listener;
  }

  get isAtEnd() {
    return this.session.ply === this.session.line.moves.length;
  }

  /** How the whole game ended. */
  get result() {
    return this.view.result ?? this.session.ending?.result ?? null;
  }

  /** Whether no move can be made in the position shown. */
  get isOver() {
    return this.view.outcome !== null || (this.isAtEnd && this.result !== null);
  }

  get awaitsPerson() {
    return !this.isOver && this.session.seats[this.view.turn] === PERSON;
  }

  get isClockRunning() {
    return this.#since !== null;
  }

  /** The game with its players' names, to be written down. */
  get played() {
    const { line, ending } = this.session;
    return { line, ending, names: [0, 1].map((side) => playerName(this.session, side)) };
  }

  /** The moves up to the position shown. */
  get line() {
    return cut(this.session).line;
  }

  /**
   * Makes the session that `edit` gives the present one. It fails, and changes nothing, if the engine refuses it.
   * @param {(session: Session) => Session} edit
   */
  change(edit) {
    this.#stop();
    this.#waiting++;
    const done = this.#queue.then(() => this.#adopt(edit(this.session))).finally(() => {
      if (--this.#waiting === 0) this.proceed();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Session} next */
  async #adopt(next) {
    const old = this.session;
    /** @type {View} */
    const view = next === old ? this.view : await ask({ ask: 'view', line: next.line, ply: next.ply });
    const session = canonical(next, view);
    const { moves } = session.line;
    const isSameGame = next.seed === old.seed;
    const differs = moves.findIndex((move, ply) => move !== old.line.moves[ply]);
    const shared = differs < 0 ? moves.length : differs;
    this.thoughts = isSameGame ? this.thoughts.slice(0, shared + 1) : [];
    if (!isSameGame || differs >= 0 || moves.length !== old.line.moves.length) this.review = null;
    const wasGoing = isSameGame && (this.result === null || differs >= 0);
    [this.session, this.view] = [session, view];
    if (wasGoing && this.result !== null) this.listener.ended();
  }

  /** Shows the position, and starts whatever thinking it calls for. */
  proceed() {
    if (this.#isClosed || this.#waiting > 0) return;
    this.#stop();
    const isLive = this.isAtEnd && !this.isOver && !this.paused;
    const isForcedPass = this.view.moves.length === 1 && this.view.moves[0].move === PASS;
    if (isLive && this.session.clock && this.session.ply > 0) this.#since = performance.now();
    if (isLive && !this.awaitsPerson) this.#run('move', (signal) => this.#move(signal, this.session.seats[this.view.turn]));
    else if (isLive && isForcedPass) this.play(PASS).catch(complain);
    else if (this.analysing && !this.view.outcome) this.#run('analysis', (signal) => this.#think('analysis', signal, ANALYSTS.analysis));
    this.save();
    this.listener.changed();
  }

  save() {
    keep(this.view.name, this.session);
  }

  #stop() {
    this.job?.stop.abort();
    this.job = null;
    this.#readClock();
    this.#since = null;
  }

  close() {
    this.#stop();
    this.save();
    this.#isClosed = true;
  }

  /** @param {Task} task @param {(signal: AbortSignal) => Promise<unknown>} work */
  async #run(task, work) {
    this.job?.stop.abort();
    const job = (this.job = { task, stop: new AbortController() });
    this.listener.thought();
    try {
      await work(job.stop.signal);
    } catch (error) {
      complain(error);
      // A player that has failed is not asked again until the user says so.
      if (this.job === job && task === 'move') this.pause();
    }
    if (this.job !== job) return;
    this.job = null;
    this.save();
    this.listener.thought();
  }

  /** @param {Task} task @param {AbortSignal} signal @param {string} player @returns {Promise<Thought>} */
  async #think(task, signal, player) {
    const { ply, seed, clock } = this.session;
    const { turn } = this.view;
    const progress = (/** @type {Thought} */ thought) => {
      this.thoughts[ply] = { ...thought, task };
      const chances = thought.candidates[0]?.chances;
      if (chances !== undefined && thought.source !== 'random') this.session.chances[ply] = turn === 0 ? chances : 1 - chances;
      this.listener.thought();
    };
    const time = task === 'move' && clock ? [clock.left[turn], clock.increment] : null;
    const thought = await ask({ ask: 'think', line: this.line, player, seed, clock: time }, { signal, progress });
    signal.throwIfAborted();
    progress(thought);
    return thought;
  }

  /** @param {AbortSignal} signal @param {string} player */
  async #move(signal, player) {
    const pace = new Promise((resolve) => setTimeout(resolve, this.session.clock ? 0 : PACE_MS));
    delete this.thoughts[this.session.ply];
    const { move } = await this.#think('move', signal, player);
    await pace;
    if (!signal.aborted) await this.play(move);
  }

  /** Plays a move in the position shown now, unless another is shown by its turn in the queue. @param {string} move */
  play(move) {
    const { view } = this;
    return this.change((session) => {
      if (this.view !== view || this.isOver) return session;
      this.paused = false;
      return played(session, move, view.turn);
    });
  }

  /** Has the computer play the best move that it has so far. */
  hurry() {
    const thought = this.thoughts[this.session.ply];
    if (thought) this.play(thought.move).catch(complain);
    else this.#run('move', (signal) => this.#move(signal, HURRIED));
  }

  pause() {
    this.paused = true;
    this.proceed();
  }

  /** Stops a hint, an analysis or a review. */
  halt() {
    this.analysing = false;
    this.proceed();
  }

  /** Goes on from the position shown. */
  resume() {
    this.paused = false;
    return this.change(cut);
  }

  hint() {
    this.#run('hint', (signal) => this.#think('hint', signal, ANALYSTS.hint));
  }

  startReview() {
    this.#run('review', async (signal) => {
      const progress = (/** @type {number} */ share) => {
        if (this.job) this.job.progress = share;
        this.listener.thought();
      };
      /** @type {Review} */
      const review = await ask({ ask: 'review', line: this.session.line }, { signal, progress });
      signal.throwIfAborted();
      this.review = review;
      review.moves.forEach(({ chances }, ply) => chances.forEach((each, after) => (this.session.chances[ply + after] = each)));
      this.listener.changed();
    });
  }

  /** @param {(ply: number) => number} where */
  goTo(where) {
    return this.change((session) => ({ ...session, ply: Math.max(0, Math.min(where(session.ply), session.line.moves.length)) }));
  }

  /** The nearest ply, forwards or backwards, at which a person has a choice. @param {number} step */
  #restingPly(step) {
    const { seats, ply: from } = this.session;
    const isPassed = (/** @type {number} */ ply) => {
      const next = this.view.history[ply];
      return next && seats.includes(PERSON) && (seats[next.side] !== PERSON || next.move === PASS);
    };
    let ply = from + step;
    while (ply > 0 && isPassed(ply)) ply += step;
    return Math.max(0, Math.min(ply, this.view.history.length));
  }

  takeBack() {
    return this.change((session) => {
      const ply = session.ending && this.isAtEnd ? session.ply : this.#restingPly(-1);
      const clock = session.clock && { ...session.clock, left: session.clock.left.map((left) => left || (session.clock?.base ?? 0)) };
      return { ...session, ply, clock, ending: null };
    });
  }

  redo() {
    return this.goTo(() => this.#restingPly(1));
  }

  /** @param {Outcome} result @param {string} reason */
  #end(result, reason) {
    return this.change((session) => (this.isOver ? session : { ...cut(session), ending: { result, reason } }));
  }

  resign() {
    const { turn } = this.view;
    return this.#end(OUTCOMES[this.session.seats[turn] === PERSON ? 1 - turn : turn], 'resignation');
  }

  #readClock() {
    const [{ clock }, { turn }, now] = [this.session, this.view, performance.now()];
    if (this.#since === null || !clock) return;
    clock.left[turn] = Math.max(0, clock.left[turn] - (now - this.#since) / 1000);
    this.#since = now;
  }

  /** Reads the clock, and ends the game if its time is up. */
  tick() {
    this.#readClock();
    if (this.isClockRunning && this.session.clock?.left[this.view.turn] === 0) this.#end(this.view.outcomeOnTime, 'time').catch(complain);
  }
}
