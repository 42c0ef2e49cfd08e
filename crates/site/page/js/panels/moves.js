// The moves with their variations, comments and marks, and a box to type one in.

import { catalogue } from '../catalogue.js';
import { button, fill, html } from '../dom.js';
import { iconButton } from '../icons.js';
import { attempt, notify } from '../notice.js';
import { difference } from '../units.js';
import { GLYPHS, noteDialog } from './notes.js';
import { token } from './nameplates.js';
import { brief } from './thinking.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from '../game/page.js' */
/** @import { Node } from '../game/tree.js' */

/** @type {Record<string, string>} */
export const MARKS = { inaccuracy: '?!', mistake: '?', blunder: '??' };
/** @type {Record<string, string>} */
const ENDINGS = { resignation: 'resigned', time: 'out of time', adjudication: 'the end' };
/** A longer run of chance's moves, such as a deal, is one entry. */
const LONGEST_RUN = 4;

/** Without commands such as [%clk 0:05:00]. @param {string[]} comments */
const remarks = (comments = []) =>
  comments.map((comment) => comment.replace(/\[%[^\]]*\]/g, '').trim()).filter(Boolean).map((text) => html('span', { class: 'comment' }, text));

export class Moves {
  #list = html('div', { class: 'list', role: 'group', 'aria-label': 'Moves' });
  #variation = html('div', { class: 'row variation-bar' });
  #restore = button('Restore the deleted variation', () => this.context.table.restoreVariation(), { class: 'plain restore' });
  #summary = html('div', { class: 'summary' });
  #typed = html('input', { placeholder: 'Type a move', 'aria-label': 'Type a move', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });

  /** @param {Context} context */
  constructor(context) {
    const { table } = (this.context = context);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!table.awaitsPerson) notify(table.isOver ? 'The game is over. Go back to play another move.' : 'It is not a person’s turn.');
      else if (this.#typed.value) attempt(() => table.play(this.#typed.value).then(() => (this.#typed.value = '')));
    };
    this.#variation.append(html('span', { class: 'muted' }, 'A variation'),
      button('Promote', () => table.promote(), { title: 'Make this the main line' }),
      button('Delete', () => table.deleteVariation(), { title: 'Delete this variation' }));
    this.element = html('section', { class: 'card moves' }, this.#list, this.#variation, this.#restore, this.#summary,
      html('form', { class: 'row', submit }, this.#typed,
        iconButton('first', 'First position', () => table.step(-Infinity)),
        iconButton('previous', 'Previous position', () => table.step(-1)),
        iconButton('next', 'Next position', () => table.step(1)),
        iconButton('last', 'Last position', () => table.step(Infinity)),
        iconButton('note', 'Write a note', () => noteDialog(table)),
        iconButton('flip', 'Flip the board', () => table.edit(() => (table.game.flipped = !table.game.flipped)))));
  }

  /** @param {Node[]} nodes those that it stands for @param {string} text @param {Child} before */
  #entry(nodes, text, before) {
    const { table } = this.context;
    const node = nodes[nodes.length - 1];
    const glyphs = (node.glyphs ?? []).map((glyph) => GLYPHS[glyph] ?? [` $${glyph}`, '']);
    const verdict = node.judged?.verdict ?? '';
    const marks = text === '?' ? '' : glyphs.map(([mark]) => mark).join('') || (MARKS[verdict] ?? '');
    return html('button', {
      type: 'button',
      class: `${verdict} ${node.ending ? 'ending' : node.seat === null ? 'chance' : ''}`,
      title: [text, ...glyphs.map(([, meaning]) => meaning), verdict].filter(Boolean).join(', '),
      tabindex: -1,
      'aria-current': nodes.includes(table.node) && 'step',
      click: () => table.goTo(() => node),
    }, before, brief(text) + marks);
  }

  /** The run of chance's moves that begins with a node, if it is long. @param {Node} first */
  #deal(first) {
    const run = [];
    for (let node = first; node?.seat === null && !node.comments?.length; [node] = this.context.table.tree.children(node)) {
      run.push(node);
      if (this.context.table.tree.children(node).length > 1) break;
    }
    return run.length > LONGEST_RUN ? run : [first];
  }

  /**
   * A line with its variations.
   * @param {Node[]} siblings its first node, and those that begin other lines there
   * @param {number} number that of the present move
   * @param {number} last the seat that moved last
   * @param {{seat: number | null, isCovered: boolean}} sight
   * @returns {Child[]}
   */
  #line(siblings, number, last, sight) {
    const { tree, view } = this.context.table;
    const parts = [];
    for (let isInterrupted = true; siblings.length > 0; ) {
      const [[first, ...others], run] = [siblings, this.#deal(siblings[0])];
      const [node, seat] = [run[run.length - 1], first.ending ? null : (first.seat ?? null)];
      const variations = others.map((other) => html('div', { class: 'variation' }, this.#line([other], number, last, sight)));
      const isNewRound = seat !== null && seat < last;
      if (isNewRound) number++;
      const label = isNewRound || (isInterrupted && seat !== null) ? html('span', { class: 'muted' }, `${number}${seat === 0 ? '.' : '…'} `) : null;
      const before = view.isTwoSided ? label : seat !== null && (seat !== last || isInterrupted) && token(seat);
      const isSeen = sight.seat === null || !node.seenBy || (!sight.isCovered && node.seenBy.includes(sight.seat));
      const text = node.ending ? (ENDINGS[node.ending.reason] ?? 'forfeit') : run.length > 1 ? 'the deal' : isSeen ? (node.shown ?? '') : '?';
      const after = [...remarks(node.comments), ...variations];
      parts.push(...remarks(first.preface), this.#entry(run, text, before), ...after);
      [siblings, last, isInterrupted] = [tree.children(node), seat ?? last, after.length > 0];
    }
    return parts;
  }

  update() {
    const { table, info } = this.context;
    const { tree, game, course, seat, isCovered } = table;
    const number = (game.start !== null && catalogue(info.name).number?.(game.start)) || 1;
    fill(this.#list, remarks(game.comments), this.#line(tree.children(tree.root), number, 0, { seat, isCovered }));
    const current = this.#list.querySelector('[aria-current]');
    this.#list.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.#list.clientHeight / 2 : 0;
    this.#variation.hidden = !tree.branch(table.node);
    this.#restore.hidden = game.bin.length === 0;
    if (isCovered) this.#typed.value = '';

    const summary = (/** @type {number | null} */ accuracy, /** @type {number} */ seat) => {
      const count = (/** @type {string} */ verdict) => course.filter((node) => node.judged?.verdict === verdict && node.seat === seat).length;
      const luck = course.reduce((sum, node) => sum + (node.luck?.[seat] ?? 0), 0);
      return accuracy !== null && html('div', {}, token(seat), html('strong', {}, `${Math.round(accuracy)}% accuracy`),
        luck !== 0 && html('span', { class: 'muted', title: 'What chance added to this seat’s prospects' }, `luck ${luck > 0 ? '+' : ''}${difference(table.view, luck)}`),
        Object.entries(MARKS).map(([verdict, mark]) => html('span', { class: verdict, title: verdict }, `${count(verdict)} ${mark}`)));
    };
    fill(this.#summary, seat === null && course.findLast((node) => node.accuracy)?.accuracy?.map(summary));
  }
}
