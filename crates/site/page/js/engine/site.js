// A static site's files, which its page lists.

/** @param {string} name */
export const listed = (name) => document.querySelector(`meta[name="${name}"]`)?.getAttribute('content')?.split(' ').filter(Boolean) ?? [];

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/**
 * A file, fetched once, or afresh after a failure.
 * @template T
 * @param {string} path
 * @param {string} what it is, in words
 * @param {(bytes: ArrayBuffer) => T | Promise<T>} prepare
 * @returns {Promise<T>}
 */
function fetchOnce(path, what, prepare) {
  const download = async () => {
    const bytes = await fetch(new URL(`../../${path}`, import.meta.url)).then((response) => (response.ok ? response.arrayBuffer() : null)).catch(() => null);
    if (!bytes) throw new Error(`${what} could not be downloaded. Check your connection.`);
    return prepare(bytes);
  };
  const file = fetched.get(path) ?? download().catch((error) => (fetched.delete(path), Promise.reject(error)));
  fetched.set(path, file);
  return file;
}

/** @param {string} name */
export const engineNamed = (name) => fetchOnce(`wasm/${name}_bg.wasm`, 'The engine', (bytes) =>
  WebAssembly.compile(bytes).catch(() => Promise.reject(new Error('The engine did not come whole, or this browser is too old for it.'))));

/** @param {string} game */
export const networkOf = (game) =>
  listed('networks').includes(game) ? fetchOnce(`networks/${game}.net`, 'The computer’s network', (bytes) => ({ game, file: new Uint8Array(bytes) })) : undefined;
