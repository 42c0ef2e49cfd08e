// A game of boardgame.io as rules for the search. It is only ever given a player's view.

import { copied, isObject, randomOf } from '../plain.js';
import { search } from '../search.js';
import { Flow, isActive, isInert, listed } from './flow.js';
import { rewardsOf } from './rewards.js';
import { Secrets, viewOf } from './secrets.js';

/** @import { Advice } from '../../types/boardgame.js' */
/** @import { AnyRules } from '../host.js' */
/** @import { Action, World } from './flow.js' */

/**
 * A world, with who moves and how once that is known. After dice, it waits for chance's one move, which is their `roll`.
 * @typedef {{world: World, roll: number, isInTree: boolean, playerID: string | undefined, actions: Action[] | undefined}} Position
 */

/** The random games that show whether a game has dice or lists invalid moves, and those that show its secrets. */
const PROBES = 4;
const EXAMPLES = 48;
const MAX_PLIES = 200;
/** Making a guess takes as long as several simulations, so they share these. */
const GUESSES = 300;

/** Randomness has turned up in a search that took the game to have none. */
class Surprise extends Error {}

/** @param {Action} action */
function nameOf({ move, event, args }) {
  const all = listed(args);
  const texts = all.length === 1 && !isObject(all[0]) ? all[0] : all.map((arg) => (isObject(arg) ? JSON.stringify(arg) : arg));
  return all.length === 0 ? (move ?? `events.${event}`) : `${move ?? `events.${event}`}(${texts})`;
}

/** `ai.enumerate` may give whole actions too. @param {any} action @returns {Action} */
const plain = (action) => (action.payload ? { [action.type === 'GAME_EVENT' ? 'event' : 'move']: action.payload.type, args: action.payload.args } : action);

/** @param {World} world @param {boolean} isInTree @returns {Position} */
const positionOf = (world, isInTree, roll = 0) => ({ world, roll, isInTree, playerID: undefined, actions: undefined });

export class Thinker {
  #game;
  #enumerate;
  #advice;
  #flow;
  #hidesSomething;
  #listsInvalidMoves = false;
  /** @type {Map<string, Secrets>} */
  #secrets = new Map();
  /** The search that has been found to suit each kind of position. @type {Map<string, string | undefined>} */
  #searches = new Map();

  /** @param {any} game @param {(G: any, ctx: any, playerID: string) => any[]} enumerate @param {Advice} advice */
  constructor(game, enumerate, advice) {
    this.#game = game;
    this.#enumerate = enumerate;
    this.#advice = advice;
    this.#flow = new Flow(game);
    this.#hidesSomething = !isInert(game.playerView) || (game.plugins ?? []).some((/** @type {any} */ plugin) => plugin.playerView);
  }

