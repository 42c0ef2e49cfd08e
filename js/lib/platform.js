// What differs between Node and a browser. Node's modules are not imported, so that bundlers leave them alone.

const process = /** @type {any} */ (globalThis).process;
export const threads = process?.getBuiltinModule?.('node:worker_threads');

/** One of the package's own files. @param {URL} url @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function readFile(url) {
  if (threads) return process.getBuiltinModule('node:fs/promises').readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

export function startWorker() {
  if (!threads) return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  // A worker that is a file refuses the flag with which a script is typed in.
  const isTypedIn = process.execArgv.some((/** @type {string} */ flag) => flag.startsWith('--input-type'));
  return new threads.Worker(new URL('./worker.js', import.meta.url), isTypedIn ? { execArgv: [] } : {});
}

/**
 * Listens to a worker, or inside one to its owner.
 * @param {any} port
 * @param {(message: any) => void} receive
 * @param {(error: Error) => void} [fail]
 */
export function hear(port, receive, fail = () => {}) {
  if (port.on) {
    port.on('message', receive).on('error', fail).on('exit', () => fail(new Error('the worker has ended')));
  } else {
    port.addEventListener('message', (/** @type {MessageEvent} */ event) => receive(event.data));
    port.addEventListener('error', (/** @type {ErrorEvent} */ event) => fail(event.error ?? new Error(event.message ?? 'the worker could not be loaded')));
  }
}
