import { animate, drawn, fill, html, svg } from '../dom.js';
import { complain } from '../notice.js';
import { tile } from '../boards/board.js';
import { GridBoard } from './grid.js';

/** @import { View } from '../engine/messages.js' */
/** @import { Placed } from '../boards/board.js' */

/** Green's glyphs, red's and the neutral ones, each facing four ways. */
const GLYPHS = 'RULDruld>^<v';
const owner = (/** @type {string} */ glyph) => GLYPHS.indexOf(glyph) >> 2;

export class BacteriaBoard extends GridBoard {
  /** The stone whose chain is shown. @type {number | null} */
  #pointed = null;

  /** @param {View} view */
  drawTray(view) {
    return [html('span', { class: 'muted count' }, `${view.position.split(' ').at(-1)} turns left, both sides together`)];
  }

  refresh() {
    this.#pointed = null;
    fill(this.layers.under, this.lastMove?.squares.map((square) => this.at(square, tile('turned', 96, 26))));
    fill(this.layers.over);
  }

  /** The stone turns, and the chain spreads from it. @param {Placed} move @param {View} before */
  animate({ squares: [turned] }, before) {
    animate(this.pieceOn(turned), [{ transform: 'rotate(90deg)' }, { transform: 'none' }], { duration: 200, easing: 'ease-out' });
    const from = this.centre(turned);
    for (const square of this.squares.filter((square) => owner(before.grid?.cells[square] ?? '') !== owner(this.grid.cells[square]))) {
      const { x, y } = this.centre(square);
      const delay = 100 + Math.hypot(x - from.x, y - from.y) / 4;
      animate(this.pieceOn(square), [{ transform: 'scale(.5)', opacity: 0.3 }, { transform: 'none' }], { duration: 160, delay, fill: 'backwards' });
    }
  }

  /** @param {number | null} square */
  #turning(square) {
    return this.moves.find(({ squares }) => squares[0] === square);
  }

  /** @param {number | null} square @param {PointerEvent} [event] */
  point(square, event) {
    if (square !== this.#pointed && event?.pointerType !== 'touch') this.#preview(square).catch(complain);
  }

  /** @param {number | null} square */
  async #preview(square) {
    const [move, view] = [this.#turning(square), this.view];
    this.#pointed = square;
    fill(this.layers.over);
    if (!move || square === null) return;
    const { grid, picture } = await this.host.preview(move.move);
    const [after, turned] = [grid?.cells ?? '', picture?.places[square].stack];
    if (this.view !== view || this.#pointed !== square) return;
    const taken = this.squares.filter((square) => owner(after[square]) !== owner(this.grid.cells[square]));
    fill(this.layers.over,
      taken.map((square) => this.at(square, svg('circle', { class: `chain side${view?.turn}`, r: 43 }))),
      this.at(square, turned && drawn(turned), svg('g', { class: 'badge gain' },
        svg('circle', { cx: 30, cy: -30, r: 26 }), svg('text', { x: 30, y: -30 }, `+${taken.length}`))));
  }

  /** A finger cannot hover, so its first touch shows the chain. @param {number | null} square @param {PointerEvent} [event] */
  press(square, event) {
    const move = this.#turning(square);
    if (event?.pointerType === 'touch' && square !== this.#pointed) this.#preview(square).catch(complain);
    else if (move) this.play(move.move);
  }
}
