// The engine as WebAssembly. A busy worker hears nothing, so one is kept for the rules alone,
// and thinking is stopped by ending its worker.

import { readSpec, writeSpec } from '../spec.js';
import { receive } from './messages.js';
import { networkOf } from './networks.js';

/** @import { Request, Thought, Watch } from './messages.js' */

const SLOW = ['think', 'review', 'evolve'];
const USUAL_WORKERS = Math.min(navigator.hardwareConcurrency || 1, 4);
const MAX_WORKERS = 16;

const module = fetch(new URL('../../wasm/engine_bg.wasm', import.meta.url)).then(async (response) => {
  if (!response.ok) throw new Error(`${response.url} is missing`);
  return WebAssembly.compile(await response.arrayBuffer());
});

class Helper {
  isEnded = false;
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  #ready = module.then((module) => this.#worker.postMessage({ module }));
  #nextId = 0;
  /** The games whose networks it has been sent. */
  #supplied = new Set();
  /** @type {Map<number, {watch: Watch, resolve: (result: any) => void, reject: (error: unknown) => void}>} */
  #waiting = new Map();

  constructor() {
    this.#worker.onerror = (event) => this.end(new Error(`The engine failed: ${event.message ?? 'its worker did not load'}`));
    this.#worker.onmessage = ({ data: { id, text, failure } }) => {
      const asker = this.#waiting.get(id);
      if (failure) return this.end(new Error(`The engine failed: ${failure}`));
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
    const [network] = await Promise.all([networkOf(request.line?.game ?? ''), this.#ready]);
    watch.signal?.throwIfAborted();
    if (this.isEnded) throw new Error('The engine failed: its worker has ended');
    const id = this.#nextId++;
    this.#worker.postMessage({ id, text: JSON.stringify(request), network: this.#supplied.has(network) ? null : network });
    this.#supplied.add(network);
    return new Promise((resolve, reject) => this.#waiting.set(id, { watch, resolve, reject }));
  }

  /** @param {unknown} reason */
  end(reason) {
    this.isEnded = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }
}

let rules = new Helper();
/** The one that thought last comes first, since it holds the players' tables. */
const idle = [new Helper()];

/** @param {Request} request @param {Watch} watch */
async function askThinker(request, watch) {
  const helper = idle.shift() ?? new Helper();
  const stop = () => helper.end(watch.signal?.reason);
  watch.signal?.addEventListener('abort', stop);
  try {
    return await helper.ask(request, watch);
  } finally {
    watch.signal?.removeEventListener('abort', stop);
    if (!helper.isEnded) idle.unshift(helper);
    else if (idle.length === 0) idle.push(new Helper());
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
        if (index === 0) ask({ ask: 'merge', thoughts: latest.filter(Boolean) }, { signal }).then(progress, () => {});
      },
    });
  return ask({ ask: 'merge', thoughts: await Promise.all(Array.from({ length: workers }, grow)) }, { signal });
}

/** @param {Request} request @param {Watch} watch @returns {Promise<any>} */
export function ask(request, watch = {}) {
  if (request.player) {
    // Threads become workers, which only `mcts` can use.
    const { name, options: { threads = String(USUAL_WORKERS), ...options } } = readSpec(request.player);
    const workers = Number(threads);
    if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) {
      return Promise.reject(new Error(`The threads must be from 1 to ${MAX_WORKERS}.`));
    }
    request = { ...request, player: writeSpec(name, options) };
    if (request.ask === 'think' && name === 'mcts' && workers > 1) return askSeveral(request, workers, watch);
  }
  if (SLOW.includes(request.ask)) return askThinker(request, watch);
  if (rules.isEnded) rules = new Helper();
  return rules.ask(request, watch);
}
