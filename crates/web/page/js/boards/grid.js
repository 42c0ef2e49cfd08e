// The board of a game that the page does not know, from its grid alone.

import { svg } from '../dom.js';
import { Board, tile } from './board.js';

const STONES = ['X●', 'O○'];

export class GridBoard extends Board {
  margin = [4, 4, 44, 44];

  drawGround() {
    return [...this.squares.map((square) => this.at(square, tile('plain-square'))), ...this.drawLabels()];
  }

  /** @param {string} glyph */
  drawPiece(glyph) {
    const side = STONES.findIndex((glyphs) => glyphs.includes(glyph));
    if (side >= 0) return svg('circle', { class: `stone side${side}`, r: 40 });
    return glyph !== ' ' && svg('text', { class: 'glyph' }, glyph);
  }
}
