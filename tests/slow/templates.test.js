// Each template's README, followed outside the checkout, and its site in a browser.

import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { hostSite, plyworks, visit } from '../browser/harness.js';
import { browser, folder, kept } from '../browser/steps.js';

// They share what they build.
const env = { CARGO_TARGET_DIR: path.join(folder, 'target'), ...process.env };

// A user's game may have the name of one of ours.
for (const [template, name] of [['board', 'chess'], ['dice', 'race'], ['cards', 'tricks']]) {
  test(template, async () => {
    const cwd = path.join(folder, name);
    plyworks(['new', cwd, '--template', template]);
    const commands = readFileSync(path.join(cwd, 'README.md'), 'utf8').match(/(?<=^ +)cargo .*/gm).filter((command) => !command.endsWith('serve'));
    const run = (command) => execSync(command.replace('2min', '10s').replace('--games 100', '--games 4'), { cwd, env, input: 'quit\n', stdio: 'pipe' });
    commands.forEach(run);
    const site = path.join(cwd, 'site');
    writeFileSync(path.join(site, 'CNAME'), 'mine');
    run(commands.at(-1));
    assert.ok(['CNAME', `networks/${name}.net`].every((file) => existsSync(path.join(site, file))));

    if (template === 'dice') {
      const rules = path.join(cwd, 'src/main.rs');
      writeFileSync(rules, readFileSync(rules, 'utf8').replace('(1..=6)', '(1..=4)'));
      assert.throws(() => run(commands.at(-1)), /other rules.*give --net/);
    }

    const host = await hostSite(site);
    try {
      const { page, faults } = await visit(browser, host.address);
      assert.deepEqual((await page.locator('nav a').allTextContents()).map((title) => title.toLowerCase()), [name]);
      await page.locator('.game[data-state="person"]').waitFor();
      const before = (await kept(page)).line.moves.length;
      const move = await page.evaluate(async (line) => (await (await import(new URL('js/engine/index.js', location.href))).ask({ ask: 'view', line })).moves[0].move, (await kept(page)).line);
      await page.getByLabel('Type a move').fill(move);
      await page.getByLabel('Type a move').press('Enter');
      await page.waitForFunction((before) => Number(document.querySelector('.game').dataset.ply) >= before + 2, before);
      if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${template}.png`) });
      assert.deepEqual(faults, []);
    } finally {
      host.close();
    }
  });
}
