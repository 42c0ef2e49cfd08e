// The browser's database of games, plans and players.
//
// A change waits in memory until it is written, so a full disk loses nothing while the tab is open.
// It is written only over the revision that it was made from; otherwise it becomes a copy.

import { button, fill, html } from '../dom.js';

/**
 * What the list shows of something.
 * @typedef {object} Entry
 * @property {string} id
 * @property {'game' | 'plan' | 'player'} type
 * @property {string} kind the name of its game
 * @property {string[]} names
 * @property {string} date as in 2026-12-31, as far as it is known
 * @property {string} result
 * @property {string} detail
 * @property {string} words what else a search finds it by
 * @property {string} source the file or link that it came from, until it is changed
 * @property {boolean} isBlank whether nothing has happened in it yet
 * @property {boolean} isDeleted
 * @property {boolean} isOwed whether it is finished, and no explorer's database has it yet
 * @property {number} changed when, in milliseconds
 * @property {number} revision
 * @property {string} writer the tab that wrote that revision
 */
/** @typedef {Entry & {body: any}} Kept */
/** A minor change, such as another position shown, is no one's work. @typedef {{kept: Kept, isMinor: boolean, writer: string}} Change */

const VERSION = 1;
const STORES = ['entries', 'bodies'];
const RESCUED = `plyworks.rescued.${VERSION}.`;

export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');

const tab = newId();
/** Tells of a `fork`, when something has been given another id. */
export const events = new EventTarget();
/** @type {Map<string, Change>} */
const waiting = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let opened;
let writing = Promise.resolve();
let [hasFailed, isLeaving] = [false, false];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {unknown} error */
function explained(error) {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return new Error('The browser’s storage is full. Export some games from My games, and delete them for good.');
  return new Error(name === 'VersionError' ? 'A newer version of this page has used the browser’s storage. Reload it.' : 'The browser’s storage cannot be used.');
}

/** @template T @param {IDBTransactionMode} mode @param {(entries: IDBObjectStore, bodies: IDBObjectStore) => Promise<T>} work */
async function transact(mode, work) {
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    if (!opened) {
      const request = indexedDB.open('plyworks', VERSION);
      request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
      opened = result(request);
    }
    const database = await opened;
    database.onversionchange = () => database.close();
    const own = (transaction = database.transaction(STORES, mode));
    const done = new Promise((resolve, reject) => Object.assign(own, { oncomplete: resolve, onabort: () => reject(own.error) }));
    return (await Promise.all([work(own.objectStore('entries'), own.objectStore('bodies')), done]))[0];
  } catch (error) {
    opened = undefined;
    // Half of a change must not be written. Aborting fails only if that has happened already.
    await Promise.resolve().then(() => transaction?.abort()).catch(() => {});
    throw explained(error);
  }
}

/** @param {Kept['type']} type @param {string} kind @param {unknown} body @returns {Kept} */
export const newKept = (type, kind, body) => ({
  id: newId(), type, kind, names: [], date: '', result: '', detail: '', words: '', source: '',
  isBlank: false, isDeleted: false, isOwed: false, changed: Date.now(), revision: 0, writer: tab, body,
});

export const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/** @param {Error} [error] */
function showTrouble(error) {
  hasFailed = error !== undefined;
  const words = error && html('span', {}, `Your latest changes are only in this tab so far. ${error.message}`);
  fill(/** @type {Element} */ (document.getElementById('trouble')), words, error && button('Try again', flush));
}

/** Gives the id and the revision that it then has. @param {IDBObjectStore[]} stores @param {Change} change */
async function put([entries, bodies], { kept, isMinor, writer }) {
  /** @type {Entry | undefined} */
  const stored = await result(entries.get(kept.id));
  const isCurrent = !stored || stored.revision === kept.revision || stored.writer === writer;
  if (isMinor && (stored ? !isCurrent : kept.revision > 0)) return { id: kept.id, revision: kept.revision };
  const { body, ...entry } = kept;
  const own = { ...entry, id: isCurrent ? kept.id : newId(), revision: (stored?.revision ?? 0) + 1, writer };
  const written = isMinor && stored ? stored : own;
  entries.put(written, written.id);
  bodies.put(body, written.id);
  return { id: written.id, revision: written.revision };
}

