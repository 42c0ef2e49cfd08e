// A board on which a move may be made in parts, which can be taken back until Done is pressed.

import { button, html } from '../dom.js';
import { attempt } from '../notice.js';
import { Board } from './board.js';

/** @import { Midway, View } from '../engine/messages.js' */
/** @import { Node } from '../game/tree.js' */

export class PartsBoard extends Board {
  /** The move that a person is making, with the board before it and after each part.
   * @type {{view: View, node: Node, made: string[], stages: Midway[]} | null} */
  #move = null;

  /** @param {View | null} view @param {boolean} flipped @param {boolean} isPlayable @param {Node} node */
  show(view, flipped, isPlayable, node) {
    if (isPlayable && view && view === this.#move?.view) return;
    this.flipped = flipped;
    this.#move = isPlayable && view?.midway ? { view, node, made: [], stages: [view.midway] } : null;
    if (this.#move) this.#showStage();
    else super.show(view, flipped, isPlayable, node);
  }

  get #stage() {
    return this.#move?.stages.at(-1);
  }

  #showStage() {
    if (!this.#move) return;
    const { view, node, made } = this.#move;
    super.show({ ...view, ...this.#stage, last: made.length > 0 ? null : view.last }, this.flipped, true, node);
  }

  /** @param {string} part */
  async play(part) {
    const [move, stage] = [this.#move, this.#stage];
    if (!move) return super.play(part);
    await attempt(async () => {
      const next = await this.host.midway([...move.made, part]);
      if (this.#stage !== stage) return;
      move.made.push(part);
      move.stages.push(next);
    });
    this.#showStage();
  }

  #undo() {
    if (this.#move?.made.pop() === undefined) return false;
    this.#move.stages.pop();
    this.#showStage();
    return true;
  }

  #finish() {
    const whole = this.#stage?.whole;
    if (whole) super.play(whole);
    return Boolean(whole);
  }

  /** @param {View} view */
  drawTray(view) {
    if (!this.#move) return super.drawTray(view);
    return [
      button('Done', () => this.#finish(), { class: 'primary', disabled: !this.#stage?.whole, title: 'Enter' }),
      button('Step back', () => this.#undo(), { disabled: this.#move.made.length === 0, title: 'Backspace' }),
      ...super.drawTray(view),
      html('strong', {}, this.#move.made.join(' ')),
    ];
  }

  /** @param {number | null} square @param {PointerEvent} [event] absent for the keyboard */
  press(square, event) {
    if (event || this.moves.length > 0 || !this.#finish()) super.press(square, event);
  }

  /** @param {string} key */
  key(key) {
    return (key === 'Backspace' && this.#undo()) || (key === 'Enter' && this.#finish());
  }
}
