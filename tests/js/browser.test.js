// The npm package in a browser, from a plain host and without a bundler.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { hostSite, launch } from '../browser/harness.js';

test('our games and a module of rules are searched in a worker, and cancelled', async () => {
  const [browser, host] = await Promise.all([launch(), hostSite(fileURLToPath(new URL('../..', import.meta.url)))]);
  try {
    const page = await browser.newPage();
    await page.goto(`${host.address}tests/js/blank.html`);
    const answers = await page.evaluate(async () => {
      const { Engine } = await import(new URL('../../js/lib/index.js', location.href));
      const [four, nim] = [new Engine('connect4'), new Engine(new URL('nim.js', location.href))];
      const cancelled = await nim.think({ stones: 999, side: 0 }, { time: 60_000, signal: AbortSignal.timeout(200) }).catch((error) => error.name);
      return [cancelled, (await nim.think({ stones: 7, side: 0 })).move, (await four.think({ moves: [1, 7, 1, 7, 1] }, { level: 8 })).move];
    });
    assert.deepEqual(answers, ['TimeoutError', { take: 3 }, '1']);
  } finally {
    await Promise.all([browser.close(), host.close()]);
  }
});
