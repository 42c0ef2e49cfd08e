// The one passing message. Each page gives it a place of its own, so that it covers nothing.

import { button, capitalised, fill, html } from './dom.js';
import { Refusal } from './engine/messages.js';
import { iconButton } from './icons.js';

const SHOWN_MS = 8000;
export const notice = html('div', { id: 'notice', role: 'alert' });
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  fill(notice);
}

/**
 * One with an action stays until it is used, dismissed or replaced.
 * @param {string} text
 * @param {{action?: [string, () => unknown], isLasting?: boolean}} options
 */
export function notify(text, { action, isLasting } = {}) {
  dismiss();
  fill(notice, html('span', {}, capitalised(text)), action && button(action[0], () => (dismiss(), action[1]())), iconButton('remove', 'Dismiss', dismiss));
  notice.scrollIntoView({ block: 'nearest' });
  if (!action && !isLasting) timer = setTimeout(dismiss, SHOWN_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => capitalised(error instanceof Error ? error.message : String(error));

/** Shows an error, unless it only says that something was stopped. @param {unknown} error @param {() => unknown} [retry] */
export function complain(error, retry) {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  notify(messageOf(error), { action: retry && !(error instanceof Refusal) ? ['Try again', retry] : undefined });
}

/** Does something, and offers to try again if it fails. @param {() => Promise<unknown>} work @returns {Promise<boolean>} */
export const attempt = (work) => work().then(() => true, (error) => (complain(error, () => attempt(work)), false));
