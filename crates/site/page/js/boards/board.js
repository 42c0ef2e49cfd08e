// Any game's board: the engine's picture, with picking, dragging, the cursor and the candidates' marks.
// A square is a place's index. Neighbours are UNIT apart, and drawings are made round a square's centre.

import { animate, button, compact, drawn, fill, html, pointIn, svg } from '../dom.js';
import { worthOf } from '../units.js';

/** @import { Child, Drawing } from '../dom.js' */
/** @import { Candidate, Marks, Midway, Move, Picture, View } from '../engine/messages.js' */
/** @import { Node } from '../game/tree.js' */
/** @typedef {{play: (move: string) => Promise<unknown>, preview: (move: string) => Promise<View>, midway: (made: string[]) => Promise<Midway>}} Host */
/** @typedef {Move & {squares: number[]}} Placed */

export const UNIT = 100;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Picture} */
const BLANK = { frame: [0, 0, UNIT, UNIT], colours: [], back: [], places: [], front: [], spares: [] };

/** A square round the centre. @param {string} name @param {number} size @param {number} rounding */
export const tile = (name, size = UNIT, rounding = 0) =>
  svg('rect', { class: name, x: -size / 2, y: -size / 2, width: size, height: size, rx: rounding });

/** @param {number[]} squares @param {number[]} first */
const beginsWith = (squares, first) => first.every((square, place) => squares[place] === square);

export class Board {
  layers = { back: svg('g'), under: svg('g'), pieces: svg('g', { class: 'pieces' }), front: svg('g'), over: svg('g'), marks: svg('g', { class: 'marks' }), reason: svg('g', { class: 'reason-marks' }), cursor: svg('g'), hits: svg('g', { class: 'hits' }) };
  /** What stands under the board. */
  tray = html('div', { class: 'tray' });
  /** How many candidates are drawn. */
  marked = 3;
  picture = BLANK;
  /** The moves that a person may make now. @type {Placed[]} */
  moves = [];
  /** @type {View | null} */
  view = null;
  flipped = false;
  /** The squares picked so far. @type {number[]} */
  picked = [];
  cursor = 0;
  /** The piece in hand, and whether it was picked already. @type {{from: number, piece: SVGElement, wasPicked: boolean} | null} */
  #drag = null;
  /** A piece that was dropped on its square needs no slide. */
  #isDropped = false;
  /** @type {Node | undefined} */
  #node;
  /** @type {Map<string, number>} */
  #squares = new Map();
  #speech = html('div', { class: 'unseen', 'aria-live': 'polite' });
  #chooser = html('div', { class: 'chooser' });
  #diagram = html('pre', { class: 'diagram' });

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.drawing = svg('svg', {
      class: 'board',
      tabindex: 0,
      role: 'application',
      'aria-label': 'The board. Arrow keys move the cursor, and Enter picks its place.',
      pointerdown: (event) => event.button === 0 && this.press(this.squareAt(event), event),
      pointermove: (event) => this.point(this.squareAt(event), event),
      pointerup: (event) => event.button === 0 && this.release(this.squareAt(event)),
      pointerleave: (event) => event.pointerType === 'mouse' && this.point(null),
      pointercancel: () => this.release(null),
      // A click leaves the arrow keys to the list of moves.
      mousedown: (event) => event.preventDefault(),
      focus: () => this.#moveCursor([0, 0]),
      blur: () => this.point(null),
      keydown: (event) => this.#steer(event),
    }, Object.values(this.layers));
    // No control keeps the keys after a click on the board.
    const pointerdown = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    this.element = html('div', { class: 'board-frame' }, this.drawing, this.#diagram, this.#chooser, this.#speech);
    this.element.addEventListener('pointerdown', pointerdown, { capture: true });
  }

