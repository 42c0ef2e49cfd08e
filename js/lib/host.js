// Answers the search's questions about a game in JavaScript. The search knows a position by a number, and a move by its place.

import { copied, isObject, randomOf } from './plain.js';

/** @import { Rules } from '../types/index.js' */
/** `playOn` takes the place of `play` in a rollout. @typedef {Rules<any, any> & {playOn?: (state: any, move: any) => any}} AnyRules */
/** @typedef {{state: any, moves: any[] | undefined}} Position */

const SECRETS = /** @type {const} */ (['view', 'redeal', 'sees']);

/** @param {unknown} value */
const shown = (value) => (typeof value === 'string' || isObject(value) ? JSON.stringify(value) : String(value));

/** A Map or a Set would be `{}`. @param {string} _ @param {unknown} value */
const spelt = (_, value) => (value instanceof Map || value instanceof Set ? [...value] : typeof value === 'bigint' ? String(value) : value);

/** @param {any} state */
function keyOf(state) {
  try {
    const quick = JSON.stringify(state);
    if (!quick.includes('{}')) return quick;
  } catch {
    // A bigint needs the slower way too.
  }
  return JSON.stringify(state, spelt);
}

/** A game's rules, with what follows from them for one search. */
export class Host {
  /** @type {Position[]} */
  #positions = [];
  /** @type {number[]} */
  #free = [];
  /** @type {Map<string, number>} */
  #ids = new Map();
  /** Until `play` returns a state, it is taken to change its own. */
  #playsInPlace = true;
  #rules;
  #seats;
  #teams;

  /** @param {AnyRules} rules @param {any} state */
  constructor(rules, state) {
    const lacks = (/** @type {readonly (keyof AnyRules)[]} */ names) => names.filter((name) => typeof rules?.[name] !== 'function');
    const missing = lacks(['turn', 'moves', 'play', 'outcome']);
    if (missing.length > 0) throw new TypeError(`rules have the functions turn, moves, play and outcome; these lack ${missing.join(', ')}`);
    const seats = typeof rules.seats === 'function' ? rules.seats(state) : rules.seats;
    if (seats !== undefined && !(Number.isInteger(seats) && seats >= 1 && seats <= 8)) throw new RangeError(`seats is ${shown(seats)}; a game has from 1 to 8`);
    const unsaid = [...(seats === undefined ? ['seats'] : []), ...lacks(SECRETS)];
    if (unsaid.length > 0 && lacks(SECRETS).length < SECRETS.length) throw new TypeError(`rules that hide something have seats, ${SECRETS.join(', ')}; these lack ${unsaid.join(', ')}`);
    this.#rules = rules;
    this.#seats = seats ?? 2;
    this.#teams = seats === undefined ? null : Array.from({ length: seats }, (_, seat) => rules.team?.(state, seat) ?? seat);
  }

  /** What the search is told of the game as a whole. */
  get rulebook() {
    const rules = this.#rules;
    const hasEvaluator = Boolean(this.#teams ? rules.estimate : rules.evaluate);
    return { sides: rules.sides ?? [], teams: this.#teams, isHidden: Boolean(rules.view), hasEvaluator, fewerPointsWin: Boolean(rules.fewerPointsWin) };
  }

  /** @param {any} state */
  copy(state) {
    return this.#rules.copy ? this.#rules.copy(state) : copied(state);
  }

  /** The state as far as the seat to move knows it. What it does not is dealt afresh. @param {any} state @param {number} seed */
  asKnown(state, seed) {
    const position = this.hold(state);
    const seat = this.#rules.view && !this.rewards(position) ? this.turn(position) : -1;
    return seat < 0 ? state : this.#positions[this.redeal(this.view(position, seat), seat, seed)].state;
  }

  /** A `play` that does nothing would make every game endless, and the answer meaningless. @param {any} state */
  refuseIdlePlay(state) {
    const position = this.hold(state);
    const [key, moves] = [this.key(position), this.rewards(position) ? [] : this.#moves(position)];
    if (moves.length > 0 && moves.every((_, place) => this.key(this.after(position, place)) === key)) {
      throw new TypeError('play() changes nothing: it must return the next state, or change this one. A state that is not plain data needs `key` and `copy`');
    }
  }

  /** The moves that a line of names stands for. @param {any} state @param {string[]} names */
  line(state, names) {
    let position = this.hold(state);
    return names.map((name, ply) => {
      const moves = this.#moves(position);
      const place = moves.findIndex((_, place) => this.name(position, place).replace(/\s/g, '') === name);
      if (ply + 1 < names.length) position = this.after(position, place);
      return moves[place];
    });
  }

  /** @param {any} state */
  hold(state) {
    const position = this.#free.pop() ?? this.#positions.length;
    this.#positions[position] = { state, moves: undefined };
    return position;
  }

  /** @param {number} position */
  release(position) {
    this.#free.push(position);
  }

  /** @param {number} position @returns {any[]} */
  #moves(position) {
    const held = this.#positions[position];
    if (held.moves) return held.moves;
    const moves = this.#rules.moves(held.state);
    return (held.moves = Array.isArray(moves) ? moves.slice() : [...moves]);
  }

  /** @param {unknown} value @returns {value is number} */
  #isSeat(value) {
    return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < this.#seats;
  }

  /** @param {string} name @param {unknown} value @param {string} wanted @returns {never} */
  #wrong(name, value, wanted) {
    throw new TypeError(`${name}() returned ${shown(value)}, and not ${wanted}`);
  }

