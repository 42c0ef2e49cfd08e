// A person's own comments and marks.

import { openDialog } from '../dialog.js';
import { field, html, select } from '../dom.js';

/** @import { Table } from '../game/table.js' */

/** The usual annotation glyphs by their numbers, each with its meaning. @type {Record<number, string[]>} */
export const GLYPHS = {
  1: ['!', 'good'], 2: ['?', 'a mistake'], 3: ['!!', 'brilliant'], 4: ['??', 'a blunder'], 5: ['!?', 'interesting'], 6: ['?!', 'dubious'],
  7: [' □', 'forced'], 10: [' =', 'equal'], 13: [' ∞', 'unclear'], 14: [' +=', 'White is a little better'], 15: [' =+', 'Black is a little better'],
  16: [' ±', 'White is better'], 17: [' ∓', 'Black is better'], 18: [' +−', 'White is winning'], 19: [' −+', 'Black is winning'],
};

/** The comment and the mark of the last move, or the comment of the whole game. @param {Table} table */
export function noteDialog(table) {
  const node = table.node.ending ? table.tree.node(table.node.parent) : table.node;
  const holder = node === table.tree.root ? table.game : node;
  const text = html('textarea', { rows: 5, 'aria-label': 'Comment' }, holder.comments?.join('\n\n'));
  const marks = [3, 1, 5, 6, 2, 4].map((glyph) => [String(glyph), GLYPHS[glyph].join('  ')]);
  const old = String(node.glyphs?.find((glyph) => glyph <= 6) ?? '');
  const glyph = select([['', 'None'], ...marks], old);
  openDialog(holder === node ? 'A note on this move' : 'A note on the game', [text, holder === node && field('Mark', glyph)], 'Save', () => table.edit(() => {
    if (text.value !== text.defaultValue) holder.comments = text.value.split(/\n\s*\n/).map((comment) => comment.trim()).filter(Boolean);
    if (glyph.value !== old) node.glyphs = [...(glyph.value ? [Number(glyph.value)] : []), ...(node.glyphs ?? []).filter((other) => other > 6)];
    if (text.value !== text.defaultValue || glyph.value !== old) table.record();
  }));
}