async function write() {
  for (const [key, change] of [...waiting]) {
    const { id, revision } = await transact('readwrite', (...stores) => put(stores, change));
    const later = waiting.get(key);
    waiting.delete(key);
    Object.assign(change.kept, { id, revision });
    if (later && later !== change) waiting.set(later.kept.id, later);
    if (id !== key) events.dispatchEvent(new Event('fork'));
  }
}

export const flush = () => (writing = writing.then(write).then(() => (showTrouble(), rescue()), showTrouble));

/** Keeps something as it is now, and as it changes until it is written. @param {Kept} kept @param {boolean} isMinor */
export function keep(kept, isMinor = false) {
  if (!isMinor) Object.assign(kept, { changed: Date.now(), isDeleted: false });
  waiting.set(kept.id, { kept, isMinor: isMinor && (waiting.get(kept.id)?.isMinor ?? true), writer: tab });
  if (isLeaving) rescue();
  flush();
}

/** Adds new things, all or none. @param {Kept[]} all */
export const add = (all) => transact('readwrite', async (entries, bodies) => {
  for (const { body, ...entry } of all) {
    entries.put({ ...entry, revision: 1 }, entry.id);
    bodies.put(body, entry.id);
  }
});

/** The latest first. Without storage, it has only what this tab holds. @returns {Promise<Entry[]>} */
export async function list() {
  await writing;
  /** @type {Entry[]} */
  const stored = await transact('readonly', (entries) => result(entries.getAll())).catch((error) => (showTrouble(error), []));
  const all = [...stored.filter(({ id }) => !waiting.has(id)), ...Array.from(waiting.values(), ({ kept }) => kept)];
  return all.sort((one, other) => other.changed - one.changed);
}

/** @param {string[]} ids @returns {Promise<Kept[]>} */
export async function loadAll(ids) {
  await writing;
  const unwritten = ids.map((id) => waiting.get(id)?.kept);
  if (unwritten.every((kept) => kept !== undefined)) return unwritten;
  const found = await transact('readonly', (...stores) => Promise.all(ids.map(async (id, place) => {
    const [entry, body] = await Promise.all(stores.map((store) => result(store.get(id))));
    return unwritten[place] ?? (entry && { ...entry, body });
  })));
  return found.filter(Boolean);
}

/** @param {string} id @returns {Promise<Kept | undefined>} */
export const load = (id) => loadAll([id]).then(([kept]) => kept, (error) => void showTrouble(error));

/** Moves things to the bin, or back. @param {string[]} ids @param {boolean} isDeleted */
export async function setDeleted(ids, isDeleted) {
  await writing;
  for (const id of ids) Object.assign(waiting.get(id)?.kept ?? {}, { isDeleted });
  await transact('readwrite', async (entries) => {
    for (const entry of await Promise.all(ids.map((id) => result(entries.get(id))))) if (entry) entries.put({ ...entry, isDeleted }, entry.id);
  });
}

/** Deletes things for good. @param {string[]} ids */
export async function erase(ids) {
  await writing;
  for (const id of ids) waiting.delete(id);
  await transact('readwrite', async (...stores) => ids.forEach((id) => stores.forEach((store) => store.delete(id))));
  await flush();
}

/** Another tab may have played in it meanwhile. @param {string} id */
export async function eraseIfBlank(id) {
  await writing;
  if (waiting.get(id)?.kept.isBlank) waiting.delete(id);
  await transact('readwrite', async (entries, bodies) => {
    if ((await result(entries.get(id)))?.isBlank) [entries, bodies].forEach((store) => store.delete(id));
  });
}

/** A page that is being left cannot wait for the database, so what is unwritten goes to local storage. */
function rescue() {
  try {
    if (waiting.size === 0) localStorage.removeItem(RESCUED + tab);
    else if (isLeaving) localStorage.setItem(RESCUED + tab, JSON.stringify([...waiting.values()]));
  } catch {
    // The user has been warned before leaving.
  }
}

/** Takes over what tabs have left there. */
export function recover() {
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(RESCUED))) {
      for (const change of JSON.parse(localStorage[key])) waiting.set(change.kept.id, change);
      flush().then(() => hasFailed || localStorage.removeItem(key));
    }
  } catch {
    // Where there is no local storage, nothing was left in it.
  }
}

addEventListener('pagehide', () => ((isLeaving = true), rescue()));
addEventListener('pageshow', () => (isLeaving = false));
addEventListener('beforeunload', (event) => hasFailed && [...waiting.values()].some(({ kept }) => !kept.isBlank) && event.preventDefault());
