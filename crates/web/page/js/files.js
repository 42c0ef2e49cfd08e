// What is kept in the browser, and files in and out.

import { html } from './dom.js';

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

/** A file's text, whether it is UTF-8, UTF-16 or Latin-1. @param {File} file */
export async function readText(file) {
  if (file.size > MAX_FILE_MIB << 20) throw new Error(`${file.name} is larger than ${MAX_FILE_MIB} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || first === 0;
  if (isLittle || isBig) return new TextDecoder(isLittle ? 'utf-16le' : 'utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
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
