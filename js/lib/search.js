// The search and the check of a game in JavaScript, on this thread.

import glue from '../built/script.js';
import { Host } from './host.js';
import { readFile } from './platform.js';

/** @import { Report } from '../types/index.js' */
/** @import { AnyRules } from './host.js' */

/** A search reserves its memory at once, and much of it keeps JavaScript's garbage collector busy. */
const MEMORY = 'memory=24MiB';

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** The engine, while it is idle and sound. An exception passes through it without cleaning up. @type {any} */
let idle;
/** The host of the search under way. @type {Host} */
let host;

/** What the engine calls. @type {Record<string, (position: any, a: number, b: number) => unknown>} */
const CALLS = {
  turn: (position) => host.turn(position),
  rewards: (position) => host.rewards(position),
  count: (position) => host.count(position),
  id: (position, place) => host.id(position, place),
  name: (position, place) => host.name(position, place),
  after: (position, place) => host.after(position, place),
  play: (position, place) => host.play(position, place),
  key: (position) => host.key(position),
  evaluate: (position) => host.evaluate(position),
  estimate: (position, seat) => host.estimate(position, seat),
  weights: (position) => host.weights(position),
  points: (position, seat) => host.points(position, seat),
  view: (position, seat) => host.view(position, seat),
  redeal: (position, seat, seed) => host.redeal(position, seat, seed),
  sees: (position, seat, place) => host.sees(position, seat, place),
  release: (position) => host.release(position),
  tell: (report) => host.tell(report),
  refuse(mistake) {
    throw new Error(mistake);
  },
};

async function newEngine() {
  compiled ??= await WebAssembly.compile(await readFile(new URL('../built/script_bg.wasm', import.meta.url)));
  const engine = /** @type {any} */ (glue(CALLS));
  await engine({ module_or_path: compiled });
  return engine;
}

/** @template T @param {AnyRules} rules @param {any} state @param {(engine: any) => T} work */
async function withEngine(rules, state, work) {
  // It waits even for an idle engine, so that a search never begins inside another's callback.
  await undefined;
  const engine = idle ?? (await newEngine());
  idle = undefined;
  host = new Host(rules, state);
  try {
    const result = work(engine);
    idle = engine;
    return result;
  } catch (error) {
    throw typeof error === 'string' ? new Error(error.replace(new RegExp(`[,:]${MEMORY}`), '')) : error;
  }
}

/** @param {string} player */
function frugal(player) {
  const takesMemory = /^\s*(strong|level|mcts|ismcts|pvs)\s*(:|$)/i.test(player) && !/memory\s*=/i.test(player);
  return takesMemory ? `${player}${player.includes(':') ? ',' : ':'}${MEMORY}` : player;
}

/**
 * @param {AnyRules} rules
 * @param {any} state
 * @param {{player: string, seed: number, strong?: string}} question `strong` is the search that suits the game, if that is known
 * @param {(report: Report<any>) => void} [onProgress]
 * @returns {Promise<{report: Report<any>, strong?: string}>}
 */
export function search(rules, state, { player, seed, strong }, onProgress) {
  return withEngine(rules, state, (engine) => {
    const known = host.asKnown(host.copy(state), seed);
    host.refuseIdlePlay(known);
    /** @param {string} text @returns {Report<any>} */
    function read(text) {
      const report = JSON.parse(text);
      for (const each of [report, ...report.candidates, ...report.reasons]) {
        if ('move' in each) [each.move] = host.line(known, [each.move]);
        each.line = host.line(known, each.line);
      }
      return report;
    }
    if (onProgress) host.tell = (text) => onProgress(read(text));
    const [report, chosen] = engine.think(JSON.stringify({ ...host.rulebook, strong }), host.hold(known), frugal(player), seed);
    return { report: read(report), strong: chosen };
  });
}

/** The rules that a module exports. @param {string} url @returns {Promise<AnyRules>} */
export async function rulesAt(url) {
  const exported = await import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch((error) => {
    // A syntax error does not name its file.
    throw error instanceof SyntaxError ? new SyntaxError(`${url}, or a module that it imports: ${error.message}`) : error;
  });
  return exported.default ?? exported;
}

/** @param {AnyRules | URL} rules @param {any} state @returns {Promise<void>} */
export async function check(rules, state, positions = 5000) {
  if (!Number.isInteger(positions) || positions < 1 || positions > 2 ** 30) throw new RangeError(`positions is a whole number from 1, and cannot be ${positions}`);
  await withEngine(rules instanceof URL ? await rulesAt(rules.href) : rules, state, (engine) => engine.check(JSON.stringify(host.rulebook), host.hold(host.copy(state)), positions));
}
