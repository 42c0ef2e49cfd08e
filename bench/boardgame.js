// Our bot beside boardgame.io's MCTSBot, on a Connect Four that is written for boardgame.io. It needs `cargo xtask npm`.

import { MCTSBot } from 'boardgame.io/dist/cjs/ai.js';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/dist/cjs/internal.js';
import { PlyworksBot } from '../js/lib/boardgame/index.js';
import { ConnectFour, Tricks } from '../tests/js/games.js';

// Otherwise boardgame.io checks every state, and is slower.
process.env.NODE_ENV = 'production';
// It complains of each invalid move that a game lists.
console.error = () => {};

const ROUNDS = 7;
const GAMES = Number(process.argv[2] ?? 60);
const ITERATIONS = 200;

/** @param {number[]} values */
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** A move, with the milliseconds that it took in all. @param {any} bot @param {any} state */
async function timed(bot, state) {
  const start = performance.now();
  const answer = await bot.play(state, Object.keys(state.ctx.activePlayers ?? {})[0] ?? state.ctx.currentPlayer);
  return { ...answer, time: performance.now() - start };
}

/** @param {any} game @param {number} iterations @param {number} seed */
const theirs = (game, iterations, seed) => new MCTSBot({ game, enumerate: game.ai.enumerate, iterations, seed });

console.log("| game | our simulations a second | `MCTSBot`'s | ours is |\n|---|---|---|---|");
for (const [name, game] of Object.entries({ ConnectFour, Tricks })) {
  const [state, bot, rates] = [InitializeGame({ game }), new PlyworksBot({ game, time: 500 }), [[], []]];
  for (let round = 0; round < ROUNDS; round++) {
    const ours = await timed(bot, state);
    rates[0].push((1000 * ours.metadata.nodes) / ours.time);
    rates[1].push((1000 * 500) / (await timed(theirs(game, 500, round), state)).time);
  }
  const [ours, other] = rates.map(median);
  console.log(`| ${name} | ${ours.toFixed(0)} | ${other.toFixed(0)} | ${(ours / other).toFixed(1)}× |`);
}

// MCTSBot has no limit on time, so each of our moves gets what its last one took.
const [game, reducer] = [ConnectFour, CreateGameReducer({ game: ConnectFour })];
const [results, times, counts] = [[0, 0, 0], [0, 0], [0, 0]];
const opening = (await timed(theirs(game, ITERATIONS, 0), InitializeGame({ game }))).time;
for (let number = 0; number < GAMES; number++) {
  const [seat, rival] = [String(number % 2), theirs(game, ITERATIONS, number)];
  let [state, time] = [InitializeGame({ game }), opening];
  while (!state.ctx.gameover) {
    const player = Number(state.ctx.currentPlayer !== seat);
    // A new bot has to measure the game, and the limit is only for its search.
    const move = await timed(player ? rival : new PlyworksBot({ game, time: Math.max(time - 15, 1) }), state);
    if (player) time = move.time;
    [times[player], counts[player], state] = [times[player] + move.time, counts[player] + 1, reducer(state, move.action)];
  }
  results[state.ctx.gameover.draw ? 1 : state.ctx.gameover.winner === seat ? 0 : 2]++;
}
const score = (results[0] + results[1] / 2) / GAMES;
const error = 1.96 * Math.sqrt(((results[0] + results[1] / 4) / GAMES - score ** 2) / GAMES);
const means = times.map((time, player) => (time / counts[player]).toFixed(0));
console.log(`\nWins, draws and losses: ${results.join(', ')}; ${(100 * score).toFixed(1)}% ± ${(100 * error).toFixed(1)}, at ${means.join(' and ')} ms a move.`);
