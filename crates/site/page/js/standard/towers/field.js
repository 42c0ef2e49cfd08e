// The map of tower defence, in the game's own pixels. Towers and monsters are drawn a cell right of
// and below their pixels, which is where shots aim.

import { fill, pointIn, svg } from '../../dom.js';

/** @import { Entry, Frame, TowerKind, TowerMap } from '../../engine/messages.js' */

/** Each kind has a shape as well as a colour. @type {Record<string, string>} */
const TOWERS = {
  slammer: 'M-36-48h72q12 0 12 12v72q0 12-12 12h-72q-12 0-12-12v-72q0-12 12-12z',
  swinger: 'M-52 0a52 52 0 1 0 104 0a52 52 0 1 0-104 0z',
  thrower: 'M0-58 58 0 0 58-58 0z',
};
const MONSTERS = ['M-24-12-12-24h24l12 12v24L12 24h-24l-12-12z', 'M-20 18V0a20 20 0 0 1 40 0v18l-10-6-10 6-10-6z', 'M0-22 21 17h-42z'];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} kind */
export const towerShape = (kind) => svg('path', { class: `tower ${kind}`, d: TOWERS[kind] });

export class Field {
  #towers = svg('g');
  #action = svg('g');
  #ghost = svg('g');
  /** @type {Entry[]} */
  #entries = [];
  #open = new Set();
  #cursor = [12, 10];

  /**
   * @param {TowerMap} map
   * @param {{kind: () => TowerKind, place: (cell: number[]) => void, remove: (place: number) => void}} host
   */
  constructor(map, host) {
    this.map = map;
    this.host = host;
    const { columns, rows, cell, road } = map;
    const [width, height] = [(columns + 1) * cell, (rows + 1) * cell];
    const points = road.map(([x, y], place) => `${(x + 0.5) * cell},${place === 0 ? 0 : y === rows ? height : (y + 0.5) * cell}`).join(' ');
    const lines = Array.from({ length: columns }, (_, line) => `M${(line + 1) * cell} 0V${height}M0 ${(line + 1) * cell}H${width}`);
    this.element = svg('svg', {
      class: 'board field-map',
      viewBox: `0 0 ${width} ${height}`,
      tabindex: 0,
      role: 'application',
      'aria-label': 'The map. Arrow keys move the cursor, and Enter builds or removes a tower.',
      pointermove: (event) => event.pointerType === 'mouse' && this.#point(this.#cellAt(event)),
      pointerleave: () => fill(this.#ghost),
      click: (event) => this.#press(this.#cellAt(event)),
      keydown: (event) => this.#steer(event),
    },
    svg('rect', { class: 'grass', width, height }), svg('path', { class: 'furrows', d: lines.join('') }),
    ['verge', 'road', 'track'].map((name) => svg('polyline', { class: name, points })),
    this.#towers, this.#action, this.#ghost);
    document.documentElement.style.setProperty('--aspect', String(width / height));
  }

  /** @param {MouseEvent} event */
  #cellAt(event) {
    const { x, y } = pointIn(this.element, event);
    return [x, y].map((along) => Math.round(along / this.map.cell) - 1);
  }

  /** @param {number[]} cell */
  #translation([x, y]) {
    return `translate(${(x + 1) * this.map.cell} ${(y + 1) * this.map.cell})`;
  }

  /** The place in the plan of the tower that stands on a cell. @param {number[]} cell */
  #towerOn([x, y]) {
    return this.#entries.findIndex(({ cell }) => cell[0] === x && cell[1] === y);
  }

  /** @param {number[]} cell */
  #point(cell) {
    const standing = this.#entries[this.#towerOn(cell)];
    const { name, range } = this.map.kinds.find(({ name }) => name === standing?.kind) ?? this.host.kind();
    const state = standing ? 'removes' : this.#open.has(String(cell)) ? 'fits' : 'misfits';
    fill(this.#ghost, svg('g', { class: `ghost ${state}`, transform: this.#translation(cell) },
      svg('circle', { class: 'range', r: range }), towerShape(name), state !== 'fits' && svg('path', { class: 'cross', d: 'M-24-24 24 24M24-24-24 24' })));
  }

  /** @param {number[]} cell */
  #press(cell) {
    fill(this.#ghost);
    if (this.#towerOn(cell) >= 0) this.host.remove(this.#towerOn(cell));
    else if (this.#open.has(String(cell))) this.host.place(cell);
    else this.#point(cell);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const most = [this.map.columns - 1, this.map.rows - 1];
    if (event.key in ARROWS) {
      this.#cursor = this.#cursor.map((along, axis) => Math.max(0, Math.min(along + ARROWS[event.key][axis], most[axis])));
      this.#point(this.#cursor);
    } else if (event.key === 'Enter' || event.key === ' ') this.#press(this.#cursor);
    else return;
    event.preventDefault();
  }

  /** @param {Entry[]} entries @param {number[][]} open */
  showPlan(entries, open) {
    [this.#entries, this.#open] = [entries, new Set(open.map(String))];
    fill(this.#towers, entries.map(({ kind, cell, tick }, place) =>
      svg('g', { transform: this.#translation(cell), class: tick === null && 'unbuilt' }, towerShape(kind), svg('text', { class: 'order' }, String(place + 1)))));
    fill(this.#action);
  }

  /** @param {Frame} frame @param {number} now the tick */
  showFrame([, , , , monsters, shots], now) {
    this.#entries.forEach(({ tick }, place) => this.#towers.children[place].classList.toggle('unbuilt', tick === null || tick > now));
    fill(this.#action,
      monsters.map(([kind, x, y, health]) => svg('g', { class: `monster kind${kind}`, transform: `translate(${x + this.map.cell} ${y + this.map.cell})` },
        svg('path', { class: 'hide', d: MONSTERS[kind] }), svg('path', { class: 'eyes', d: 'M-6 1h0M6 1h0' }),
        svg('path', { class: 'wound', d: 'M-24-34h48' }), svg('path', { class: 'health', d: `M-24-34h${0.48 * health}` }))),
      svg('path', { class: 'shots', d: shots.map(([x, y]) => `M${x} ${y}h0`).join('') }));
  }
}
