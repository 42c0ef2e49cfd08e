import type { Ctx, Game, PlayerID, State } from 'boardgame.io';
import type { Bot } from 'boardgame.io/ai';
import type { Report, Strength, WorkerFactory } from './index.js';

/** A move or an event, as `ai.enumerate` lists it. */
export interface Action {
  move?: string;
  event?: string;
  args?: any;
}

/** What a game may tell the bot besides its rules. */
export interface Advice<G = any> {
  /** Each player's reward from 0 to 1, if `ctx.gameover` has no `winner`, `winners`, `loser`, `draw` or `scores`. */
  rewards?(gameover: any, G: G, ctx: Ctx): number[];
  /** The reward that a player can expect, for a game that random moves take too long to end. */
  estimate?(G: G, ctx: Ctx, playerID: PlayerID): number;
  /** A whole `G` that fits a player's view, at random, in place of the bot's own guess. */
  redeal?(view: G, ctx: Ctx, playerID: PlayerID, random: () => number): G;
  /** What the game's `setup` needs. */
  setupData?: unknown;
}

export interface BotOptions<G = any> extends Strength, Advice<G> {
  /** Starts a worker that calls `serveBot`. Without one, the bot searches on the calling thread. */
  worker?: WorkerFactory;
}

/** A bot for an unchanged game that has `ai.enumerate`. It looks only at its player's view. */
export class PlyworksBot<G = any> extends Bot {
  constructor(options: BotOptions<G> & { game: Game<G, any, any>; enumerate?: (G: G, ctx: Ctx, playerID: PlayerID) => any[] });
  /** The class with some options set, for `Local({ bots })`. */
  static with<G = any>(options: BotOptions<G>): typeof PlyworksBot<G>;
  /** Its `metadata` has the reasons. Only a search in a worker can be aborted once it has begun. */
  play(state: State<G>, playerID: PlayerID, options?: { signal?: AbortSignal }): Promise<{ action: any; metadata: Report<Action> }>;
  /** Ends its worker. */
  close(): void;
}

/** In a worker of your own: searches for a `PlyworksBot` that has the option `worker`. */
export function serveBot<G = any>(game: Game<G, any, any>, advice?: Advice<G>): void;
