// Reasons in words, each of which marks its squares on the board.

import { html } from '../dom.js';

/** @import { Marks, Reason } from '../engine/messages.js' */

const SHOWN = 3;

/**
 * Lists some reasons. The first is marked, until another is pointed at.
 * @param {Reason[] | undefined} reasons none in a game that an earlier release kept
 * @param {(marks: Marks | undefined) => void} mark
 */
export function reasonList(reasons = [], mark) {
  mark(reasons[0]);
  const item = (/** @type {Reason} */ reason) =>
    html('li', { 'data-kind': reason.kind, tabindex: 0, pointerenter: () => mark(reason), focus: () => mark(reason) }, reason.text);
  return reasons.length > 0 && html('ul', { class: 'why' }, reasons.slice(0, SHOWN).map(item));
}
