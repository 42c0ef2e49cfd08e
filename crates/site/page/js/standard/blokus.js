import { animate, button, drawn, fill, html, svg } from '../dom.js';
import { UNIT, tile } from '../boards/board.js';
import { GridBoard } from './grid.js';
import { PIECES, grip, mirrored, orientation, orientations, pieceOf, settled, turned } from './polyominoes.js';

/** @import { Host, Placed } from '../boards/board.js' */
/** @import { Shape } from './polyominoes.js' */
/** @import { Candidate, View } from '../engine/messages.js' */

/** The seats' glyphs and starting cells, by the board's width. @type {Record<number, {glyphs: string, starts: number[][]}>} */
const FORMS = {
  14: { glyphs: 'XO', starts: [[4, 9], [9, 4]] },
  20: { glyphs: 'BYRG', starts: [[0, 19], [19, 19], [19, 0], [0, 0]] },
};
const NEIGHBOURS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

export class BlokusBoard extends GridBoard {
  /** The piece in hand, as it is turned. @type {Shape | null} */
  #held = null;
  /** The legal moves by their orientations. @type {Map<string, Placed[]>} */
  #placements = new Map();
  /** Where the ghost is. @type {number | null} */
  #pointed = null;
  /** @type {Placed | undefined} */
  #hinted;
  /** Whether a finger came down on a ghost that fits, so that lifting it places the piece. */
  #confirms = false;
  /** The side whose tray is the large one. */
  #owner = 0;
  #hands = ['hand', 'hand small', 'hand small', 'hand small'].map((name) => html('div', { class: name }));
  #place = button('Place', () => this.#play(), { class: 'primary' });

  /** @param {Host} host */
  constructor(host) {
    super(host);
    this.drawing.addEventListener('contextmenu', (event) => this.key('r') && event.preventDefault());
  }

