// The board of a game that also has a grid of glyphs, which it may read.

import { Board } from '../boards/board.js';

export class GridBoard extends Board {
  get grid() {
    return this.view?.grid ?? { width: 0, height: 0, cells: '' };
  }

  /** A square's column and row, from the bottom left. @param {number} square */
  cell(square) {
    return [square % this.grid.width, Math.floor(square / this.grid.width)];
  }

  /** @param {number} column @param {number} row */
  square(column, row) {
    return column >= 0 && column < this.grid.width && row >= 0 && row < this.grid.height ? row * this.grid.width + column : null;
  }
}
