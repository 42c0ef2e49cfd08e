// The one passing message, at the foot of the page.

import { button, capitalised, fill, html } from './dom.js';

const SHOWN_MS = 7000;
const element = /** @type {HTMLElement} */ (document.getElementById('notice'));
let timer = 0;

/**
 * @param {string} text
 * @param {() => unknown} [undo]
 */
export function notify(text, undo) {
  const undoing = undo && button('Undo', () => (fill(element), undo()));
  fill(element, html('div', {}, html('span', {}, capitalised(text)), undoing));
  clearTimeout(timer);
  timer = setTimeout(() => fill(element), SHOWN_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => capitalised(error instanceof Error ? error.message : String(error));

/** Shows an error, unless it only says that something was stopped. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof DOMException && error.name === 'AbortError')) notify(messageOf(error));
}
