// A game as it is played. Changes go through a queue, and each one first stops all thinking, so that
// no stale answer can land on a new position. None touches the game before the engine has answered.

import { ask } from '../engine/index.js';
import { keep } from '../library/store.js';
import { attempt } from '../notice.js';
import { clockAfter } from './clocks.js';
import { Coach } from './coach.js';
import { PERSON, USUAL_OPPONENT, lineOf, readFile, stampDate, sumUp } from './game.js';
import { Jobs } from './jobs.js';
import { Tree, resultAt } from './tree.js';

/** @import { Line, Thought, View } from '../engine/messages.js' */
/** @import { Kept } from '../library/store.js' */
/** @import { Game } from './game.js' */
/** @import { Node } from './tree.js' */

const PASS = 'pass';

export class Table {
  /** Whether a finished game is to go into the explorer's database. */
  isExplored = false;
  listener = { changed() {}, thought() {} };
  jobs = new Jobs(this);
  coach = new Coach(this);
  /** The person who has the screen, where several must not see each other's cards. @type {number | null} */
  #viewer = null;
  /** The seat and the way up that `view` was asked for. */
  #sight = '';
  /** Whether play has led here, so that it goes on even where the tree has moves. */
  #isPlaying = false;
  #queue = Promise.resolve();
  #waiting = 0;
  #isClosed = false;
  /** When the running clock was last read. @type {number | null} */
  #since = null;

  /** @param {Kept} kept */
  static async of(kept) {
    /** @type {Game} */
    const game = kept.body;
    await readFile(game);
    const tree = new Tree(game.nodes, game.bin.flat());
    /** @type {View} */
    const view = await ask({ ask: 'view', line: lineOf(game, tree.path(tree.node(game.at))), flipped: game.flipped });
    game.seats = view.sides.map((_, seat) => game.seats[seat] ?? USUAL_OPPONENT);
    const table = new Table(kept, tree, view);
    table.#sight = String([null, game.flipped]);
    await table.#refresh();
    return table;
  }

  /** @param {Kept} kept @param {Tree} tree @param {View} view */
  constructor(kept, tree, view) {
    this.kept = kept;
    /** @type {Game} */
    this.game = kept.body;
    this.tree = tree;
    this.view = view;
  }

  get node() {
    return this.tree.node(this.game.at);
  }

  get path() {
    return this.tree.path(this.node);
  }

  /** The moves up to the position shown. */
  get line() {
    return lineOf(this.game, this.path);
  }

  /** The whole line that is being looked at. */
  get course() {
    const course = this.tree.path(this.tree.leaf(this.tree.node(this.game.tip)));
    return this.node === this.tree.root || course.includes(this.node) ? course : this.tree.path(this.tree.leaf(this.node));
  }

  /** How that ended. */
  get result() {
    return resultAt(this.course.at(-1) ?? this.tree.root);
  }

  get isLeaf() {
    return this.tree.children(this.node).length === 0;
  }

  /** Whether no move can be made in the position shown. */
  get isOver() {
    return this.view.rewards !== null || this.node.ending !== undefined;
  }

  get people() {
    return this.game.seats.flatMap((spec, seat) => (spec === PERSON ? [seat] : []));
  }

