import { animate, fill, html, svg } from '../dom.js';
import { complain } from '../notice.js';
import { Board, UNIT, tile } from './board.js';

/** @import { Move, View } from '../engine/messages.js' */

/** Green's glyphs, red's and the neutral ones, each facing right, up, left and down. */
const GLYPHS = 'RULDruld>^<v';
const NEUTRAL = 2;
const owner = (/** @type {string} */ glyph) => GLYPHS.indexOf(glyph) >> 2;
const facing = (/** @type {string} */ glyph) => GLYPHS.indexOf(glyph) & 3;

export class BacteriaBoard extends Board {
  margin = [10, 10, 44, 50];
  /** The stone whose chain is shown. @type {number | null} */
  #pointed = null;

  /** @param {string} glyph */
  #turned(glyph) {
    return `rotate(${(this.flipped ? 180 : 0) - 90 * facing(glyph)})`;
  }

  /** The dish, with a link from each stone to the one that it faces. */
  drawGround() {
    const link = (/** @type {number} */ square) => {
      const [glyph, [column, row]] = [this.grid.cells[square], this.cell(square)];
      const faced = this.square(column + [1, 0, -1, 0][facing(glyph)], row + [0, 1, 0, -1][facing(glyph)]);
      return faced !== null && this.at(square, svg('path', { class: `link side${owner(glyph)}`, d: 'M0 0h100', transform: this.#turned(glyph) }));
    };
    const dish = svg('rect', { class: 'dish', x: -6, y: -6, width: this.grid.width * UNIT + 12, height: this.grid.height * UNIT + 12, rx: 24 });
    return [dish, ...this.drawLabels(), ...this.squares.map(link)];
  }

  /** @param {string} glyph */
  drawPiece(glyph) {
    const side = owner(glyph);
    const body = side === 1 ? tile('body', 70, 12) : svg('circle', { class: 'body', r: side === NEUTRAL ? 27 : 38 });
    const arrow = side === NEUTRAL ? 'M-5-11 7 0-5 11' : 'M-7-17 11 0-7 17';
    return svg('g', { class: `germ side${side}` }, body, svg('path', { class: 'facing', d: arrow, transform: this.#turned(glyph) }));
  }

  /** @param {View} view */
  drawTray(view) {
    return [html('span', { class: 'muted count' }, `${view.position.split(' ').at(-1)} plies left`)];
  }

  refresh() {
    this.#pointed = null;
    fill(this.layers.under, this.lastMove?.squares.map((square) => this.at(square, tile('turned', 96, 26))));
    fill(this.layers.over);
  }

  /** The stone turns, and the chain spreads from it. @param {Move} move @param {string} before */
  animate({ squares: [turned] }, before) {
    animate(this.pieceOn(turned), [{ transform: 'rotate(90deg)' }, { transform: 'none' }], { duration: 200, easing: 'ease-out' });
    const from = this.centre(turned);
    for (const square of this.squares.filter((square) => owner(before[square] ?? '') !== owner(this.grid.cells[square]))) {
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
    const after = (await this.host.preview(move.move)).grid?.cells ?? '';
    if (this.view !== view || this.#pointed !== square) return;
    const taken = this.squares.filter((square) => owner(after[square]) !== owner(this.grid.cells[square]));
    fill(this.layers.over,
      taken.map((square) => this.at(square, svg('circle', { class: `chain side${view?.turn}`, r: 43 }))),
      this.at(square, this.drawPiece(after[square]), svg('g', { class: 'badge gain' },
        svg('circle', { cx: 30, cy: -30, r: 26 }), svg('text', { x: 30, y: -30 }, `+${taken.length}`))));
  }

  /** A finger cannot hover, so its first touch shows the chain. @param {number | null} square @param {PointerEvent} [event] */
  press(square, event) {
    const move = this.#turning(square);
    if (event?.pointerType === 'touch' && square !== this.#pointed) this.#preview(square).catch(complain);
    else if (move) this.host.play(move.move);
  }

  /** @param {number} square */
  describe(square) {
    const glyph = this.grid.cells[square];
    return `${['green', 'red', 'neutral'][owner(glyph)]}, facing ${['right', 'up', 'left', 'down'][facing(glyph)]}`;
  }
}
