// The games that Plyworks ships, on this thread. Their engine is the page's.

import glue from '../built/games.js';
import { readFile } from './platform.js';

/** @import { Line } from '../types/index.js' */

/** @param {string} game its spec @param {string} name */
export async function openStandard(game, name) {
  /** @type {(text: string) => void} */
  let tell = () => {};
  const engine = /** @type {any} */ (glue((/** @type {string} */ text) => tell(text)));
  const [code, network] = await Promise.all([readFile(new URL('../built/games_bg.wasm', import.meta.url)), readFile(new URL(`../built/${name}.net`, import.meta.url))]);
  await engine({ module_or_path: code });
  engine.supplyNetwork(name, network);

  /** @param {{ask: string, position: Line} & Record<string, unknown>} request @param {(report: unknown) => void} onProgress */
  return ({ position, ...request }, onProgress) => {
    const { start, moves = [], ...others } = position;
    if (typeof position !== 'object' || !Array.isArray(moves) || Object.keys(others).length > 0) throw new TypeError("a position is { start, moves }, such as { moves: ['e4', 'e5'] }");
    tell = (text) => onProgress(JSON.parse(JSON.parse(text).progress));
    const { done, error } = JSON.parse(engine.answer(JSON.stringify({ ...request, line: { game, start, moves: moves.map(String) } })));
    if (error) throw new Error(error);
    return typeof done === 'string' ? JSON.parse(done) : done;
  };
}
