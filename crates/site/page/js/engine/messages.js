// The engine's answers. `crates/web/src/request.rs` has the requests.
// A seat is a number from 0. Rewards run from 0 to 1, with one for each seat.

/** @import { Drawing } from '../dom.js' */

/** @typedef {{ask: string} & Record<string, any>} Request */
/** @typedef {{signal?: AbortSignal, progress?: (progress: any) => void}} Watch */

/** @typedef {{key: string, default: string, about: string}} Setting */
/** @typedef {{name: string, about: string, settings: Setting[]}} PlayerInfo */
/** @typedef {PlayerInfo & {players: PlayerInfo[]}} GameInfo */
/** @typedef {{kinds: string[], standard: string[], explorer: boolean}} Hello */

/** @typedef {{game: string, start: string | null, moves: string[]}} Line */
/** The picks are the names of the places that a person picks for it. @typedef {{move: string, shown: string, picks: string[]}} Move */
/** The cells run row by row from the bottom left, as a board's places do. @typedef {{width: number, height: number, cells: string}} Grid */

/** @typedef {{name: string, at: number[], outline: string, stack: Drawing | null, words: string}} Place */
/** The spares are a stone and a block of each seat.
 * @typedef {{frame: number[], colours: string[], back: Drawing[], places: Place[], front: Drawing[], spares: Drawing[][]}} Picture */

/** The board after some parts of a move, the parts that may follow, and the move once it is whole.
 * @typedef {{picture: Picture, moves: Move[], whole: string | null}} Midway */

/** What the rules say of a move. Chance's seat is null, and `seenBy` is left out if all see it.
 * @typedef {{shown: string, seat: number | null, seenBy?: number[], rewards?: number[]}} Told */

/**
 * The position after a line, as one seat sees it or as the referee does.
 * @typedef {object} View
 * @property {string} name
 * @property {Record<string, string>} options
 * @property {string[]} sides
 * @property {boolean} isHidden whether the game hides anything from a seat
 * @property {boolean} isTwoSided
 * @property {boolean} isZeroSum
 * @property {number} inaccuracy the least loss that a review calls an error
 * @property {number[] | null} stakes the points of a reward of 0 and of 1, if a reward stands for points
 * @property {{move: string, picks: string[], told: Told} | null} last
 * @property {Midway | null} midway if a person makes this move in parts
 * @property {string} position
 * @property {number | null} turn null for chance
 * @property {number[] | null} rewards if the rules have ended the game
 * @property {string | null} reason why they have
 * @property {number[] | null} rewardsOnTime if the seat to move runs out of time
 * @property {number[][]} rewardsWithout if each seat resigns
 * @property {number[] | null} points
 * @property {Picture | null} picture
 * @property {Grid | null} grid
 * @property {string} diagram
 * @property {Move[]} moves
 * @property {{name: string, value: number}[]} terms
 */

/** Scores and chances are for the seat that moves. Some players' scores stand for no chances.
 * @typedef {Move & {worth: string, chances: number | null, exact: boolean, visits: number | null, line: string[]}} Candidate */
/** @typedef {Move & {source: string, note: string | null, depth: number, nodes: number, seconds: number, candidates: Candidate[], reasons?: Reason[], hints?: Reason[]}} Thought */

/** The names of the places to mark, and of those of a move to draw. @typedef {{squares: string[], arrow: string[]}} Marks */
/** A reason, or a step of a hint. @typedef {Marks & {kind: string, text: string, namesBetterMove: boolean}} Reason */

/** Chances are the first seat's, before the move and after. The glyphs, comments and line are what a file says of an error.
 * @typedef {{ply: number, move?: string, shown?: string, verdict: string, loss: number, chances: number[], best: string[], reply: string[], reasons?: Reason[], glyphs: number[], comments: string[], line: string[]}} Judged */
/** @typedef {{moves: Judged[], luck: {ply: number, gains: number[]}[], accuracy: (number | null)[]}} Review */
/** @typedef {{extension: string, text: string}} GameFile */
/** @typedef {{digest: string, kind: string, names: string[], tags: string[][], rewards: number[] | null, plies: number, file: GameFile}} Imported */
/** @typedef {{games: number, moves: {move: string, shown: string, games: number, results: number[]}[]}} Past */

/** @typedef {{name: string, cost: number, damage: number, range: number, reload: number}} TowerKind */
/** @typedef {{columns: number, rows: number, cell: number, road: number[][], kinds: TowerKind[], ticksPerFrame: number}} TowerMap */
/** @typedef {{kind: string, cell: number[], tick: number | null, kills: number, fate: string}} Entry */
/** The wave, kills, money and lives; each monster's kind, x, y and percentage of health; each shot's x and y.
 * @typedef {[number, number, number, number, number[][], number[][]]} Frame */
/** @typedef {{score: number, wave: number, kills: number, entries: Entry[], open: number[][], file: string, frames: Frame[]}} Battle */
/** The history has some generations' numbers, best scores and mean scores.
 * @typedef {{plan: string, score: number, generations: number, evaluations: number, history: number[][]}} Evolved */

/** The engine has understood a request and refuses it, so trying again would not help. */
export class Refusal extends Error {}

/**
 * Takes in one of the answers to a request, and gives the result if it is the last.
 * @param {string} text
 * @param {Watch} watch
 * @returns {{done: any} | undefined}
 */
export function receive(text, { signal, progress }) {
  signal?.throwIfAborted();
  const answer = JSON.parse(text);
  if ('error' in answer) throw new Refusal(answer.error);
  if ('done' in answer) return answer;
  progress?.(answer.progress);
  return undefined;
}