  /** @param {string} name @param {unknown} value */
  #number(name, value) {
    return typeof value === 'number' && !Number.isNaN(value) ? value : this.#wrong(name, value, 'a number');
  }

  /**
   * The state after a function that either returns it, or changes its own. With `isSpare`, that may be this one.
   * @param {'play' | 'view' | 'redeal'} name @param {any} state @param {boolean} isSpare @param {any} one @param {any} [other]
   */
  #changed(name, state, isSpare, one, other) {
    const rules = /** @type {any} */ (this.#rules);
    // Whatever `play` does, the other two may change their state.
    const copies = !isSpare && (this.#playsInPlace || name !== 'play');
    const own = copies ? this.copy(state) : state;
    const result = rules[name](own, one, other);
    const isState = typeof result === typeof own && result !== null && Array.isArray(result) === Array.isArray(own);
    if (name !== 'play') return isState ? result : own;
    if (isState && result !== own) this.#playsInPlace = false;
    else if (!isState && !this.#playsInPlace) throw new TypeError('play() must always return the next state, or never');
    return isState ? result : own;
  }

  /** @param {number} position */
  turn(position) {
    const turn = this.#rules.turn(this.#positions[position].state);
    if (this.#isSeat(turn)) return turn;
    if (turn === 'chance' && this.#teams) return -1;
    const more = this.#teams ? " or 'chance'" : '; a game with chance or more players must have `seats`';
    return this.#wrong('turn', turn, `a seat from 0 to ${this.#seats - 1}${more}`);
  }

  /** @param {number} position @returns {number[] | undefined} */
  rewards(position) {
    const outcome = this.#rules.outcome(this.#positions[position].state);
    if (outcome === undefined || outcome === null) return undefined;
    const teams = this.#teams ?? [0, 1];
    if (this.#isSeat(outcome)) return teams.map((team) => Number(team === teams[outcome]));
    if (outcome === 'draw') return teams.map(() => (teams.length > 1 ? 1 / teams.length : 0));
    if (this.#teams && Array.isArray(outcome) && outcome.length === teams.length && outcome.every((reward) => reward >= 0 && reward <= 1)) return outcome;
    return this.#wrong('outcome', outcome, `undefined, a seat from 0 to ${this.#seats - 1}, 'draw' or, in a game that has \`seats\`, their rewards from 0 to 1`);
  }

  /** @param {number} position */
  count(position) {
    return this.#moves(position).length;
  }

  /** @param {number} position @param {number} place */
  id(position, place) {
    const move = this.#moves(position)[place];
    if (Number.isInteger(move)) return move;
    const name = this.name(position, place);
    let id = this.#ids.get(name);
    if (id === undefined) this.#ids.set(name, (id = this.#ids.size + 0.5));
    return id;
  }

  /** @param {number} position @param {number} place @returns {string} */
  name(position, place) {
    const move = this.#moves(position)[place];
    if (this.#rules.writeMove) return String(this.#rules.writeMove(this.#positions[position].state, move));
    return isObject(move) && !(Array.isArray(move) && !move.some(isObject)) ? JSON.stringify(move) : String(move);
  }

  /** @param {number} position @param {number} place */
  after(position, place) {
    return this.hold(this.#changed('play', this.#positions[position].state, false, this.#moves(position)[place]));
  }

  /** @param {number} position @param {number} place */
  play(position, place) {
    const held = this.#positions[position];
    const move = this.#moves(position)[place];
    held.state = this.#rules.playOn ? this.#rules.playOn(held.state, move) : this.#changed('play', held.state, true, move);
    held.moves = undefined;
  }

  /** @param {number} position */
  key(position) {
    const { state } = this.#positions[position];
    return this.#rules.key ? String(this.#rules.key(state)) : keyOf(state);
  }

  /** @param {number} position */
  evaluate(position) {
    return this.#number('evaluate', this.#rules.evaluate?.(this.#positions[position].state));
  }

  /** @param {number} position @param {number} seat */
  estimate(position, seat) {
    return this.#number('estimate', this.#rules.estimate?.(this.#positions[position].state, seat));
  }

  /** @param {number} position */
  weights(position) {
    return this.#rules.weight && this.#moves(position).map((move) => {
      const weight = this.#rules.weight?.(this.#positions[position].state, move);
      return weight !== undefined && weight > 0 && weight < Infinity ? weight : this.#wrong('weight', weight, 'a number above 0');
    });
  }

  /** @param {number} position @param {number} seat */
  points(position, seat) {
    return this.#rules.points && Math.round(this.#number('points', this.#rules.points(this.#positions[position].state, seat)));
  }

  /** @param {number} position @param {number} seat */
  view(position, seat) {
    return this.hold(this.#changed('view', this.#positions[position].state, false, seat));
  }

  /** @param {number} position @param {number} seat @param {number} seed */
  redeal(position, seat, seed) {
    return this.hold(this.#changed('redeal', this.#positions[position].state, false, seat, randomOf(seed)));
  }

  /** @param {number} position @param {number} seat @param {number} place */
  sees(position, seat, place) {
    return Boolean(this.#rules.sees?.(this.#positions[position].state, seat, this.#moves(position)[place]));
  }

  /** Is given the best move so far. @type {(report: string) => void} */
  tell = () => {};
}
