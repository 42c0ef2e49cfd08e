// What all boards of squares share: picking moves, the cursor, and the candidates' marks.
// A square is UNIT wide, and drawings are made round its centre.

import { button, compact, fill, html, pointIn, svg } from '../dom.js';

/** @import { Child } from '../dom.js' */
/** @import { Candidate, Grid, Move, View } from '../engine/messages.js' */
/** @typedef {{play: (move: string) => unknown, preview: (move: string) => Promise<View>}} Host */

export const UNIT = 100;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A square round the centre. @param {string} name @param {number} size @param {number} rounding */
export const tile = (name, size = UNIT, rounding = 0) =>
  svg('rect', { class: name, x: -size / 2, y: -size / 2, width: size, height: size, rx: rounding });

export class Board {
  layers = { ground: svg('g'), under: svg('g'), pieces: svg('g'), over: svg('g'), marks: svg('g', { class: 'marks' }), cursor: svg('g') };
  /** What stands under the board. */
  tray = html('div', { class: 'tray' });
  /** The room round the squares: at the top, right, bottom and left. */
  margin = [0, 0, 0, 0];
  /** How many candidates are drawn. */
  marked = 3;
  /** @type {Grid} */
  grid = { width: 0, height: 0, cells: '' };
  /** The moves that a person may make now. @type {Move[]} */
  moves = [];
  /** @type {View | undefined} */
  view;
  flipped = false;
  /** The first square of a move of two. @type {number | null} */
  picked = null;
  cursor = 0;
  #speech = html('div', { class: 'unseen', 'aria-live': 'polite' });
  #chooser = html('div', { class: 'chooser' });

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.drawing = svg('svg', {
      class: 'board',
      tabindex: 0,
      role: 'application',
      'aria-label': 'The board. Arrow keys move the cursor, and Enter picks its square.',
      pointerdown: (event) => event.button === 0 && this.press(this.squareAt(event), event),
      pointermove: (event) => this.point(this.squareAt(event), event),
      pointerup: (event) => event.button === 0 && this.release(this.squareAt(event), event),
      pointerleave: (event) => event.pointerType === 'mouse' && this.point(null),
      pointercancel: () => this.release(null),
      // A click leaves the arrow keys to the list of moves.
      mousedown: (event) => event.preventDefault(),
      focus: () => this.#moveCursor(0, 0),
      blur: () => this.point(null),
      keydown: (event) => this.#steer(event),
    }, Object.values(this.layers));
    this.element = html('div', { class: 'board-frame' }, this.drawing, this.#chooser, this.#speech);
  }

