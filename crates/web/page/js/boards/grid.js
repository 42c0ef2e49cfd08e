// The board of a game that the page does not know, from its grid, or else its diagram.

import { html, svg } from '../dom.js';
import { Board, tile } from './board.js';

/** @import { View } from '../engine/messages.js' */

const STONES = ['X●', 'O○'];

export class GridBoard extends Board {
  margin = [4, 4, 44, 44];
  #diagram = this.element.appendChild(html('pre', { class: 'diagram' }));

  /** @param {View} view @param {boolean} flipped @param {boolean} isPlayable */
  show(view, flipped, isPlayable) {
    super.show(view, flipped, isPlayable);
    this.element.classList.toggle('gridless', !view.grid);
    this.#diagram.textContent = view.grid ? '' : view.diagram;
    const lines = view.diagram.split('\n');
    this.#diagram.style.setProperty('--letters', String(Math.max(16, 2 * lines.length, ...lines.map((line) => line.length))));
  }

  /** Ends a drag. @param {number | null} square */
  release(square) {
    if (this.picked !== null && square !== this.picked) this.press(square);
  }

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
