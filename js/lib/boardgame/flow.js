// Plays a game of boardgame.io without its reducer, whose drafts, logs and checks take nearly all of a move's time.
// Phases, stages and turn orders are still left to boardgame.io's own flow.

import { INVALID_MOVE } from '#boardgame.io/core';
import { ProcessGameConfig } from '#boardgame.io/internal';
import { copied, shuffled } from '../plain.js';

/** All of a game's state, which never changes. `data` has that of its plugins.
 * @typedef {{G: any, ctx: any, data: Record<string, any>}} World */
/** @typedef {{move?: string, event?: string, args?: any}} Action */
/** @typedef {(context: any, ...args: any[]) => any} Hook */

const HOOKS = {
  phase: { onBegin: 'PHASE_ON_BEGIN', onEnd: 'PHASE_ON_END' },
  turn: { onBegin: 'TURN_ON_BEGIN', onEnd: 'TURN_ON_END', onMove: 'TURN_ON_MOVE' },
};
const TURN_EVENTS = ['endTurn', 'endStage', 'setStage', 'setActivePlayers'];
const PHASE_EVENTS = ['endPhase', 'setPhase'];
/** More events than this in one move are a loop. */
const MAX_EVENTS = 1000;

/** Whether a hook gives `G` back, or nothing, without looking into anything. @param {Hook | undefined} hook */
export function isInert(hook) {
  const refuse = () => {
    throw new Error('it looks');
  };
  const G = new Proxy({}, new Proxy({}, { get: refuse }));
  try {
    const result = hook?.(new Proxy({}, { get: (_, key) => (key === 'G' ? G : refuse()), ownKeys: refuse }));
    return !result || result === G;
  } catch {
    return false;
  }
}

/** @param {any} args */
export const listed = (args) => (Array.isArray(args) ? args : args === undefined ? [] : [args]);

/** Whether a player may move. @param {any} ctx @param {string} playerID */
export const isActive = (ctx, playerID) => (ctx.activePlayers ? playerID in ctx.activePlayers : ctx.currentPlayer === playerID);

/** A `ctx` without `gameover`. Naming its fields is many times as fast as a spread. @param {any} ctx */
function shallowCopy(ctx) {
  const { numPlayers, turn, currentPlayer, playOrder, playOrderPos, phase, activePlayers, numMoves } = ctx;
  const { _activePlayersMinMoves, _activePlayersMaxMoves, _activePlayersNumMoves, _prevActivePlayers, _nextActivePlayers } = ctx;
  return {
    numPlayers, turn, currentPlayer, playOrder, playOrderPos, phase, activePlayers, numMoves,
    _activePlayersMinMoves, _activePlayersMaxMoves, _activePlayersNumMoves, _prevActivePlayers, _nextActivePlayers,
  };
}

/** The flow changes only these parts of a `ctx` in place. @param {any} ctx */
const forFlow = (ctx) => /** @type {any} */ ({
  G: null,
  ctx: Object.assign(shallowCopy(ctx), {
    activePlayers: copied(ctx.activePlayers),
    _activePlayersMinMoves: copied(ctx._activePlayersMinMoves),
    _activePlayersMaxMoves: copied(ctx._activePlayersMaxMoves),
    _activePlayersNumMoves: copied(ctx._activePlayersNumMoves),
  }),
});

export class Flow {
  /** The source of the game's randomness. @type {() => number} */
  random = Math.random;
  /** Whether any has been used. */
  isRandom = false;
  /** A hash of the dice that the last action rolled; 0 for none. */
  roll = 0;

  #game;
  #flow;
  /** The turn of each phase in which nothing happens between turns. @type {Map<string | null, any>} */
  #plainTurns = new Map();
  /** @type {Map<Hook, Hook>} */
  #moves = new Map();
  /** @type {any[]} */
  #plugins;
  #endsPlainly;
  #events;
  #dice;
  #log = { setMetadata() {} };

  // What one action works on.
  /** @type {any} */
  #G;
  /** @type {any} */
  #ctx;
  /** @type {Record<string, any> | undefined} */
  #apis;
  /** @type {{type: string, args: any[], turn: number, phase: string | null}[]} */
  #queue = [];
  #hasReadCtx = false;
  /** @type {ProxyHandler<any>} */
  #ctxWatch = { get: (ctx, key) => ((this.#hasReadCtx = true), ctx[key]) };