  /** @param {View} view @param {boolean} flipped @param {boolean} isPlayable */
  show(view, flipped, isPlayable) {
    const old = this.view;
    const moves = isPlayable ? view.moves : [];
    if (view === old && flipped === this.flipped && moves.length === this.moves.length) return;
    [this.view, this.flipped, this.moves, this.picked] = [view, flipped, moves, null];
    const isResized = view.grid?.cells.length !== this.grid.cells.length;
    this.grid = view.grid ?? this.grid;
    if (isResized) this.cursor = this.square(this.grid.width >> 1, this.grid.height >> 1) ?? 0;
    const [top, right, bottom, left] = this.margin;
    const [width, height] = [this.grid.width * UNIT + left + right, this.grid.height * UNIT + top + bottom];
    this.drawing.setAttribute('viewBox', `${-left} ${-top} ${width} ${height}`);
    this.drawing.classList.toggle('playable', isPlayable);
    document.documentElement.style.setProperty('--aspect', String(width / height || 1));
    fill(this.#chooser);
    fill(this.layers.ground, this.drawGround());
    fill(this.layers.pieces, this.squares.map((square) => this.at(square, this.drawPiece(this.grid.cells[square], square))));
    fill(this.tray, this.drawTray(view));
    this.refresh();
    const last = view.history[view.ply - 1];
    if (last && old?.ply === view.ply - 1) this.animate(last, old.grid?.cells ?? '');
    if (last) fill(this.#speech, last.shown);
    if (document.activeElement === this.drawing) this.#drawCursor();
  }

  get squares() {
    return Array.from(this.grid.cells, (_, square) => square);
  }

  get lastMove() {
    return this.view?.history[this.view.ply - 1];
  }

  /** A square's column and row, from the bottom left. @param {number} square */
  cell(square) {
    return [square % this.grid.width, Math.floor(square / this.grid.width)];
  }

  /** @param {number} column @param {number} row */
  square(column, row) {
    return column >= 0 && column < this.grid.width && row >= 0 && row < this.grid.height ? row * this.grid.width + column : null;
  }

  /** @param {number} square */
  name(square) {
    const [column, row] = this.cell(square);
    return String.fromCharCode(97 + column) + (row + 1);
  }

  /** @param {number} square */
  centre(square) {
    const [column, row] = this.cell(this.flipped ? this.grid.cells.length - 1 - square : square);
    return { x: (column + 0.5) * UNIT, y: (this.grid.height - row - 0.5) * UNIT };
  }

  /** @param {MouseEvent} event */
  squareAt(event) {
    const { x, y } = pointIn(this.drawing, event);
    const square = this.square(Math.floor(x / UNIT), this.grid.height - 1 - Math.floor(y / UNIT));
    return square !== null && this.flipped ? this.grid.cells.length - 1 - square : square;
  }

  /** Puts drawings on a square. @param {number} square @param {...(Child | Child[])} children */
  at(square, ...children) {
    const { x, y } = this.centre(square);
    return svg('g', { transform: `translate(${x} ${y})`, 'data-square': this.name(square) }, ...children);
  }

  /** What `drawPiece` made for a square. @param {number} square */
  pieceOn(square) {
    return this.layers.pieces.children[square].firstElementChild;
  }

  /** @returns {Child[]} */
  drawGround() {
    return [];
  }

  /** The columns' letters and the rows' numbers, in the margin. */
  drawLabels() {
    const { width, height } = this.grid;
    const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) => svg('text', { class: 'label', x, y }, text);
    return [
      ...Array.from({ length: width }, (_, column) => label(this.centre(column).x, height * UNIT + this.margin[2] / 2, this.name(column)[0])),
      ...Array.from({ length: height }, (_, row) => label(-this.margin[3] / 2, this.centre(row * width).y, String(row + 1))),
    ];
  }

  /** @param {string} _glyph @param {number} _square @returns {SVGElement | false} */
  drawPiece(_glyph, _square) {
    return false;
  }

  /** Moves without squares, such as a pass, are buttons. @param {View} _view @returns {Child[]} */
  drawTray(_view) {
    const loose = this.moves.filter(({ squares }) => squares.length === 0 || squares.length > 2);
    return loose.map(({ move, shown }) => button(shown, () => this.host.play(move)));
  }

  /** Draws what depends on the square picked. */
  refresh() {
    const lit = (this.lastMove?.squares ?? []).map((square) => this.at(square, tile('last')));
    fill(this.layers.under, lit, this.picked !== null && this.at(this.picked, tile('picked')));
    const target = (/** @type {number} */ square) =>
      this.at(square, svg('circle', this.grid.cells[square] === ' ' ? { class: 'target', r: 15 } : { class: 'target capture', r: 45 }));
    const ends = this.moves.flatMap(({ squares }) => this.ends(squares));
    fill(this.layers.over, [...new Set(ends)].map(target));
  }

  /** The last square of a move, if picking it would complete the move. @param {number[]} squares */
  ends(squares) {
    const isNext = this.picked === null ? squares.length === 1 : squares.length === 2 && squares[0] === this.picked;
    return isNext ? squares.slice(-1) : [];
  }

  /** Shows the move that was just played. @param {Move} _move @param {string} _before the cells before it */
  animate(_move, _before) {}

  /** @param {number | null} square @param {PointerEvent} [_event] absent for the keyboard */
  press(square, _event) {
    const completed = this.moves.filter(({ squares }) => square !== null && this.ends(squares).includes(square));
    const begins = this.moves.some(({ squares }) => squares.length === 2 && squares[0] === square);
    if (completed.length > 0) return this.choose(completed);
    this.picked = begins && square !== this.picked ? square : null;
    this.refresh();
  }

  /** @param {number | null} _square @param {PointerEvent} [_event] */
  point(_square, _event) {}

  /** @param {number | null} _square @param {PointerEvent} [_event] */
  release(_square, _event) {}

  /** Obeys a shortcut, and says whether the key was one. @param {string} _key */
  key(_key) {
    return false;
  }

  /** Plays one of some moves that have the same squares. @param {Move[]} moves */
  choose(moves) {
    if (moves.length === 1) this.host.play(moves[0].move);
    else this.#offer(moves);
  }

  /** @param {Move[]} moves */
  #offer(moves) {
    const hadFocus = document.activeElement === this.drawing;
    const close = () => (fill(this.#chooser), hadFocus && this.drawing.focus());
    const buttons = moves.map((move) =>
      html('button', { type: 'button', 'aria-label': move.shown, click: () => (close(), this.host.play(move.move)) }, this.drawChoice(move)));
    const keydown = (/** @type {KeyboardEvent} */ event) => event.key === 'Escape' && close();
    const pointerdown = (/** @type {Event} */ event) => event.target === event.currentTarget && close();
    fill(this.#chooser, html('div', { role: 'group', 'aria-label': 'Choose a move', keydown, pointerdown }, buttons));
    if (hadFocus) buttons[0].focus();
  }

  /** @param {Move} move @returns {Child[]} */
  drawChoice(move) {
    return [move.shown];
  }

  /** Draws the best candidates with their scores or visits. @param {Candidate[]} candidates */
  mark(candidates) {
    const shown = candidates.filter(({ squares, exact }) => exact && squares.length > 0).slice(0, this.marked);
    const rank = (/** @type {number} */ place) => (place === 0 ? 'best' : 'other');
    const taken = new Set();
    const badges = shown.map(({ squares, worth, visits }, place) => {
      const square = squares.toReversed().find((square) => !taken.has(square));
      const text = visits === null || worth.includes(' in ') ? worth.replace(/(\w)\w* in /, (_, first) => first.toUpperCase()) : compact(visits);
      taken.add(square);
      const width = 16 * text.length + 18;
      return square !== undefined && this.at(square, svg('g', { class: `badge ${rank(place)}`, '--scale': Math.max(0.8, this.grid.width / 10) },
        svg('rect', { x: -width / 2, y: -18, width, height: 36, rx: 10 }), svg('text', {}, text)));
    });
    fill(this.layers.marks, shown.map(({ squares }, place) => svg('g', { class: rank(place) }, this.drawCandidate(squares))).reverse(), badges.reverse());
  }

  /** @param {number[]} squares @returns {Child[]} */
  drawCandidate(squares) {
    if (squares.length !== 2) return squares.map((square) => this.at(square, svg('circle', { class: 'ring', r: 43 })));
    const [from, to] = squares.map((square) => this.centre(square));
    const [length, angle] = [Math.hypot(to.x - from.x, to.y - from.y), Math.atan2(to.y - from.y, to.x - from.x)];
    const d = `M22 -8H${length - 52}V-24L${length - 14} 0L${length - 52} 24V8H22z`;
    return [svg('path', { class: 'arrow', d, transform: `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI})` })];
  }

  /** What a screen reader says is on a square. @param {number} square */
  describe(square) {
    return this.grid.cells[square].trim() || 'empty';
  }

  #drawCursor() {
    fill(this.layers.cursor, this.at(this.cursor, tile('cursor', UNIT - 8, 8)));
    this.point(this.cursor);
  }

  /** @param {number} right @param {number} up */
  #moveCursor(right, up) {
    const [[column, row], way] = [this.cell(this.cursor), this.flipped ? -1 : 1];
    this.cursor = this.square(column + way * right, row + way * up) ?? this.cursor;
    this.#drawCursor();
    fill(this.#speech, `${this.name(this.cursor)}, ${this.describe(this.cursor)}`);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    if (event.key in ARROWS) this.#moveCursor(ARROWS[event.key][0], ARROWS[event.key][1]);
    else if (event.key === 'Enter' || event.key === ' ') this.press(this.cursor);
    else return;
    event.preventDefault();
  }
}
