// Rewards in the words of a game's players: as points if they stand for points, and else as shares.

/** @import { View } from './engine/messages.js' */

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** In 100 to 1,000 steps. @param {number} points @param {number[]} stakes */
const fixed = (points, [worst, best]) => points.toFixed([10, 100].filter((limit) => Math.abs(best - worst) < limit).length);

/** What a seat's prospects are counted in. @param {View} view */
export const measure = ({ stakes, isZeroSum }) => (stakes ? 'expected points' : isZeroSum ? 'winning chances' : 'expected reward');

/** A reward as a bare figure. @param {View} view @param {number} reward */
export function figure({ stakes }, reward) {
  if (!stakes) return percent(reward);
  const points = stakes[0] + reward * (stakes[1] - stakes[0]);
  return `${Math.min(...stakes) < 0 && points >= 0 ? '+' : ''}${fixed(points, stakes)}`;
}

/** A difference between two rewards. @param {View} view @param {number} share */
export const difference = ({ stakes }, share) => (stakes ? fixed(share * Math.abs(stakes[1] - stakes[0]), stakes) : percent(share));

/** The same with its unit. @param {View} view @param {number} share */
export const amount = (view, share) => `${difference(view, share)} ${view.stakes ? 'points' : view.isZeroSum ? 'of the chances' : 'of the reward'}`;

/** A candidate's points, or else its score or proof. @param {View} view @param {import('./engine/messages.js').Candidate} candidate */
export function worthOf(view, { worth, chances, exact }) {
  if (!view.stakes || chances === null || worth.includes(' in ')) return worth;
  return `${exact ? '' : view.stakes[0] < view.stakes[1] ? '≤ ' : '≥ '}${figure(view, chances)}`;
}
