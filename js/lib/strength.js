// A caller's options as a player's spec and a seed.

import { hashed } from './plain.js';

/** @import { Strength } from '../types/index.js' */

const KNOWN = ['level', 'player', 'time', 'nodes', 'depth', 'seed'];

/** @param {Strength} strength @returns {{player: string, seed: number}} */
export function playerOf(strength) {
  const { level, player, time, nodes, depth, seed = Math.random() } = strength;
  const unknown = Object.keys(strength).find((key) => !KNOWN.includes(key));
  if (unknown) throw new TypeError(`there is no option "${unknown}"; choose from ${KNOWN.join(', ')}`);
  if (level !== undefined && player !== undefined) throw new TypeError('give a level or a player, not both');
  if (time !== undefined && !(time >= 1 && time < Infinity)) throw new RangeError(`time is in milliseconds, from 1, and cannot be ${time}`);
  const limits = Object.entries({ time: time && `${Number(time).toFixed(3)}ms`, nodes, depth }).filter(([, value]) => value !== undefined);
  const spec = player ?? (level === undefined ? 'strong' : `level:${level}`);
  return { player: limits.reduce((spec, [key, value]) => `${spec}${spec.includes(':') ? ',' : ':'}${key}=${value}`, spec), seed: hashed(String(seed)) };
}