  get #form() {
    return FORMS[this.grid.width] ?? FORMS[14];
  }

  /** @param {number} side */
  #block(side) {
    return drawn(this.picture.spares[side][1]);
  }

  /** @param {number[]} squares */
  #shape(squares) {
    return squares.map((square) => this.cell(square));
  }

  /** The pieces that a side has placed. No two of them share an edge. @param {number} side */
  #placed(side) {
    const left = new Set(this.squares.filter((square) => this.grid.cells[square] === this.#form.glyphs[side]));
    const pieces = [];
    for (const first of left) {
      const squares = [first];
      left.delete(first);
      for (const square of squares) {
        const [column, row] = this.cell(square);
        squares.push(...NEIGHBOURS.map(([x, y]) => this.square(column + x, row + y) ?? -1).filter((next) => left.delete(next)));
      }
      pieces.push(pieceOf(this.#shape(squares)));
    }
    return pieces;
  }

  /** An orientation in which a piece fits somewhere. @param {Shape} shape */
  #fitting(shape) {
    return orientations(shape).find((way) => this.#placements.has(orientation(way)));
  }

  /** @param {View} view */
  drawTray(view) {
    this.#placements = Map.groupBy(this.moves, ({ squares }) => orientation(this.#shape(squares)));
    this.#held = PIECES.map((shape) => this.#fitting(shape)).find(Boolean) ?? null;
    this.#pointed = null;
    const disabled = !this.#held;
    const pass = this.moves.find(({ squares }) => squares.length === 0);
    const tools = html('div', { class: 'row' },
      button('Turn', () => this.key('r'), { disabled, title: 'R' }),
      button('Flip', () => this.key('f'), { disabled, title: 'F' }),
      this.#place,
      pass && button('Pass', () => this.play(pass.move)));
    // It changes only for a person, so that the tray does not jump about.
    if (this.moves.length > 0) this.#owner = view.turn ?? 0;
    const others = this.#hands.slice(1, view.sides.length);
    if (others.length > 1) return [this.#hands[0], html('div', { class: 'beside' }, tools), html('div', { class: 'rivals' }, others)];
    return [this.#hands[0], html('div', { class: 'beside' }, tools, others)];
  }

  #drawHands() {
    const hadFocus = this.#hands[0].contains(document.activeElement);
    [...this.#form.glyphs].forEach((_, place, seats) => {
      const side = (this.#owner + place) % seats.length;
      const placed = this.#placed(side);
      fill(this.#hands[place], PIECES.map((usual, piece) => {
        const isHeld = place === 0 && this.#held !== null && pieceOf(this.#held) === piece;
        const picture = this.#picture((isHeld && this.#held) || usual, side);
        if (placed.includes(piece)) return false;
        if (place > 0) return picture;
        const click = () => (isHeld ? this.key('r') : this.#hold(this.#fitting(usual)));
        return html('button', { type: 'button', 'aria-label': `Piece ${piece + 1}, of ${usual.length} squares`, 'aria-pressed': String(isHeld), disabled: !this.#fitting(usual), click }, picture);
      }));
    });
    if (hadFocus) /** @type {HTMLElement | null} */ (this.#hands[0].querySelector('[aria-pressed="true"]'))?.focus();
  }

  /** @param {Shape} shape @param {number} side */
  #picture(shape, side) {
    const [right, top] = [0, 1].map((axis) => Math.max(...shape.map((cell) => cell[axis])));
    const way = this.flipped ? -UNIT : UNIT;
    const size = UNIT * Math.max(3.6, right + 1.2, top + 1.2);
    return svg('svg', { viewBox: `${-size / 2} ${-size / 2} ${size} ${size}`, 'aria-hidden': 'true' },
      shape.map(([x, y]) => svg('g', { transform: `translate(${way * (x - right / 2)} ${way * (top / 2 - y)})` }, this.#block(side))));
  }

  /** @param {Shape | undefined} shape */
  #hold(shape) {
    this.#held = shape ?? this.#held;
    this.refresh();
  }

  /** @param {string} key */
  key(key) {
    if (!this.#held) return false;
    const piece = pieceOf(this.#held) ?? 0;
    const others = [...PIECES.slice(piece + 1), ...PIECES].map((shape) => this.#fitting(shape));
    const next = { r: turned(this.#held), f: mirrored(this.#held), n: others.find(Boolean) }[key.toLowerCase()];
    if (next) this.#hold(next);
    return next !== undefined;
  }

  get #fits() {
    return (this.#held && this.#placements.get(orientation(this.#held))) ?? [];
  }

  /** The ghost's squares, with the move if it is one. It snaps to the nearest placement that covers the square pointed at. */
  get #ghost() {
    if (!this.#held || this.#pointed === null) return { squares: [] };
    const [pointed, [column, row], [x, y]] = [this.#pointed, this.cell(this.#pointed), grip(this.#held)];
    const distance = (/** @type {Placed} */ { squares }) => {
      const [left, bottom] = [0, 1].map((axis) => Math.min(...this.#shape(squares).map((cell) => cell[axis])));
      return Math.hypot(left + x - column, bottom + y - row);
    };
    const [move] = this.#fits.filter(({ squares }) => squares.includes(pointed)).sort((one, other) => distance(one) - distance(other));
    const loose = this.#held.map((cell) => this.square(column + cell[0] - x, row + cell[1] - y)).filter((square) => square !== null);
    return move ? { squares: move.squares, move } : { squares: loose };
  }

  /** The outline of some squares. @param {number[]} squares @param {string} name */
  #outline(squares, name) {
    const centres = squares.map((square) => this.centre(square));
    const edges = centres.flatMap(({ x, y }) => NEIGHBOURS
      .filter(([right, down]) => !centres.some((other) => other.x === x + UNIT * right && other.y === y + UNIT * down))
      .map(([right, down]) => `M${x + 50 * (right - down)} ${y + 50 * (down - right)}l${UNIT * down} ${UNIT * right}`));
    return svg('path', { class: name, d: edges.join('') });
  }

  refresh() {
    const turn = this.view?.turn ?? 0;
    const isOwn = (/** @type {number} */ column, /** @type {number} */ row) => this.grid.cells[this.square(column, row) ?? -1] === this.#form.glyphs[turn];
    const isAnchor = (/** @type {number[]} */ [column, row]) => this.grid.cells.includes(this.#form.glyphs[turn])
      ? [[1, 1], [1, -1], [-1, 1], [-1, -1]].some(([x, y]) => isOwn(column + x, row + y))
      : this.#form.starts.some(([x, y]) => x === column && y === row);
    const anchors = new Set(this.#fits.flatMap(({ squares }) => squares.filter((square) => isAnchor(this.cell(square)))));
    fill(this.layers.under, [...anchors].map((square) => this.at(square, svg('circle', { class: `anchor side${turn}`, r: 15 }))));
    this.#drawHands();
    this.#drawGhost();
  }

  #drawGhost() {
    const { squares, move } = this.#ghost;
    this.#place.disabled = !move;
    fill(this.layers.over,
      this.#outline(this.lastMove?.squares ?? [], 'latest'),
      svg('g', { class: `ghost ${move ? 'fits' : 'misfits'}` }, squares.map((square) => this.at(square, this.#block(this.view?.turn ?? 0))), this.#outline(squares, 'edge')));
  }

  /** A hint picks its piece up, and shows it in place. @param {Candidate[]} candidates @param {boolean} isHint */
  mark(candidates, isHint) {
    super.mark(candidates, isHint);
    const hinted = isHint ? this.moves.find(({ move }) => move === candidates[0]?.move) : undefined;
    if (hinted === this.#hinted) return;
    this.#hinted = hinted;
    if (!hinted?.squares.length) return;
    const cells = this.#shape(hinted.squares);
    const [left, bottom] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
    const [x, y] = grip(settled(cells));
    this.#pointed = this.square(left + x, bottom + y);
    this.#hold(settled(cells));
  }

  /** @param {number[]} squares */
  drawCandidate(squares) {
    return [...squares.map((square) => this.at(square, tile('wash'))), this.#outline(squares, 'ring')];
  }

  /** @param {Placed} move */
  animate({ squares }) {
    for (const square of squares) animate(this.pieceOn(square), [{ transform: 'scale(.4)', opacity: 0 }, { transform: 'none' }], { duration: 180 });
  }

  /** An illegal placement is sent too, so that the engine says which rule it breaks. */
  #play() {
    const { squares, move } = this.#ghost;
    if (squares.length === this.#held?.length) this.play(move?.move ?? squares.map((square) => this.picture.places[square].name).join(','));
  }

  /** @param {number | null} square @param {PointerEvent} [event] */
  point(square, event) {
    // A finger's ghost stays where it was left, and a mouse's while it goes to the buttons.
    if (square === this.#pointed || square === null) return;
    if (event?.pointerType === 'touch') this.#confirms = false;
    this.#pointed = square;
    this.#drawGhost();
  }

  /** @param {number | null} square @param {PointerEvent} [event] */
  press(square, event) {
    const { squares, move } = this.#ghost;
    this.#confirms = event?.pointerType === 'touch' && move !== undefined && squares.some((other) => other === square);
    if (this.#confirms || square === null) return;
    this.point(square);
    if (event?.pointerType !== 'touch') this.#play();
  }

  /** @param {number | null} square */
  release(square) {
    if (this.#confirms && square !== null) this.#play();
    this.#confirms = false;
  }

  /** @param {number} square */
  describe(square) {
    return `${{ X: 'purple', O: 'orange', B: 'blue', Y: 'yellow', R: 'red', G: 'green' }[this.grid.cells[square]] ?? 'empty'}${this.#ghost.move ? ', the piece fits' : ''}`;
  }
}
