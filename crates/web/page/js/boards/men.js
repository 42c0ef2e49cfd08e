// The chess men, each in a box of 100 round its centre.

import { svg } from '../dom.js';

const FOOT = 'M25 88v-4a6 6 0 0 1 6-6h38a6 6 0 0 1 6 6v4z';
const ball = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** Each man's name, his parts from the back to the front, and the lines drawn on them. @type {Record<string, [string, string[], string]>} */
const MEN = {
  p: ['pawn', ['M43 50c0 12-3 20-10 28h34c-7-8-10-16-10-28z', ball(50, 34, 12), 'M40 45h20a3.5 3.5 0 0 1 0 7H40a3.5 3.5 0 0 1 0-7z'], ''],
  r: ['rook', ['M36 40l-3 38h34l-3-38z', 'M28 17h10v8h7v-8h10v8h7v-8h10v17l-7 7H35l-7-7z'], 'M36 34h28M39 71h22'],
  b: ['bishop', ['M43 60c-1 8-4 13-9 18h32c-5-5-8-10-9-18z', 'M50 19c12 9 19 19 16 29-1 4-4 7-7 9H41c-3-2-6-5-7-9-3-10 4-20 16-29z', ball(50, 15, 4.5), 'M39 56h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z'], 'M56 33l-8 12'],
  n: ['knight', ['M32 78c0-14 13-19 17-32-5 4-10 4-14 7-3 3-5 6-9 5-4-1-9-5-8-10 3-7 9-11 12-18 2-4 5-7 9-9l1-10 9 8c20 1 27 25 22 59z'], 'M38 33l2-1M25 49h.5M55 27c9 5 12 18 11 38'],
  q: ['queen', ['M32 78l2-11-15-36 17 20-1-29 11 27 4-31 4 31 11-27-1 29 17-20-15 36 2 11z', ball(18, 29, 4.5), ball(34.5, 20, 4.5), ball(50, 16, 4.5), ball(65.5, 20, 4.5), ball(82, 29, 4.5)], 'M39 67q11-4 22 0'],
  k: ['king', ['M47 27v-7h-6v-6h6V8h6v6h6v6h-6v7z', 'M50 26c8 0 11 8 8 16l-8 16-8-16c-3-8 0-16 8-16z', 'M32 78l2-10C23 59 16 50 20 42c5-9 22-7 30 10 8-17 25-19 30-10 4 8-3 17-14 26l2 10z'], 'M50 54v10M39 68q11-4 22 0'],
};

/** @param {string} glyph as in a FEN */
const isWhite = (glyph) => glyph < 'a';

/** @param {string} glyph */
export const manName = (glyph) => `${isWhite(glyph) ? 'white' : 'black'} ${MEN[glyph.toLowerCase()][0]}`;

/** @param {string} glyph @param {string} name */
export function man(glyph, name = 'man') {
  const [, parts, lines] = MEN[glyph.toLowerCase()];
  return svg('g', { class: `${name} ${isWhite(glyph) ? 'white' : 'black'}` },
    svg('g', { transform: 'translate(-50 -50)' }, [...parts, FOOT].map((d) => svg('path', { d })), svg('path', { class: 'lines', d: lines })));
}

/** A man by himself, for a button. @param {string} glyph */
export const portrait = (glyph) => svg('svg', { class: 'portrait', viewBox: '-50 -50 100 100', 'aria-hidden': 'true' }, man(glyph));
