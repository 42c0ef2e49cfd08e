// "Try again": each error of a review is set up in turn, and new moves are judged. None of them enters the game.

import { ask } from '../engine/index.js';

/** @import { Judged } from '../engine/messages.js' */
/** @import { Table } from './table.js' */
/** @import { Node } from './tree.js' */

const ERRORS = ['inaccuracy', 'mistake', 'blunder'];

/** @param {Judged | undefined} judged */
export const isError = (judged) => ERRORS.includes(judged?.verdict ?? '');

export class Coach {
  /** The errors that are being gone through. @type {Node[]} */
  errors = [];
  index = 0;
  /** The last move that was tried, once it has been judged. @type {Judged | null} */
  attempt = null;
  isJudging = false;
  isRevealed = false;
  /** @type {Set<Node>} */
  corrected = new Set();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** The errors in the line shown: the people's, or anyone's if only computers play. */
  get offered() {
    const { course, people } = this.table;
    return course.filter((node) => isError(node.judged) && (people.length === 0 || people.includes(Number(node.seat))));
  }

  /** The error whose position is shown, if it is being tried. */
  get error() {
    const error = this.errors[this.index];
    return error?.parent === this.table.game.at ? error : undefined;
  }

  start() {
    [this.errors, this.table.jobs.isAnalysing] = [this.offered, false];
    this.corrected.clear();
    return this.#setUp(0);
  }

  next() {
    return this.#setUp(this.index + 1);
  }

  stop() {
    return this.table.edit(() => (this.errors = []));
  }

  reveal() {
    [this.isRevealed, this.attempt] = [true, null];
    this.table.listener.thought();
  }

  /** @param {number} index */
  #setUp(index) {
    return this.table.goTo(() => {
      [this.index, this.attempt, this.isRevealed, this.isJudging] = [index, null, false, false];
      this.table.jobs.forget();
      return this.errors[index] && this.table.tree.node(this.errors[index].parent);
    });
  }

  /** @param {string} move */
  async judge(move) {
    const { table, error } = this;
    if (!error?.judged || this.isJudging) return;
    this.isJudging = true;
    table.jobs.forget();
    table.listener.thought();
    try {
      /** @type {Judged} */
      const judged = await ask({ ask: 'judge', line: table.line, move, best: error.judged.line[0] });
      if (this.error !== error) return;
      // A second search must not overturn the review.
      this.attempt = judged.move === error.move ? { ...error.judged, shown: error.shown } : judged;
      if (!isError(this.attempt) && !this.isRevealed) this.corrected.add(error);
    } finally {
      this.isJudging = false;
      table.listener.thought();
    }
  }
}
