// What is kept in the browser, and files in and out.

import { html } from './dom.js';
import { ask } from './engine/index.js';

const VERSION = 1;
const MAX_FILE_MIB = 3;

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`plyworks.${VERSION}.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(`plyworks.${VERSION}.${key}`, JSON.stringify(value));
  } catch {
    // A browser may refuse storage; the game goes on without.
  }
}

/** A file's text, in whatever encoding it was saved. @param {File} file @returns {Promise<string>} */
export async function readText(file) {
  if (file.size > MAX_FILE_MIB << 20) throw new Error(`${file.name} is larger than ${MAX_FILE_MIB} MiB`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return ask({ ask: 'decode', bytes: btoa(bytes.join('')) });
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** The address that opens a page with some values. @param {string} page @param {Record<string, string>} values */
export function link(page, values) {
  const given = Object.entries({ v: String(VERSION), ...values }).filter(([, value]) => value !== '');
  return `${location.href.split('#')[0]}#${page}?${new URLSearchParams(given)}`;
}

/** The page that the address names, and its values if it is such a link. */
export function readLink() {
  const [page, ...rest] = location.hash.slice(1).split('?');
  const values = rest.length > 0 ? new URLSearchParams(rest.join('?')) : null;
  return { page, values, isKnown: (values?.get('v') ?? String(VERSION)) === String(VERSION) };
}
