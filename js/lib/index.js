// The package's front. `types/index.d.ts` documents it.

import games from '../built/names.js';
import { Channel, answerCalls } from './channel.js';
import { startWorker } from './platform.js';
import { search } from './search.js';
import { playerOf } from './strength.js';

/** @import { Line, Options, Rules, WorkerFactory } from '../types/index.js' */

export { check } from './search.js';
export { games };

export class Engine {
  /** @type {Rules<any, any> | undefined} */
  #rules;
  /** How the package's own worker is told of the game. @type {{spec?: string, name?: string, module?: string}} */
  #game = {};
  #channel;

  /** @param {string | URL | WorkerFactory | Rules<any, any>} game */
  constructor(game) {
    this.#channel = new Channel(typeof game === 'function' ? game : startWorker);
    if (typeof game === 'string') {
      const name = game.split(':')[0].trim().toLowerCase();
      if (!games.includes(name)) throw new RangeError(`there is no game "${name}"; choose from ${games.join(', ')}, or give your own module as a URL`);
      this.#game = { spec: game, name };
    } else if (game instanceof URL) {
      this.#game = { module: game.href };
    } else if (typeof game !== 'function') {
      if (!game) throw new TypeError("give a game's name, the URL of a module of rules, or the rules");
      this.#rules = game;
    }
  }

  /** @param {any} position @param {Options<any>} options */
  async think(position, { signal, onProgress, ...strength } = {}) {
    const question = playerOf(strength);
    if (!this.#rules) return this.#channel.ask({ ...this.#game, ask: 'best', position, ...question }, { signal, onProgress });
    signal?.throwIfAborted();
    const { report } = await search(this.#rules, position, question, (report) => {
      onProgress?.(report);
      signal?.throwIfAborted();
    });
    signal?.throwIfAborted();
    return report;
  }

  /** @param {Line} position @param {{seat?: number}} options */
  async show(position = {}, { seat } = {}) {
    if (!this.#game.spec) throw new TypeError('only a game that Plyworks ships can be shown');
    return this.#channel.ask({ ...this.#game, ask: 'show', position, seat });
  }

  close() {
    this.#channel.close();
  }
}

/** @param {Rules<any, any>} rules */
export function serve(rules) {
  answerCalls(async ({ position, player, seed }, onProgress) => (await search(rules, position, { player, seed }, onProgress)).report);
}