  /** @param {View | null} view null to show nothing @param {boolean} flipped @param {boolean} isPlayable @param {Node} node */
  show(view, flipped, isPlayable, node) {
    const [old, before, moves] = [this.view, this.#node, (isPlayable && view?.moves) || []];
    if (view === old && moves.length === this.moves.length) return;
    const picture = view ? (view.picture ?? BLANK) : { ...BLANK, frame: this.picture.frame };
    if (this.picture.places.length === 0) this.cursor = view?.grid ? (view.grid.height >> 1) * view.grid.width + (view.grid.width >> 1) : picture.places.length >> 1;
    [this.view, this.flipped, this.picture, this.#node] = [view, flipped, picture, node];
    this.#squares = new Map(picture.places.map(({ name }, square) => [name, square]));
    this.moves = moves.map((move) => this.placed(move));
    this.cursor = Math.min(this.cursor, picture.places.length - 1);
    this.drawing.setAttribute('viewBox', picture.frame.join(' '));
    this.drawing.classList.toggle('playable', isPlayable);
    document.documentElement.style.setProperty('--aspect', String(picture.frame[2] / picture.frame[3] || 1));
    this.#showDiagram(view && !view.picture ? view.diagram : '');
    fill(this.layers.back, picture.back.map(drawn));
    fill(this.layers.front, picture.front.map(drawn));
    fill(this.layers.hits, this.squares.map((square) => this.at(square, this.outline(square, 'hit'))));
    this.#reset();
    const last = this.lastMove;
    if (last && old && before?.id === node.parent) this.animate(last, old);
    if (last) fill(this.#speech, last.shown);
    this.#isDropped = false;
    if (document.activeElement === this.drawing) this.#drawCursor();
  }

  /** @param {string} text */
  #showDiagram(text) {
    const lines = text.split('\n');
    this.element.classList.toggle('plain', text !== '');
    this.#diagram.textContent = text;
    this.#diagram.style.setProperty('--letters', String(Math.max(16, 2 * lines.length, ...lines.map((line) => line.length))));
  }

  /** Puts every piece where it stands, with none picked. */
  #reset() {
    this.picked = [];
    fill(this.#chooser);
    fill(this.layers.pieces, this.picture.places.map(({ stack }, square) => this.at(square, stack && svg('g', {}, drawn(stack)))));
    fill(this.tray, this.view && this.drawTray(this.view));
    if (this.view) this.refresh();
    else [this.layers.under, this.layers.over, this.layers.cursor].forEach((layer) => fill(layer));
  }

  /** If the move is not made, the board goes back to how it was. @param {string} move */
  async play(move) {
    const { view } = this;
    await this.host.play(move);
    if (this.view !== view) return;
    this.#isDropped = false;
    this.#reset();
  }

  /** @template {{picks: string[]}} T @param {T} move */
  placed(move) {
    return { ...move, squares: move.picks.flatMap((name) => this.#squares.get(name) ?? []) };
  }

  get squares() {
    return this.picture.places.map((_, square) => square);
  }

  /** Unless some seat did not see it. @returns {Placed | undefined} */
  get lastMove() {
    const last = this.view?.last;
    return last && !last.told.seenBy ? this.placed({ ...last, shown: last.told.shown }) : undefined;
  }

  /** @param {number} square */
  centre(square) {
    const [x, y] = this.picture.places[square].at;
    return { x, y };
  }

  /** @param {MouseEvent} event @returns {number | null} */
  squareAt(event) {
    const { x, y } = pointIn(this.drawing, event);
    const isHit = (/** @type {number} */ square) => {
      const point = new DOMPoint(x - this.centre(square).x, y - this.centre(square).y);
      return Math.abs(point.x) < UNIT && /** @type {SVGPathElement} */ (this.layers.hits.children[square].firstChild).isPointInFill(point);
    };
    return this.squares.find(isHit) ?? null;
  }

  /** Puts drawings on a square. @param {number} square @param {...(Child | Child[])} children */
  at(square, ...children) {
    const { name, at } = this.picture.places[square];
    return svg('g', { transform: `translate(${at.join(' ')})`, 'data-square': name }, ...children);
  }

  /** @param {number} square @param {string} name */
  outline(square, name) {
    return svg('path', { class: name, d: this.picture.places[square].outline });
  }

  /** @param {number} square */
  pieceOn(square) {
    return this.layers.pieces.children[square]?.firstElementChild;
  }

  /** Moves without squares, such as a pass, are buttons. @param {View} _view @returns {Child[]} */
  drawTray(_view) {
    const stop = button('End the move here', () => this.choose(this.#completed), { class: 'stop primary', hidden: true });
    const loose = this.moves.filter(({ squares }) => squares.length === 0).map(({ move, shown }) => button(shown, () => this.play(move)));
    return [loose.length > 0 && html('strong', {}, 'Choose:'), ...loose, stop];
  }

  /** The moves that begin with the squares picked. */
  get #open() {
    return this.moves.filter(({ squares }) => squares.length > 0 && beginsWith(squares, this.picked));
  }

  get #completed() {
    return this.#open.filter(({ squares }) => squares.length === this.picked.length);
  }

  /** Draws what depends on the squares picked. */
  refresh() {
    const { picked, picture: { places } } = this;
    const lit = (/** @type {number[]} */ squares, /** @type {string} */ name) => squares.map((square) => this.at(square, this.outline(square, name)));
    fill(this.layers.under, lit(this.lastMove?.squares ?? [], 'last'), lit(picked, 'picked'));
    const next = new Set(this.#open.filter(({ squares }) => picked.length > 0 || this.showsFirstPicks || squares.length === 1).flatMap(({ squares }) => squares[picked.length] ?? []));
    const isAnywhere = picked.length === 0 && next.size > 0 && places.every(({ stack }, square) => next.has(square) === !stack);
    const target = (/** @type {number} */ square) => this.at(square, places[square].stack ? this.outline(square, 'target filled') : svg('circle', { class: 'target', r: 15 }));
    fill(this.layers.over, !isAnywhere && [...next].map(target));
    this.tray.querySelector('.stop')?.toggleAttribute('hidden', this.#completed.length === 0);
  }

  /** Whether the pieces that can move are marked. */
  get showsFirstPicks() {
    return true;
  }

  /** Shows the move that was just played. @param {Placed} move @param {View} _before */
  animate({ squares }, _before) {
    const end = squares.at(-1);
    if (end === undefined || this.#isDropped) return;
    const shift = (/** @type {number} */ square) => `translate(${this.centre(square).x - this.centre(end).x}px, ${this.centre(square).y - this.centre(end).y}px)`;
    const frames = (squares.length === 1 ? ['scale(0)', 'none'] : squares.map(shift)).map((transform) => ({ transform }));
    animate(this.pieceOn(end), frames, { duration: 200 * (frames.length - 1), easing: 'ease-out' });
  }

  /** The moves that picking a square would go on with. @param {number | null} square */
  continuing(square) {
    return this.#open.filter(({ squares }) => squares[this.picked.length] === square);
  }

  /** @param {number | null} square */
  pick(square) {
    const goesOn = square !== null && this.continuing(square).length > 0;
    const begins = square !== null && square !== this.picked[0] && this.moves.some(({ squares }) => squares.length > 1 && squares[0] === square);
    if (!goesOn && square === this.picked.at(-1) && this.#completed.length > 0) return this.choose(this.#completed);
    this.picked = goesOn ? [...this.picked, square] : begins ? [square] : [];
    if (goesOn && this.#completed.length === this.#open.length) this.choose(this.#completed);
    else this.refresh();
  }

  /** @param {number | null} square @param {PointerEvent} [event] absent for the keyboard */
  press(square, event) {
    const wasPicked = this.picked.length === 1 && square === this.picked[0];
    if (!wasPicked || !event) this.pick(square);
    const stack = square !== null && this.picture.places[square].stack;
    if (!event || !stack || String(this.picked) !== String(square) || !this.#open.some(({ squares }) => squares.length > 1)) return;
    this.#drag = { from: square, piece: svg('g', { class: 'dragged' }, drawn(this.lifted(stack))), wasPicked };
    this.drawing.setPointerCapture(event.pointerId);
  }

  /** What a drag takes from a stack. @param {Drawing} stack */
  lifted(stack) {
    return stack;
  }

  /** @param {number | null} _square @param {PointerEvent} [event] */
  point(_square, event) {
    if (!this.#drag || !event || this.picked.length === 0) return;
    const { x, y } = pointIn(this.drawing, event);
    this.#drag.piece.setAttribute('transform', `translate(${x} ${y}) scale(1.1)`);
    this.drawing.append(this.#drag.piece);
    this.pieceOn(this.#drag.from)?.classList.add('lifted');
  }

  /** @param {number | null} square */
  release(square) {
    const drag = this.#drag;
    this.#drag = null;
    drag?.piece.remove();
    if (!drag || this.picked[0] !== drag.from) return;
    const [left, moves] = [this.pieceOn(drag.from), this.continuing(square)];
    left?.classList.remove('lifted');
    if (square !== null && moves.length === 1 && moves[0].squares.length === 2) {
      // It stays where it was dropped until the engine has answered.
      const [from, to] = [this.centre(drag.from), this.centre(square)];
      left?.setAttribute('transform', `translate(${to.x - from.x} ${to.y - from.y})`);
      this.#isDropped = true;
    }
    if (square !== drag.from) this.pick(moves.length > 0 ? square : null);
    else if (drag.wasPicked) this.pick(square);
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} _key */
  key(_key) {
    return false;
  }

  /** Plays one of some moves that have the same squares. @param {Placed[]} moves */
  choose(moves) {
    if (moves.length === 1) this.play(moves[0].move);
    else this.#offer(moves);
  }

  /** @param {Placed[]} moves */
  #offer(moves) {
    const hadFocus = document.activeElement === this.drawing;
    const close = () => (this.#reset(), hadFocus && this.drawing.focus());
    // The tap that opened it ends on it, and must choose nothing.
    let isTouched = false;
    const choice = (/** @type {Placed} */ move) => html('button', {
      type: 'button',
      'aria-label': move.shown,
      click: (event) => (isTouched || event.detail === 0) && (close(), this.play(move.move)),
    }, this.drawChoice(move));
    const buttons = moves.map(choice);
    const keydown = (/** @type {KeyboardEvent} */ event) => event.key === 'Escape' && (event.preventDefault(), close());
    const pointerdown = (/** @type {Event} */ event) => {
      isTouched = true;
      if (event.target === event.currentTarget) close();
    };
    fill(this.#chooser, html('div', { role: 'group', 'aria-label': 'Choose a move', keydown, pointerdown }, buttons));
    if (hadFocus) buttons[0].focus();
  }

  /** @param {Placed} move @returns {Child[]} */
  drawChoice(move) {
    return [move.shown];
  }

  /** Draws the best candidates with their scores or visits. @param {Candidate[]} candidates @param {boolean} _isHint */
  mark(candidates, _isHint) {
    const best = candidates.map((each) => this.placed(each)).filter(({ squares, exact }) => exact && squares.length > 0).slice(0, this.marked);
    // The cards of a hand lie so close that their badges would cover each other.
    const shown = best.filter(({ squares }, place) => squares.length > 1 || !best.slice(0, place).some((better) => this.#isCrowded(squares[0], better.squares[0])));
    const rank = (/** @type {number} */ place) => (place === 0 ? 'best' : 'other');
    const taken = new Set();
    const badges = shown.map((candidate, place) => {
      const [{ squares, visits }, worth] = [candidate, this.view ? worthOf(this.view, candidate) : candidate.worth];
      const square = squares.toReversed().find((square) => !taken.has(square));
      const text = worth.includes(' in ') ? worth.split(' in ')[0] : visits === null ? worth : compact(visits);
      taken.add(square);
      const width = 16 * text.length + 18;
      return square !== undefined && this.at(square, svg('g', { class: `badge ${rank(place)}`, '--scale': Math.max(0.8, this.picture.frame[2] / 1050) },
        svg('rect', { x: -width / 2, y: -18, width, height: 36, rx: 10 }), svg('text', {}, text)));
    });
    fill(this.layers.marks, shown.map(({ squares }, place) => svg('g', { class: rank(place) }, this.drawCandidate(squares))).reverse(), badges.reverse());
  }

  /** Whether two places are too close for a ring or a badge on each. @param {number} square @param {number} other */
  #isCrowded(square, other) {
    const [from, to] = [this.centre(square), this.centre(other)];
    return square !== other && Math.hypot(to.x - from.x, to.y - from.y) < 0.8 * UNIT;
  }

  /** Marks what a reason speaks of. @param {Marks | undefined} marks */
  explain({ squares, arrow } = { squares: [], arrow: [] }) {
    const [spots, move] = [squares, arrow].map((picks) => this.placed({ picks }).squares);
    const rest = spots.filter((square) => !move.includes(square));
    fill(this.layers.reason, rest.map((square) => this.at(square, this.outline(square, 'spot'))), move.length > 0 && this.drawCandidate(move));
  }

  /** @param {number[]} squares @returns {Child[]} */
  drawCandidate(squares) {
    if (squares.length === 1) {
      const isNarrow = this.squares.some((other) => this.#isCrowded(squares[0], other));
      return [this.at(squares[0], isNarrow ? this.outline(squares[0], 'ring') : svg('circle', { class: 'ring', r: 43 }))];
    }
    return squares.slice(1).map((square, place) => {
      const [from, to] = [this.centre(squares[place]), this.centre(square)];
      const [length, angle] = [Math.hypot(to.x - from.x, to.y - from.y), Math.atan2(to.y - from.y, to.x - from.x)];
      const d = `M22 -8H${length - 52}V-24L${length - 14} 0L${length - 52} 24V8H22z`;
      return svg('path', { class: 'arrow', d, transform: `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI})` });
    });
  }

  /** What a screen reader says is on a square. @param {number} square */
  describe(square) {
    return this.picture.places[square].words;
  }

  #drawCursor() {
    if (this.cursor < 0) return;
    fill(this.layers.cursor, this.at(this.cursor, this.outline(this.cursor, 'cursor')));
    this.point(this.cursor);
  }

  /** Goes to the nearest square that lies that way. @param {number[]} way */
  #moveCursor([right, down]) {
    if (this.cursor < 0) return;
    const from = this.centre(this.cursor);
    const distance = (/** @type {number} */ square) => {
      const [x, y] = [this.centre(square).x - from.x, this.centre(square).y - from.y];
      return x * right + y * down > 1 ? x * right + y * down + 2 * Math.abs(x * down + y * right) : Infinity;
    };
    this.cursor = this.squares.reduce((nearest, square) => (distance(square) < distance(nearest) ? square : nearest), this.cursor);
    this.#drawCursor();
    fill(this.#speech, `${this.picture.places[this.cursor].name}, ${this.describe(this.cursor)}`);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    if (event.key in ARROWS) this.#moveCursor(ARROWS[event.key]);
    else if (event.key === 'Enter' || event.key === ' ') this.press(this.cursor < 0 ? null : this.cursor);
    else return;
    event.preventDefault();
  }
}