  /** @param {World} view @param {string} playerID @param {{player: string, seed: number}} question @returns {Promise<import('../../types/index.js').Report<Action>>} */
  async think(view, playerID, question) {
    const [random, seats] = [randomOf(question.seed), view.ctx.numPlayers];
    const guess = this.#guesser(view, playerID);
    this.#flow.random = random;
    const world = guess(random);
    const actions = this.#legal(world, playerID, true);
    if (actions.length === 0) throw new Error(`ai.enumerate gives player ${playerID} no valid move`);
    const rootOf = (/** @type {World} */ world) => ({ ...positionOf(world, true), playerID, actions });
    for (let probe = 0; probe < PROBES; probe++) this.#playOut(rootOf(world), random);
    /** @type {World[]} */
    const guesses = [];
    const isHidden = this.#hidesSomething || this.#flow.isRandom;
    const rules = this.#rules(seats, isHidden);
    if (isHidden) {
      // The dice that are still to fall count as hidden too.
      Object.assign(rules, { view() {}, sees: () => true });
      rules.redeal = (_view, _seat, random) => {
        this.#flow.random = random;
        return rootOf((guesses[Math.floor(random() * GUESSES)] ??= guess(random)));
      };
    }
    const kind = `${seats} ${isHidden}`;
    try {
      const { report, strong } = await search(rules, rootOf(world), { ...question, strong: this.#searches.get(kind) });
      this.#searches.set(kind, strong);
      return report;
    } catch (error) {
      if (error instanceof Surprise) return this.think(view, playerID, question);
      throw error;
    }
  }

  /** @param {World} view @param {string} playerID @returns {(random: () => number) => World} */
  #guesser(view, playerID) {
    const { redeal, setupData } = this.#advice;
    if (redeal) return (random) => ({ ...view, G: redeal(copied(view.G), view.ctx, playerID, random) });
    if (!this.#hidesSomething) return () => view;
    const key = `${view.ctx.numPlayers} ${playerID}`;
    let secrets = this.#secrets.get(key);
    if (!secrets) {
      const random = (this.#flow.random = randomOf(1));
      const games = Array.from({ length: EXAMPLES }, () => {
        const world = this.#flow.setUp(view.ctx.numPlayers, setupData);
        const worlds = world ? this.#playOut(positionOf(world, false), random) : [];
        return worlds.filter(({ ctx }) => isActive(ctx, playerID));
      });
      this.#secrets.set(key, (secrets = new Secrets(games, (world) => viewOf(this.#game, world, playerID))));
    }
    return secrets.guesser(view);
  }

  /** The worlds of a random game. @param {Position} position @param {() => number} random */
  #playOut(position, random) {
    const worlds = [];
    while (worlds.length < MAX_PLIES && position.world.ctx.gameover === undefined) {
      const actions = this.#actions(position);
      if (actions.length === 0) break;
      worlds.push(position.world);
      position = this.#after(position, actions[Math.floor(random() * actions.length)], false);
    }
    return worlds;
  }

  /** A guess may be a world that the rules could never reach, and make them throw. @template T @param {() => T} work @param {T} otherwise */
  #guarded(work, otherwise) {
    if (!this.#hidesSomething) return work();
    try {
      return work();
    } catch {
      return otherwise;
    }
  }

  /** @param {World} world @param {string} playerID @param {boolean} tries */
  #legal(world, playerID, tries) {
    const actions = [...new Map(this.#enumerate(world.G, world.ctx, playerID).map(plain).map((action) => [nameOf(action).replace(/\s/g, ''), action])).values()];
    const valid = tries ? actions.filter((action) => this.#flow.after(world, action, playerID)) : actions;
    this.#listsInvalidMoves ||= valid.length < actions.length;
    return valid;
  }

  /** The moves of the first player who has any. A rollout does without the checks that the tree needs. @param {Position} position */
  #actions(position, tries = false) {
    if (position.actions) return position.actions;
    const { world, world: { G, ctx } } = position;
    for (const playerID of ctx.activePlayers ? Object.keys(ctx.activePlayers) : [ctx.currentPlayer]) {
      position.playerID = playerID;
      /** @type {Action[]} */
      const actions = this.#guarded(() => (position.isInTree ? this.#legal(world, playerID, tries) : this.#enumerate(G, ctx, playerID)), []);
      position.actions = actions;
      if (actions.length > 0) break;
    }
    return position.actions ?? [];
  }

  /** After an invalid move, the player chooses among the others. @param {Position} position @param {Action} action @param {boolean} isInTree @returns {Position} */
  #after(position, action, isInTree) {
    const world = this.#guarded(() => this.#flow.after(position.world, plain(action), String(position.playerID)), undefined);
    if (world) return positionOf(world, isInTree, this.#flow.roll);
    this.#listsInvalidMoves = true;
    return { ...position, roll: 0, actions: position.actions?.filter((other) => other !== action) };
  }

  /** @param {number} seats @param {boolean} isHidden @returns {AnyRules} */
  #rules(seats, isHidden) {
    const { rewards, estimate } = this.#advice;
    // These stay as they are during a search, which must always find the same moves in a position.
    const [tries, isTwoSided] = [this.#listsInvalidMoves, seats === 2 && !isHidden && !rewards && !estimate];
    const awaitsRoll = (/** @type {Position} */ position) => position.roll !== 0;
    const play = (/** @type {boolean} */ isInTree) => (/** @type {Position} */ position, /** @type {any} */ move) => {
      if (awaitsRoll(position)) return positionOf(position.world, isInTree);
      const next = this.#after(position, move, isInTree);
      if (!isHidden && this.#flow.isRandom) throw new Surprise();
      return next;
    };
    return {
      seats: isTwoSided ? undefined : seats,
      sides: Array.from({ length: seats }, (_, seat) => `player ${seat}`),
      turn: (position) => (awaitsRoll(position) ? 'chance' : (this.#actions(position, tries), Number(position.playerID ?? 0))),
      moves: (position) => (awaitsRoll(position) ? [position.roll] : this.#actions(position, tries)),
      play: play(true),
      playOn: play(false),
      copy: (position) => position,
      outcome: (position) => {
        const { G, ctx } = position.world;
        if (ctx.gameover === undefined) return awaitsRoll(position) || this.#actions(position, tries).length > 0 ? undefined : 'draw';
        const all = rewards ? rewards(ctx.gameover, G, ctx) : rewardsOf(ctx.gameover, seats);
        return !isTwoSided ? all : all[0] === all[1] ? 'draw' : Number(all[1] > all[0]);
      },
      estimate: estimate && (({ world: { G, ctx } }, seat) => estimate(G, ctx, String(seat))),
      writeMove: (_, move) => (typeof move === 'number' ? `roll${move}` : nameOf(plain(move))),
      key: ({ world, roll, actions }) => JSON.stringify([world, roll, actions?.length]),
    };
  }
}
