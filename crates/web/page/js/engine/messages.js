// The engine's answers. `crates/web/src/request.rs` has the requests.
// A side is 0 or 1, and a square is its place in the grid, row by row from the bottom left.

/** @typedef {{ask: string} & Record<string, any>} Request */
/** @typedef {{signal?: AbortSignal, progress?: (progress: any) => void}} Watch */
/** @typedef {'first' | 'second' | 'draw'} Outcome */

/** @typedef {{key: string, default: string, about: string}} Setting */
/** @typedef {{name: string, about: string, settings: Setting[]}} PlayerInfo */
/** @typedef {PlayerInfo & {sides: string[], players: PlayerInfo[]}} GameInfo */
/** @typedef {{games: GameInfo[], seconds: number, explorer: boolean, towers: TowerMap | null}} Hello */

/** @typedef {{game: string, start: string | null, moves: string[]}} Line */
/** @typedef {{move: string, shown: string, squares: number[]}} Move */
/** @typedef {{width: number, height: number, cells: string}} Grid */

/**
 * A whole line, and the position at one ply of it.
 * @typedef {object} View
 * @property {string} name
 * @property {Record<string, string>} options
 * @property {(Move & {side: number})[]} history
 * @property {Outcome | null} result how the line ends by the rules
 * @property {number} ply
 * @property {string} position
 * @property {number} turn
 * @property {Outcome | null} outcome
 * @property {Outcome} outcomeOnTime if the side to move runs out of time
 * @property {number[] | null} points
 * @property {Grid | null} grid
 * @property {string} diagram
 * @property {Move[]} moves
 * @property {{name: string, value: number}[]} terms
 */

/** Scores and chances are for the side that moves.
 * @typedef {Move & {worth: string, chances: number, exact: boolean, visits: number | null, line: string[]}} Candidate */
/** @typedef {Move & {source: string, note: string | null, depth: number, nodes: number, seconds: number, candidates: Candidate[]}} Thought */

/** Chances are the first side's, before the move and after.
 * @typedef {{verdict: string, loss: number, chances: number[], best: string[], reply: string[]}} Judged */
/** @typedef {{moves: Judged[], accuracy: (number | null)[]}} Review */
/** @typedef {{games: number, moves: {move: string, shown: string, games: number, results: number[]}[]}} Past */

/** @typedef {{name: string, cost: number, damage: number, range: number, reload: number}} TowerKind */
/** @typedef {{columns: number, rows: number, cell: number, road: number[][], kinds: TowerKind[], ticksPerFrame: number}} TowerMap */
/** @typedef {{kind: string, cell: number[], tick: number | null, kills: number, fate: string}} Entry */
/** The wave, kills, money and lives; each monster's kind, x, y and percentage of health; each shot's x and y.
 * @typedef {[number, number, number, number, number[][], number[][]]} Frame */
/** @typedef {{score: number, wave: number, kills: number, entries: Entry[], open: number[][], file: string, frames: Frame[]}} Battle */
/** The history has some generations' numbers, best scores and mean scores.
 * @typedef {{plan: string, score: number, generations: number, evaluations: number, history: number[][]}} Evolved */

/**
 * Takes in one of the answers to a request, and gives the result if it is the last.
 * @param {string} text
 * @param {Watch} watch
 * @returns {{done: any} | undefined}
 */
export function receive(text, { signal, progress }) {
  signal?.throwIfAborted();
  const answer = JSON.parse(text);
  if ('error' in answer) throw new Error(answer.error);
  if ('done' in answer) return answer;
  progress?.(answer.progress);
  return undefined;
}
