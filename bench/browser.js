// WebAssembly beside the native engine, each asked by the page in Chromium; and the site's size.

import { readFileSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { SITE, ask, hostSite, launch, serve, visit } from '../tests/browser/harness.js';

const ROUNDS = 5;
const SEARCHES = [['connect4', 'pvs'], ['chess', 'pvs'], ['blokus', 'pvs'], ['bacteria', 'pvs'], ['inverse', 'pvs'], ['connect4', 'mcts']];

const [browser, site, server] = await Promise.all([launch(), hostSite(), serve()]);
const [inWorkers, native] = [(await visit(browser, site.address)).page, (await visit(browser, server.address)).page];

let players = 0;

/**
 * The median nodes a second of some trials, which take turns.
 * @param {string} game
 * @param {[import('playwright-core').Page, string][]} trials
 */
async function rates(game, trials) {
  const results = trials.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, [page, player]] of trials.entries()) {
      // Another name makes a new player, with an empty table.
      const { nodes, seconds } = await ask(page, { ask: 'think', line: { game }, player: `${player},time=700ms,memory=16MiB,name=${players++}` });
      results[place].push(nodes / seconds);
    }
  }
  return results.map((each) => each.sort((one, other) => one - other)[ROUNDS >> 1]);
}

const millions = (/** @type {number} */ rate) => `${(rate / 1e6).toFixed(2)} million`;
console.log('| search | native | WebAssembly | share |\n|---|---|---|---|');
for (const [game, player] of SEARCHES) {
  const [fast, slow] = await rates(game, [native, inWorkers].map((page) => [page, `${player}:threads=1`]));
  console.log(`| ${game}, \`${player}\` | ${millions(fast)} | ${millions(slow)} | ${(slow / fast).toFixed(2)} |`);
}
const [one, two] = await rates('connect4', [1, 2].map((threads) => [inWorkers, `mcts:threads=${threads}`]));
const files = readdirSync(SITE, { recursive: true }).map((name) => path.join(SITE, name)).filter((file) => statSync(file).isFile());
const kilobytes = (/** @type {boolean} */ ofNetworks) =>
  Math.round(files.filter((file) => file.endsWith('.net') === ofNetworks).reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000);
console.log(`\nTwo workers make ${(two / one).toFixed(2)}× the simulations of one. The site takes ${kilobytes(false)} KB gzipped, and its networks ${kilobytes(true)}.`);
await Promise.all([browser.close(), site.close(), server.close()]);
