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

const sent = new Map();
site.server.on('request', ({ url }) => sent.set(url, gzipSync(readFileSync(path.join(SITE, url.split('/where/')[1] || 'index.html'))).length));
const { page } = await visit(browser, `${site.address}#connect4?first=level:5&second=level:3`);
await page.locator('.game[data-state="over"]').waitFor({ timeout: 60_000 });
console.log(`A first game of Connect Four downloads ${Math.round([...sent.values()].reduce((sum, bytes) => sum + bytes) / 1000)} KB, gzipped.`);

const games = Array.from({ length: 2000 }, (_, round) => `[Event "Cup"]\n[Date "2020.01.02"]\n[Round "${round}"]\n[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 1-0\n`);
await page.getByRole('button', { name: 'Import' }).click();
await page.setInputFiles('input[type=file]', { name: 'games.pgn', mimeType: 'text/plain', buffer: Buffer.from(games.join('\n')) });
await page.getByRole('button', { name: 'Open' }).click();
await page.getByText('2,000 items').waitFor();
const times = [];
for (let round = 0; round < ROUNDS; round++) {
  await page.reload({ waitUntil: 'commit' });
  await page.waitForFunction(() => document.querySelector('.rows li'));
  times.push(await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))))));
}
console.log(`A library of 2,000 games is listed ${Math.round(times.sort((one, other) => one - other)[ROUNDS >> 1])} ms after the page begins to load.`);
await Promise.all([browser.close(), site.close(), server.close()]);
