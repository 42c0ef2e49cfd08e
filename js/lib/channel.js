// Calls to a worker. A busy worker hears nothing, so a call is aborted by ending it, and the next starts another.

import { hear, threads } from './platform.js';

/** @typedef {{signal?: AbortSignal, onProgress?: (progress: any) => void}} Watch */
/** @typedef {Watch & {request: unknown, resolve: (result: any) => void, reject: (error: unknown) => void}} Call */

export class Channel {
  #start;
  /** @type {any} */
  #worker;
  /** The first is under way. @type {Call[]} */
  #calls = [];

  /** @param {() => object} start */
  constructor(start) {
    this.#start = start;
  }

  /** @param {unknown} request @param {Watch} watch @returns {Promise<any>} */
  async ask(request, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    let abort = () => {};
    // The caller may go on to change what it has given.
    const call = /** @type {Call} */ ({ request: structuredClone(request), onProgress });
    const answer = new Promise((resolve, reject) => {
      Object.assign(call, { resolve, reject });
      abort = () => this.#fail(call, signal?.reason);
    });
    signal?.addEventListener('abort', abort);
    if (this.#calls.push(call) === 1) this.#send();
    return answer.finally(() => signal?.removeEventListener('abort', abort));
  }

  close() {
    for (const call of this.#calls.splice(0)) call.reject(new Error('the engine was closed'));
    this.#end();
  }

  #send() {
    const [call] = this.#calls;
    if (!call) return this.#worker?.unref?.();
    try {
      this.#worker ??= this.#newWorker();
      this.#worker.ref?.();
      this.#worker.postMessage(call.request);
    } catch (error) {
      this.#fail(call, error);
    }
  }

  #newWorker() {
    const worker = this.#start();
    const isPresent = () => worker === this.#worker;
    hear(worker, (message) => isPresent() && this.#receive(message), (error) => {
      if (isPresent()) this.#calls.length > 0 ? this.#fail(this.#calls[0], error) : this.#end();
    });
    return worker;
  }

  /** @param {{progress?: unknown, result?: unknown, error?: unknown}} message */
  #receive(message) {
    const [call] = this.#calls;
    if ('progress' in message) {
      try {
        return call.onProgress?.(message.progress);
      } catch (error) {
        return this.#fail(call, error);
      }
    }
    this.#calls.shift();
    if ('error' in message) call.reject(message.error);
    else call.resolve(message.result);
    return this.#send();
  }

  /** @param {Call} call @param {unknown} error */
  #fail(call, error) {
    const place = this.#calls.indexOf(call);
    if (place < 0) return;
    this.#calls.splice(place, 1);
    call.reject(error);
    if (place > 0) return;
    this.#end();
    this.#send();
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

/** The worker's side. @param {(request: any, onProgress: (progress: unknown) => void) => Promise<unknown>} answer */
export function answerCalls(answer) {
  const port = threads ? threads.parentPort : globalThis;
  if (!port || 'document' in globalThis) throw new Error('this must be called in a worker');
  hear(port, async (request) => {
    try {
      port.postMessage({ result: await answer(request, (progress) => port.postMessage({ progress })) });
    } catch (error) {
      port.postMessage({ error: error instanceof Error ? error : new Error(String(error)) });
    }
  });
}
