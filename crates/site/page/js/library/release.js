// Moves version 1's kept games, one of each kind in local storage, into the database. They stay where they were too.

import { Refusal } from '../engine/messages.js';
import { sumUp } from '../game/game.js';
import { closeLineup, fromLine, rewardsOf } from '../game/links.js';
import { Tree } from '../game/tree.js';
import { prefer, preference } from '../preferences.js';
import { TOWERS, checkedPlan } from '../standard/index.js';
import { add, keep } from './store.js';

/** @param {any} session */
async function fromSession({ line, ply, seats, names, ending, clock, chances, flipped, seed }) {
  const kept = await fromLine(line, { names, ply, ending: ending && { rewards: rewardsOf(ending.result), reason: ending.reason } });
  Object.assign(kept.body, { seats, flipped, seed, origin: names.some(Boolean) ? 'link' : 'played', clock: clock && { base: clock.base, increment: clock.increment } });
  const tree = new Tree(kept.body.nodes);
  const nodes = [tree.root, ...tree.mainLine];
  nodes.forEach((node, ply) => (node.chances = chances[ply] ?? undefined));
  clock?.left.forEach((/** @type {number} */ left, /** @type {number} */ seat) => Object.assign(nodes.findLast((node) => node.seat === seat) ?? {}, { clock: left }));
  closeLineup(kept.body);
  return sumUp(kept);
}

/** @param {string[]} kinds */
export async function adoptRelease(kinds) {
  for (const kind of kinds) {
    const old = preference(kind);
    const isGame = Array.isArray(old?.line?.moves);
    if (!(isGame || (kind === TOWERS && old)) || preference(`adopted.${kind}`) === JSON.stringify(old)) continue;
    const kept = await (isGame ? fromSession(old) : checkedPlan(String(old))).catch((error) => {
      // Version 1 could not have opened it either.
      if (!(error instanceof Refusal || error instanceof TypeError)) throw error;
    });
    if (!kept) continue;
    await add([kept]).then(() => prefer(`adopted.${kind}`, JSON.stringify(old)), () => keep(kept));
    prefer(`last.${kind}`, kept.id);
  }
}
