// A kept game as the engine takes it, to be reviewed, stored or written to a file.

import { ask } from '../engine/index.js';
import { clockComment } from './clocks.js';
import { recordedName, tagValue } from './game.js';
import { Tree } from './tree.js';

/** @import { Described, Game } from './game.js' */
/** @import { Node } from './tree.js' */

/** The tags that hold only for the main line that they came with. */
const OF_THE_ENDING = ['termination', 're', 'plycount', 'plyworks'];
/** @type {Record<string, string>} */
const ENDINGS = { resignation: 'Resigned here.', time: 'Time ran out here.' };

/** @param {Node} node @returns {Node} */
function bare({ id, parent, move, leap, preface, glyphs, tags, comments = [], clock, ending }) {
  return { id, parent, move, leap, preface, glyphs, tags, ending, comments: clock === undefined ? [...comments] : [clockComment(clock), ...comments] };
}

/** Gives each error its glyph, its comment and the better line, unless an earlier review's are there. @param {Tree} tree @param {Node[]} nodes */
function addReview(tree, nodes) {
  for (const { id, judged } of nodes) {
    const node = tree.node(id);
    if (!judged?.comments.length || node.comments?.some((comment) => comment.includes('A loss of '))) continue;
    if (!node.glyphs?.some((glyph) => glyph <= 6)) node.glyphs = [...judged.glyphs, ...(node.glyphs ?? [])];
    node.comments?.push(...judged.comments);
    judged.line.reduce((parent, move) => tree.children(parent).find((child) => child.move === move) ?? tree.add(parent, { move }), tree.node(node.parent));
  }
}

/** @param {Game} game @param {boolean} withReview @returns {Described} */
export function described(game, withReview) {
  const tree = new Tree(game.nodes.map(bare));
  const end = tree.leaf(tree.root);
  if (withReview) addReview(tree, game.nodes);
  const last = tree.node(end.parent);
  const [, ...later] = end.ending && last !== tree.root ? tree.children(last) : [];
  // No format has a variation after the last move, so one that goes on from there begins with that move again.
  const again = later.length > 0 && tree.add(tree.node(last.parent), { move: last.move, leap: last.leap });
  if (again) for (const node of later) node.parent = again.id;
  for (const { parent, ending } of tree.nodes.filter((node) => node !== end)) {
    if (ending) (tree.node(parent).comments ??= []).push(ENDINGS[ending.reason] ?? 'The game ended here.');
  }
  const control = game.clock && !tagValue(game.tags, 'TimeControl') ? [['TimeControl', `${game.clock.base}+${game.clock.increment}`]] : [];
  return {
    spec: game.spec,
    start: game.start,
    names: game.seats.map((_, seat) => recordedName(game, seat)),
    tags: [...game.tags.filter(([name]) => end.id === game.told || !OF_THE_ENDING.includes(name.toLowerCase())), ...control],
    comments: game.comments,
    nodes: tree.nodes.filter((node) => node.move !== undefined),
    ending: end.ending ?? null,
  };
}

/** @param {Game} game */
export const isReviewed = (game) => game.nodes.some((node) => node.judged?.comments.length);

/** The text of a file that ends so. @param {Game} game @param {string} extension @param {boolean} withReview @returns {Promise<string>} */
export async function fileOf(game, extension, withReview = true) {
  const file = withReview && isReviewed(game) ? null : game.file;
  if (file?.extension === extension) return file.text;
  return ask({ ask: 'export', extension, games: [file ? { text: file.text } : { game: described(game, withReview) }] });
}
