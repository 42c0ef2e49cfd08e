/** A seat, from 0. */
export type Seat = number;

/** A game of your own, as functions of a state. The state is plain data: objects, arrays, strings and numbers. */
export interface Rules<State, Move> {
  /** Who moves now. */
  turn(state: State): Seat | 'chance';
  /** The legal moves, or what chance may do: at least one, always in the same order. A pass is a move. */
  moves(state: State): Iterable<Move>;
  /** Returns the next state, or changes this one and returns nothing. It is never random. */
  play(state: State, move: Move): State | void;
  /** Nothing while the game goes on; then the winner, 'draw', or with `seats` each seat's reward from 0 to 1. */
  outcome(state: State): Seat | 'draw' | number[] | null | undefined;

  /** The number of players, from 1 to 8. A game with chance, hidden information, or other than two players must have it. */
  seats?: number | ((state: State) => number);
  /** What reasons call the seats. */
  sides?: string[];
  /** A move as text for reasons, if it is not a string, a number, or a list of those. */
  writeMove?(state: State, move: Move): string;
  /** Without `seats`: how good it is for the side to move. 100 is a small edge, and 1,000 nearly a win. */
  evaluate?(state: State): number;
  /** With `seats`: the reward that a seat can expect. */
  estimate?(state: State, seat: Seat): number;
  /** A seat's points, as the game's players count them. */
  points?(state: State, seat: Seat): number;
  fewerPointsWin?: boolean;
  /** How likely one of chance's moves is, beside its others. */
  weight?(state: State, move: Move): number;
  /** A number that partners share. */
  team?(state: State, seat: Seat): number;
  /** What a seat sees of the state. A game that hides something has this and the next two. */
  view?(state: State, seat: Seat): State | void;
  /** Fills a seat's view in at random. `random` gives numbers as `Math.random` does. */
  redeal?(view: State, seat: Seat, random: () => number): State | void;
  /** Whether a seat sees which move is played. */
  sees?(state: State, seat: Seat, move: Move): boolean;
  /** A text that is equal for equal states alone. The default is the state's JSON. */
  key?(state: State): string;
  /** A copy, if `play` changes a state that is not plain data. */
  copy?(state: State): State;
}

/** A position of one of the games that Plyworks ships. */
export interface Line {
  /** A position in the game's notation, such as a FEN. The default is the opening one. */
  start?: string;
  /** The moves from there, with those of chance. */
  moves?: string[];
}

export interface Strength {
  /** From 1, a beginner, to 10. Without a level or a player, it plays at full strength. */
  level?: number;
  /** A player's spec, such as 'mcts:c=1'. */
  player?: string;
  /** The milliseconds for the search. With no limit, it has a second. */
  time?: number;
  /** The positions to visit; for Monte Carlo search, the simulations. */
  nodes?: number;
  depth?: number;
  /** The seed of its random choices. By default, each search has a new one. */
  seed?: number | string;
}

export interface Options<Move> extends Strength {
  /** Aborting it ends the search, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Is told of the best move so far. */
  onProgress?(report: Report<Move>): void;
}

export interface Proof {
  outcome: 'win' | 'loss' | 'draw';
  plies: number;
}

export interface Reason<Move> {
  /** Such as 'win', 'threat' or 'fork'. */
  kind: string;
  text: string;
  /** The names of the places to mark. */
  squares: string[];
  /** The moves that show it. */
  line: Move[];
}

export interface Candidate<Move> {
  move: Move;
  score: number;
  bound: 'exact' | 'lower' | 'upper';
  proven: Proof | null;
  visits: number | null;
  line: Move[];
}

/** A move with its reasons. Scores are for the seat that moves. */
export interface Report<Move> {
  move: Move;
  score: number;
  /** The reward that it expects, from 0 to 1. */
  chances: number;
  proven: Proof | null;
  /** The most important first. */
  reasons: Reason<Move>[];
  line: Move[];
  candidates: Candidate<Move>[];
  source: string;
  note: string | null;
  terms: { name: string; value: number }[];
  depth: number;
  nodes: number;
  seconds: number;
}

export interface Shown {
  position: string;
  turn: Seat | 'chance' | 'over';
  moves: string[];
  /** If chance is to move: the probability of each of its moves. */
  odds: number[];
  rewards: number[] | null;
  points: number[] | null;
  diagram: string;
  svg: string | null;
}

/** Starts a Web Worker, or in Node a `Worker` of `node:worker_threads`. */
export type WorkerFactory = () => object;

/** The names of the games that Plyworks ships. */
export const games: readonly string[];

/** A game's opponent. It answers one call at a time, in their order. */
export class Engine<State = Line, Move = string> {
  /**
   * @param game One of: the spec of a game that Plyworks ships, such as 'chess'; the URL of a module that exports
   * rules; a function that starts a worker which calls `serve`; or the rules themselves, which search on this thread.
   */
  constructor(game: string | URL | WorkerFactory | Rules<State, Move>);
  /** Chooses a move for the seat whose turn it is. It uses only what that seat sees. */
  think(position: State, options?: Options<Move>): Promise<Report<Move>>;
  /** In a game that Plyworks ships: the position, as a seat sees it or as the referee does. */
  show(position?: Line, options?: { seat?: Seat }): Promise<Shown>;
  /** Ends its worker, and rejects the calls that wait. An idle engine does not keep Node running. */
  close(): void;
}

/** Plays at random from a state, on this thread, until it has seen 5,000 or so many positions. It rejects with the first mistake in the rules. */
export function check<State, Move>(rules: URL | Rules<State, Move>, state: State, positions?: number): Promise<void>;

/** In a worker of your own: answers an `Engine` for these rules. */
export function serve<State, Move>(rules: Rules<State, Move>): void;