  /** The seat whose view is shown, or null if all may be. */
  get seat() {
    const { people } = this;
    if (this.view.isHidden && this.coach.error) return Number(this.coach.error.seat);
    if (!this.view.isHidden || this.result !== null) return null;
    return people.find((seat) => seat === this.#viewer) ?? people[0] ?? this.game.lastPerson;
  }

  /** Whether the cards must stay covered, until the next person has the screen. */
  get isCovered() {
    const { people, view: { turn } } = this;
    const next = people.find((seat) => seat === turn) ?? this.#viewer;
    return this.seat !== null && !this.coach.error && people.length > 1 && (next === null || next !== this.#viewer || !people.includes(next));
  }

  get isPersonsTurn() {
    return !this.isOver && this.view.turn !== null && this.game.seats[this.view.turn] === PERSON;
  }

  get awaitsPerson() {
    return this.coach.error !== undefined || (this.isPersonsTurn && !this.isCovered);
  }

  /** Whether the clock runs here, and the computer and chance move. */
  get isLive() {
    return !this.isOver && !this.game.paused && (this.isLeaf || this.#isPlaying);
  }

  get isClockRunning() {
    return this.#since !== null;
  }

  /** Whether what a seat knows may be shown. @param {number | null | undefined} seat */
  shows(seat) {
    return this.seat === null || (seat === this.seat && !this.isCovered);
  }

  /** Starts the table, once its page is shown. */
  start() {
    keep(sumUp(this.kept), true);
    this.proceed();
  }

  close() {
    this.#stop();
    this.jobs.stopReview();
    this.save();
    this.#isClosed = true;
  }

  /** Keeps where the game stands. */
  save() {
    this.#readClock();
    keep(this.kept, true);
  }

  /** Keeps someone's work. @param {boolean} isEdit whether the game now differs from the file or link that it came from */
  record(isEdit = true) {
    const { game, kept, tree } = this;
    if (isEdit) [game.file, kept.source] = [null, ''];
    const last = tree.leaf(tree.root);
    if (resultAt(last) && game.origin !== 'import' && !game.hasEnded) [game.hasEnded, kept.isOwed] = [true, this.isExplored];
    game.lineup = resultAt(last) ? (last.lineup ??= game.lineup ?? game.seats) : null;
    keep(sumUp(kept));
  }

  /** Does some work on the game in its turn, and then goes on from there. @param {() => unknown} work */
  #change(work) {
    this.#stop();
    this.#waiting++;
    const done = this.#queue.then(async () => {
      if (this.#isClosed) return;
      await work();
      this.save();
      await this.#refresh();
    }).finally(() => --this.#waiting === 0 && this.proceed());
    this.#queue = done.catch(() => {});
    return done;
  }

  /** The same for a change of the players, the notes or the way up. @param {() => unknown} work */
  edit(work) {
    return attempt(() => this.#change(work));
  }

  /** @param {Line} line */
  async #look(line) {
    const [seat, { flipped }] = [this.seat, this.game];
    /** @type {View} */
    const view = await ask({ ask: 'view', line, seat, flipped });
    return { view, sight: String([seat, flipped]) };
  }

  async #refresh() {
    if (this.isStale) ({ view: this.view, sight: this.#sight } = await this.#look(this.line));
  }

  /** Whether the view is for another seat or way up than it should be. */
  get isStale() {
    return this.#sight !== String([this.seat, this.game.flipped]);
  }

  /** @param {Node} node @param {{view: View, sight: string}} seen */
  #arrive(node, { view, sight }) {
    [this.game.at, this.view, this.#sight] = [node.id, view, sight];
    this.game.tip = this.course.at(-1)?.id ?? 0;
  }

  /** @param {Node} node */
  async #show(node) {
    if (node !== this.node) this.#arrive(node, await this.#look(lineOf(this.game, this.tree.path(node))));
    this.#isPlaying = false;
  }

  #stop() {
    this.jobs.stop();
    this.holdClock();
  }

  holdClock() {
    this.#readClock();
    this.#since = null;
  }

  /** Shows the position, and starts whatever it calls for. */
  proceed() {
    if (this.#isClosed || this.#waiting > 0) return;
    this.#stop();
    const { isLive, view: { turn, moves } } = this;
    this.game.lastPerson = this.seat ?? this.game.lastPerson;
    const hasBegun = this.path.some((node) => typeof node.seat === 'number');
    if (isLive && this.game.clock && turn !== null && hasBegun && !(this.isCovered && this.isPersonsTurn)) this.#since = performance.now();
    if (isLive && turn === null) this.jobs.roll();
    else if (isLive && !this.isPersonsTurn) this.jobs.move();
    else if (isLive && this.awaitsPerson && moves.length === 1 && moves[0].move === PASS) this.play(PASS).catch((error) => this.jobs.fail(error));
    else this.jobs.analyse();
    this.listener.changed();
  }

  /** Goes on to the child that `isSame` finds, or else to a new one. @param {(node: Node) => boolean} isSame @param {Partial<Node>} fields */
  #step(isSame, fields) {
    const { tree, game, node: parent } = this;
    const known = tree.children(parent).find(isSame);
    const node = known ?? tree.add(parent, fields);
    const isCorrection = game.takenBackTo === parent.id && !resultAt(tree.mainLine.filter((each) => each !== node).at(-1) ?? tree.root);
    if (isCorrection) tree.promote(node);
    if (game.takenBackTo === parent.id) game.takenBackTo = node.id;
    if (resultAt(node)) node.lineup ??= game.seats;
    if (typeof node.seat === 'number') stampDate(this.game);
    parent.spent = node.spent = undefined;
    if (!known || isCorrection) this.record();
    return node;
  }

  /** Plays a move in the position shown now, unless another is shown by its turn in the queue. @param {string} move @param {Thought} [thought] */
  play(move, thought) {
    const { node } = this;
    if (this.coach.error) return this.coach.judge(move);
    if (this.isPersonsTurn) this.game.paused = false;
    return this.#change(async () => {
      if (this.node !== node || this.isOver) return;
      const { line, view: { turn }, game: { clock } } = this;
      const seen = await this.#look({ ...line, moves: [...line.moves, move] });
      const { move: written, told } = /** @type {NonNullable<View['last']>} */ (seen.view.last);
      const left = clock && turn !== null ? (this.left(turn) ?? 0) + clock.increment : undefined;
      const next = this.#step((child) => child.move === written, { move: written, ...told, thought, clock: left });
      this.#arrive(next, seen);
      this.#isPlaying = true;
    });
  }

  /** @param {number} seat @param {number[]} rewards @param {string} reason */
  #end(seat, rewards, reason) {
    if (this.isOver) return;
    const [ending, clock] = [{ rewards, reason }, this.game.clock ? this.left(seat) : undefined];
    const node = this.#step((child) => child.seat === seat && child.ending?.reason === reason, { ending, seat, clock });
    this.game.at = this.game.tip = node.id;
  }

  resign() {
    const seat = this.isPersonsTurn ? Number(this.view.turn) : (this.seat ?? this.people[0]);
    return this.edit(() => this.#end(seat, this.view.rewardsWithout[seat], 'resignation'));
  }

  pause() {
    this.game.paused = true;
    this.save();
    this.proceed();
  }

  /** Goes on from the position shown. */
  resume() {
    this.coach.errors = [];
    [this.game.paused, this.#isPlaying] = [false, true];
    this.save();
    this.proceed();
  }

  uncover() {
    return this.edit(() => (this.#viewer = this.view.turn));
  }

  /** @param {() => Node | undefined} where */
  goTo(where) {
    return this.edit(() => this.#show(where() ?? this.node));
  }

  /** Goes so many nodes on along the line, or back. @param {number} steps */
  step(steps) {
    return this.goTo(() => [this.tree.root, ...this.course][Math.max(0, Math.min(this.path.length + steps, this.course.length))]);
  }

  /** The nearest node of the line, forwards or backwards, at which a person has a choice. @param {number} way */
  restingNode(way) {
    const [nodes, { people }] = [[this.tree.root, ...this.course], this];
    for (let ply = this.path.length + way; nodes[ply]; ply += way) {
      const { seat, move, ending } = nodes[ply + 1] ?? { ending: true };
      if (ending || (typeof seat === 'number' && (people.length === 0 || (people.includes(seat) && move !== PASS)))) return nodes[ply];
    }
    return undefined;
  }

  takeBack() {
    return this.edit(async () => {
      const { tree, game } = this;
      const isGoing = game.origin !== 'import' && !resultAt(tree.leaf(tree.root)) && !tree.branch(this.node);
      await this.#show(this.restingNode(-1) ?? this.node);
      if (isGoing) game.takenBackTo = game.at;
    });
  }

  redo() {
    return this.edit(async () => {
      const isGoing = this.game.takenBackTo === this.game.at;
      await this.#show(this.restingNode(1) ?? this.node);
      if (isGoing) this.game.takenBackTo = this.game.at;
    });
  }

  promote() {
    return this.edit(() => (this.tree.promote(this.course.at(-1) ?? this.node), this.record()));
  }

  /** Moves the variation shown to the game's bin. */
  deleteVariation() {
    return this.edit(async () => {
      const first = this.tree.branch(this.node);
      if (!first) return;
      await this.#show(this.tree.node(first.parent));
      this.game.bin.push(this.tree.remove(first));
      this.record();
    });
  }

  /** Brings back the last one that was deleted. */
  restoreVariation() {
    return this.edit(async () => {
      const nodes = this.game.bin.pop();
      if (!nodes) return;
      this.tree.restore(nodes);
      this.record();
      await this.#show(nodes.find(({ parent }) => nodes.every(({ id }) => id !== parent)) ?? this.node);
    });
  }

  /** The seconds on a seat's clock, if it has one. @param {number} seat */
  left(seat) {
    const had = clockAfter(this.game, this.path, seat);
    return had === undefined ? had : Math.max(0, had - (seat === this.view.turn ? (this.node.spent ?? 0) : 0));
  }

  #readClock() {
    const [{ node }, now] = [this, performance.now()];
    if (this.#since === null) return;
    node.spent = (node.spent ?? 0) + (now - this.#since) / 1000;
    this.#since = now;
  }

  /** Reads the clock, and ends the game if its time is up. */
  tick() {
    const { turn, rewardsOnTime } = this.view;
    this.#readClock();
    if (this.isClockRunning && turn !== null && rewardsOnTime && this.left(turn) === 0) this.edit(() => this.#end(turn, rewardsOnTime, 'time'));
  }
}
