// Clocks. Each move holds what its seat had left, so every position has its own.

/** @import { Game } from './game.js' */
/** @import { Node } from './tree.js' */

/** As PGN's comments give it, or SGF's properties. @param {Node} node */
function notedClock({ comments = [], tags = [] }) {
  const noted = comments.join(' ').match(/\[%clk\s+([\d:.]+)\s*\]/)?.[1] ?? tags.find(([name]) => name === 'BL' || name === 'WL')?.[1];
  const seconds = noted?.split(':').reduce((total, part) => 60 * total + Number(part), 0);
  return Number.isFinite(seconds) ? seconds : undefined;
}

/** The seconds that a seat had after some moves, if that is known. @param {Game} game @param {Node[]} path @param {number} seat */
export function clockAfter(game, path, seat) {
  const last = path.findLast((node) => node.seat === seat && (node.clock ?? notedClock(node)) !== undefined);
  return last ? (last.clock ?? notedClock(last)) : game.clock?.base;
}

const twoDigits = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, '0');

/** @param {number} seconds */
export function clockText(seconds) {
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
  return `${Math.floor(seconds / 60)}:${twoDigits(seconds)}${seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : ''}`;
}

/** @param {number} seconds */
export const clockComment = (seconds) => `[%clk ${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}]`;