  /** @param {any} game */
  constructor(game) {
    this.#game = game;
    this.#plugins = game.plugins ?? [];
    // boardgame.io writes into these, so they are copies. Its flow is never given `G`, which it would freeze.
    const turn = this.#ownTurn(game.turn);
    const phases = Object.fromEntries(Object.entries(game.phases ?? {}).map(([name, phase]) => [name, { ...phase, turn: this.#ownTurn(phase.turn ?? game.turn) }]));
    const [endIf, onEnd] = [this.#trigger(game.endIf), this.#hook(game.onEnd, 'GAME_ON_END')];
    this.#flow = ProcessGameConfig({ moves: game.moves, turn, phases, endIf, onEnd }).flow;
    for (const [name, phase] of [...Object.entries(phases), /** @type {const} */ ([null, { turn }])]) {
      const hooks = this.#rewire(phase.turn, HOOKS.turn);
      if (name !== null) this.#rewire(phase, HOOKS.phase);
      const isPlain = [...hooks, phase.turn.endIf, phase.endIf].every(isInert) && !phase.turn.activePlayers;
      if (isPlain) this.#plainTurns.set(name, phase.turn);
    }
    const event = (/** @type {string} */ type) => (/** @type {any[]} */ ...args) => void this.#queue.push({ type, args, turn: this.#ctx.turn, phase: this.#ctx.phase });
    this.#events = Object.fromEntries(this.#flow.eventNames.map((type) => [type, event(type)]));
    this.#endsPlainly = isInert(this.#withPlugins(game.onEnd ?? (() => {}), 'GAME_ON_END'));
    this.#dice = this.#newDice();
  }

  /** @param {any} turn */
  #ownTurn(turn = {}) {
    const order = turn.order && Object.fromEntries(Object.entries(turn.order).map(([name, hook]) => [name, hook && this.#trigger(hook)]));
    return { ...turn, order };
  }

  /** Has the flow call a phase's or a turn's hooks directly, and gives them. @param {any} config @param {Record<string, string>} hooks */
  #rewire(config, hooks) {
    for (const name in config.wrapped) config.wrapped[name] = name in hooks ? this.#hook(config[name], hooks[name]) : this.#trigger(config[name]);
    return Object.entries(hooks).map(([name, type]) => this.#withPlugins(config[name], type));
  }

  /** A function that always returns `G`, inside those of the game's plugins. @param {Hook} hook @param {string} type @returns {Hook} */
  #withPlugins(hook, type) {
    /** @type {Hook} */
    const inner = (context, ...args) => hook(context, ...args) ?? context.G;
    return this.#plugins.reduce((hook, plugin) => plugin.fnWrap?.(hook, type) ?? hook, inner);
  }

  /** @param {Hook | undefined} hook @param {string} type */
  #hook(hook = () => {}, type) {
    const wrapped = this.#withPlugins(hook, type);
    if (isInert(wrapped)) return () => null;
    return (/** @type {any} */ { ctx, playerID }) => {
      this.#G = copied(this.#G);
      this.#G = wrapped(this.#context(ctx, playerID));
      return null;
    };
  }

  /** @param {Hook | undefined} trigger */
  #trigger(trigger) {
    return (/** @type {any} */ { ctx }) => trigger?.(this.#context(ctx, undefined));
  }

  /** @param {any} ctx @param {string | undefined} playerID */
  #context(ctx, playerID) {
    this.#ctx = ctx;
    const context = { G: this.#G, ctx, playerID, events: this.#events, random: this.#dice, log: this.#log };
    return this.#apis ? Object.assign(context, this.#apis) : context;
  }

  #newDice() {
    const number = () => ((this.isRandom = true), this.random());
    const one = (/** @type {number} */ sides) => {
      const pips = 1 + Math.floor(number() * sides);
      this.roll = (Math.imul(this.roll, 1009) + pips) | 0;
      return pips;
    };
    const Die = (sides = 6, /** @type {number | undefined} */ count = undefined) => (count === undefined ? one(sides) : Array.from({ length: count }, () => one(sides)));
    const usual = [4, 6, 8, 10, 12, 20].map((sides) => [`D${sides}`, (/** @type {number | undefined} */ count) => Die(sides, count)]);
    return { ...Object.fromEntries(usual), Die, Number: number, Shuffle: (/** @type {any[]} */ deck) => shuffled(deck, number) };
  }

  /** @param {World} world @param {string | undefined} playerID @returns {Record<string, any>} the plugins' data, for this action to change */
  #begin({ G, ctx, data }, playerID) {
    this.#G = G;
    this.roll = 0;
    if (this.#queue.length > 0) this.#queue = [];
    if (this.#plugins.length === 0) return data;
    const own = copied(data);
    this.#apis = Object.fromEntries(this.#plugins.map(({ name, api }) => [name, api?.({ G, ctx, data: own[name] ?? {}, game: this.#game, playerID })]));
    return own;
  }

  /** Obeys the events that have been called, and lets the plugins store their data.
   * @param {any} ctx @param {Record<string, any>} data @param {string | undefined} playerID @returns {World | undefined} */
  #finish(ctx, data, playerID) {
    for (let at = 0; at < this.#queue.length && ctx.gameover === undefined; at++) {
      const { type, args, turn, phase } = this.#queue[at];
      if (at === MAX_EVENTS) return undefined;
      const isLate = (TURN_EVENTS.includes(type) && turn !== ctx.turn) || (PHASE_EVENTS.includes(type) && phase !== ctx.phase);
      if (!isLate) ctx = this.#obey(ctx, type, args, playerID);
    }
    for (const { name, flush, isInvalid } of this.#plugins) {
      const context = { G: this.#G, ctx, game: this.#game, api: this.#apis?.[name], data: data[name] ?? {} };
      if (flush) data[name] = context.data = flush(context);
      if (isInvalid?.(context)) return undefined;
    }
    return { G: this.#G, ctx, data };
  }

  /** @param {any} ctx @param {string} type @param {any} args @param {string | undefined} playerID */
  #obey(ctx, type, args, playerID) {
    return this.#flow.processEvent(forFlow(ctx), /** @type {any} */ ({ payload: { type, args, playerID } })).ctx;
  }

  /** A new game. @param {number} numPlayers @param {unknown} setupData */
  setUp(numPlayers, setupData) {
    const ctx = this.#flow.ctx(numPlayers);
    const stored = Object.fromEntries(this.#plugins.map(({ name, setup }) => [name, setup?.({ G: {}, ctx, game: this.#game })]));
    const data = this.#begin({ G: {}, ctx, data: stored }, undefined);
    this.#G = this.#game.setup?.(this.#context(ctx, undefined), setupData) ?? {};
    return this.#finish(this.#flow.init(/** @type {any} */ ({ G: null, ctx })).ctx, data, undefined);
  }

  /** The world after an action, unless that is invalid. @param {World} world @param {Action} action @param {string} playerID */
  after(world, { move: type, event, args }, playerID) {
    const data = this.#begin(world, playerID);
    if (type === undefined) return this.#finish(this.#obey(world.ctx, String(event), args, playerID), data, playerID);
    const found = /** @type {any} */ (this.#flow.getMove(world.ctx, type, playerID));
    if (!found) return undefined;
    const plain = found.move ?? found;
    let move = this.#moves.get(plain);
    if (!move) this.#moves.set(plain, (move = this.#withPlugins(plain, 'MOVE')));
    // A copy for each move, since `G` may have come to share parts with the game's constants, or with itself.
    this.#G = copied(this.#G);
    const G = move(this.#context(world.ctx, playerID), ...listed(args));
    if (G === INVALID_MOVE) return undefined;
    this.#G = G;
    const quick = this.#afterPlainMove(world.ctx, found.noLimit !== true);
    if (quick) return this.#finish(quick, data, playerID);
    return this.#finish(this.#flow.processMove(forFlow(world.ctx), /** @type {any} */ ({ type, playerID })).ctx, data, playerID);
  }

  /**
   * The `ctx` after a move, where one player moves at a time and at most the turn or the game ends. That is most moves of most games.
   * @param {any} ctx @param {boolean} counts
   */
  #afterPlainMove(ctx, counts) {
    const turn = this.#plainTurns.get(ctx.phase);
    const [event] = this.#queue;
    const asksToEnd = this.#queue.length === 1 && event.type === 'endTurn' && event.args.length === 0;
    if (!turn || ctx.activePlayers || (event && !asksToEnd)) return undefined;
    const moved = shallowCopy(ctx);
    moved.numMoves += Number(counts);
    this.#hasReadCtx = false;
    const gameover = this.#ends(new Proxy(moved, this.#ctxWatch));
    if (gameover) return this.#endsPlainly && ctx.phase === null ? Object.assign(moved, { gameover }) : undefined;
    if (!asksToEnd && !(turn.maxMoves && moved.numMoves >= turn.maxMoves)) return moved;
    const place = turn.order.next({ ctx: moved });
    if (moved.numMoves < turn.minMoves || typeof place !== 'number') return undefined;
    moved.playOrderPos = place;
    moved.currentPlayer = String(moved.playOrder[place]);
    // The flow asks again after each step, which matters only to an `endIf` that looks at `ctx`.
    if (this.#hasReadCtx && this.#ends(moved)) return undefined;
    moved.turn += 1;
    moved.numMoves = 0;
    moved._prevActivePlayers = [];
    if (this.#hasReadCtx && this.#ends(moved)) return undefined;
    if (event) this.#queue = [];
    return moved;
  }

  /** @param {any} ctx */
  #ends(ctx) {
    return this.#game.endIf?.(this.#context(ctx, undefined));
  }
}
