// What `ctx.gameover` means for each player. boardgame.io leaves its form to the game.

import { isObject } from '../plain.js';

const IDS = [...'01234567'];

/** @param {any} gameover @param {number} players @returns {number[]} */
export function rewardsOf(gameover, players) {
  const ids = IDS.slice(0, players);
  // Every rollout ends here, and mostly so.
  if (ids.includes(gameover?.winner) && !gameover.draw) return ids.map((id) => Number(id === gameover.winner));
  const among = (/** @type {any} */ named) => [named].flat().map(String);
  const isNamed = (/** @type {any} */ named) => among(named).length > 0 && among(named).every((id) => ids.includes(id));
  const { winner, winners, loser, losers, draw, tie, scores, score, win, won, victory } = isObject(gameover) ? gameover : /** @type {Record<string, any>} */ ({});
  const best = [winner, winners, gameover].find(isNamed);
  const worst = [loser, losers].find(isNamed);
  const points = [scores, score].find((points) => ids.every((id) => typeof points?.[id] === 'number'));
  const together = [win, won, victory].find((flag) => typeof flag === 'boolean');
  const shared = (/** @type {(id: string) => boolean} */ wins) => ids.map((id) => (ids.every(wins) && players > 1 ? 0.5 : Number(wins(id))));
  if (draw || tie) return ids.map(() => 0.5);
  if (best !== undefined) return shared((id) => among(best).includes(id));
  if (worst !== undefined) return shared((id) => !among(worst).includes(id));
  if (points && players > 1) return shared((id) => ids.every((other) => points[id] >= points[other]));
  if (together !== undefined) return ids.map(() => Number(together));
  if (winner === null || [winner, gameover].some((word) => /^(draw|tie)$/i.test(word)) || [winner, winners].some((named) => named?.length === 0)) return ids.map(() => 0.5);
  throw new Error(`the bot cannot tell who has won from ctx.gameover = ${JSON.stringify(gameover)}; give it the option \`rewards\``);
}
