// A bot for boardgame.io. `types/boardgame.d.ts` documents it.

import { Bot } from '#boardgame.io/ai';
import { Channel, answerCalls } from '../channel.js';
import { copied } from '../plain.js';
import { playerOf } from '../strength.js';
import { isActive, listed } from './flow.js';
import { viewOf } from './secrets.js';
import { Thinker } from './thinker.js';

/** @import { Advice, BotOptions } from '../../types/boardgame.js' */

/** @param {any} game @param {any} [given] */
function enumerateOf(game, given) {
  if (!game) throw new TypeError('the bot needs the option `game`');
  if (typeof (given ?? game.ai?.enumerate) !== 'function') throw new TypeError("the game needs ai.enumerate, which lists a player's moves");
  return given ?? game.ai.enumerate;
}

export class PlyworksBot extends Bot {
  #game;
  #strength;
  /** @type {(view: any, playerID: string, question: any, signal?: AbortSignal) => Promise<any>} */
  #think;
  /** @type {Channel | undefined} */
  #channel;

  /** @param {BotOptions & {game: any, enumerate?: any, iterationCallback?: unknown}} options */
  constructor({ game, enumerate, worker, rewards, estimate, redeal, setupData, ...strength }) {
    super({ enumerate: enumerateOf(game, enumerate) });
    // boardgame.io's debugging panel gives this to any bot.
    delete strength.iterationCallback;
    playerOf(strength);
    this.#game = game;
    this.#strength = strength;
    if (worker) {
      if (rewards ?? estimate ?? redeal ?? setupData) throw new TypeError('with a worker, give rewards, estimate, redeal and setupData to serveBot');
      const channel = (this.#channel = new Channel(worker));
      this.#think = (view, playerID, question, signal) => channel.ask({ view, playerID, question }, { signal });
    } else {
      const thinker = new Thinker(game, enumerateOf(game, enumerate), { rewards, estimate, redeal, setupData });
      this.#think = (view, playerID, question) => thinker.think(view, playerID, question);
    }
  }

  /** @param {BotOptions} preset */
  static with(preset) {
    return class extends this {
      /** @param {any} options */
      constructor(options) {
        super({ ...options, ...preset });
      }
    };
  }

  /** @param {any} state @param {string} playerID @param {{signal?: AbortSignal}} options */
  async play({ G, ctx, plugins }, playerID, { signal } = {}) {
    signal?.throwIfAborted();
    if (ctx.gameover !== undefined) throw new Error('the game is already over');
    if (!isActive(ctx, String(playerID))) throw new Error(`it is not the turn of player ${playerID}`);
    // Nothing but this view goes further: neither the secrets in `G`, nor the seed of the dice.
    const data = Object.fromEntries((this.#game.plugins ?? []).map((/** @type {any} */ { name }) => [name, plugins[name]?.data]));
    const view = copied(viewOf(this.#game, { G, ctx, data }, String(playerID)));
    const { seed } = this.#strength;
    const question = playerOf({ ...this.#strength, seed: seed === undefined ? seed : `${seed} ${ctx.turn} ${ctx.numMoves}` });
    const report = await this.#think(view, String(playerID), question, signal);
    const { move, event, args } = report.move;
    const payload = { type: move ?? event, args: listed(args), playerID, credentials: undefined };
    return { action: /** @type {any} */ ({ type: move === undefined ? 'GAME_EVENT' : 'MAKE_MOVE', payload }), metadata: report };
  }

  close() {
    this.#channel?.close();
  }
}

/** @param {any} game @param {Advice} advice */
export function serveBot(game, advice = {}) {
  const thinker = new Thinker(game, enumerateOf(game), advice);
  answerCalls(({ view, playerID, question }) => thinker.think(view, playerID, question));
}
