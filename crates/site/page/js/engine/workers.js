// The engine as WebAssembly. A busy worker hears nothing, so one is kept for the rules alone,
// and thinking is stopped by ending its worker.

import { readSpec, writeSpec } from '../spec.js';
import { Refusal, receive } from './messages.js';
import { engineNamed, listed, networkOf } from './site.js';

/** @import { Request, Thought, Watch } from './messages.js' */

const SLOW = ['think', 'review', 'judge', 'evolve'];
const USUAL_WORKERS = Math.min(navigator.hardwareConcurrency || 1, 4);
const MAX_WORKERS = 16;
const FAILED = 'The engine has stopped, or part of it could not be downloaded.';

/** The name of the game that a request is about, if any. @param {Request} request @returns {string} */
const kindOf = (request) => (request.kind ?? request.line?.game ?? request.game?.spec ?? '').split(':')[0].trim().toLowerCase();

/** A game's own engine, or else the one that has them all. @param {Request} request */
const engineFor = (request) => (listed('alone').includes(kindOf(request)) ? kindOf(request) : 'all');

class Helper {
  isEnded = false;
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  #ready;
  /** @type {unknown} */
  #cause;
  #nextId = 0;
  /** The games whose networks it has been sent. */
  #supplied = new Set();
  /** @type {Map<number, {watch: Watch, resolve: (result: any) => void, reject: (error: unknown) => void}>} */
  #waiting = new Map();

  /** @param {string} name its engine's */
  constructor(name) {
    this.name = name;
    this.#ready = engineNamed(name).then((module) => this.#worker.postMessage({ module, name }), (error) => this.end(error));
    this.#worker.onerror = (event) => this.end(new Error(FAILED, { cause: event }));
    this.#worker.onmessage = ({ data: { id, text, failure } }) => {
      const asker = this.#waiting.get(id);
      if (failure) return this.end(new Error(FAILED, { cause: failure }));
      try {
        const last = asker && receive(text, asker.watch);
        if (!last) return;
        asker.resolve(last.done);
      } catch (error) {
        asker?.reject(error);
      }
      this.#waiting.delete(id);
    };
  }

  /** @param {Request} request @param {Watch} watch @returns {Promise<any>} */
  async ask(request, watch) {
    const [network] = await Promise.all([networkOf(request.ask === 'describe' ? '' : kindOf(request)), this.#ready]);
    watch.signal?.throwIfAborted();
    if (this.isEnded) throw this.#cause;
    const id = this.#nextId++;
    this.#worker.postMessage({ id, text: JSON.stringify(request), network: this.#supplied.has(network) ? null : network });
    this.#supplied.add(network);
    return new Promise((resolve, reject) => this.#waiting.set(id, { watch, resolve, reject }));
  }

  /** @param {unknown} reason */
  end(reason) {
    [this.isEnded, this.#cause] = [true, this.#cause ?? reason];
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }
}

/** Each engine's worker for the rules. @type {Map<string, Helper>} */
const rules = new Map();
/** The one that thought last comes first, since it holds the players' tables. @type {Helper[]} */
const idle = [];

/** @param {Request} request @param {Watch} watch */
async function askThinker(request, watch) {
  const name = engineFor(request);
  const place = idle.findIndex((helper) => helper.name === name && !helper.isEnded);
  const helper = place < 0 ? new Helper(name) : idle.splice(place, 1)[0];
  const stop = () => helper.end(watch.signal?.reason);
  watch.signal?.addEventListener('abort', stop);
  try {
    return await helper.ask(request, watch);
  } finally {
    watch.signal?.removeEventListener('abort', stop);
    if (!helper.isEnded) idle.unshift(helper);
    else if (watch.signal?.aborted && idle.length === 0) idle.push(new Helper(name));
  }
}

/**
 * Each worker grows a tree from a seed of its own, and the engine merges them at the root.
 * @param {Request} request
 * @param {number} workers
 * @param {Watch} watch
 */
async function askSeveral(request, workers, { signal, progress }) {
  /** @type {Thought[]} */
  const latest = [];
  const grow = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    askThinker({ ...request, workers, seed: (request.seed ?? 0) + index }, {
      signal,
      progress(thought) {
        latest[index] = thought;
        // A merge fails only if it is aborted or the worker ends, and the last one says so.
        if (index === 0) ask({ ask: 'merge', kind: kindOf(request), thoughts: latest.filter(Boolean) }, { signal }).then(progress, () => {});
      },
    });
  return ask({ ask: 'merge', kind: kindOf(request), thoughts: await Promise.all(Array.from({ length: workers }, grow)) }, { signal });
}

/** @param {Request} request @param {Watch} watch @returns {Promise<any>} */
export function ask(request, watch = {}) {
  if (request.ask === 'hello') return Promise.resolve({ kinds: listed('kinds'), standard: listed('standard'), explorer: false });
  if (request.player) {
    // Threads become workers, which only `mcts` can use.
    const { name, options: { threads = String(USUAL_WORKERS), ...options } } = readSpec(request.player);
    const workers = Number(threads);
    if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) {
      return Promise.reject(new Refusal(`The threads must be from 1 to ${MAX_WORKERS}.`));
    }
    request = { ...request, player: writeSpec(name, options) };
    if (request.ask === 'think' && name === 'mcts' && workers > 1) return askSeveral(request, workers, watch);
  }
  if (SLOW.includes(request.ask)) return askThinker(request, watch);
  const name = engineFor(request);
  const helper = [rules.get(name)].find((helper) => !helper?.isEnded) ?? new Helper(name);
  rules.set(name, helper);
  return helper.ask(request, watch);
}
