// The shapes of Blokus, each a list of columns and rows.

/** @typedef {number[][]} Shape */

/** The largest first, as rows with `#` for a square. */
const DRAWINGS = [
  '.#./###/.#.', '.##/##./.#.', '##./.#./.##', '#../##./.##', '###/.#./.#.', '#../#../###', '#.#/###', '##./###',
  '.#../####', '##../.###', '#.../####', '#####', '##./.##', '.#./###', '#../###', '##/##', '####', '#./##', '###', '##', '#',
];

/** The same shape against the bottom left, in a fixed order. @param {Shape} shape */
export function settled(shape) {
  const [left, bottom] = [0, 1].map((axis) => Math.min(...shape.map((cell) => cell[axis])));
  return shape.map(([x, y]) => [x - left, y - bottom]).sort(([x, y], [otherX, otherY]) => x - otherX || y - otherY);
}

export const PIECES = DRAWINGS.map((drawing) =>
  settled(drawing.split('/').flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '#' ? [[x, -y]] : [])))));

/** A quarter turn clockwise. @param {Shape} shape */
export const turned = (shape) => settled(shape.map(([x, y]) => [y, -x]));

/** @param {Shape} shape */
export const mirrored = (shape) => settled(shape.map(([x, y]) => [-x, y]));

/** Equal for shapes that differ only in where they lie. @param {Shape} shape */
export const orientation = (shape) => settled(shape).join(' ');

/** @param {Shape} shape */
export function orientations(shape) {
  const turns = [shape, turned(shape), turned(turned(shape)), turned(turned(turned(shape)))];
  return [...turns, ...turns.map(mirrored)];
}

const BY_ORIENTATION = new Map(PIECES.flatMap((shape, piece) => orientations(shape).map((way) => [orientation(way), piece])));

/** A shape's place among the pieces. @param {Shape} shape */
export const pieceOf = (shape) => BY_ORIENTATION.get(orientation(shape));

/** The square by which a shape is held: the one nearest its middle. @param {Shape} shape */
export function grip(shape) {
  const [x, y] = [0, 1].map((axis) => shape.reduce((sum, cell) => sum + cell[axis], 0) / shape.length);
  const distance = (/** @type {number[]} */ cell) => Math.hypot(cell[0] - x, cell[1] - y);
  return shape.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
}
