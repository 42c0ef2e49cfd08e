// What the tests do to a page, and how they are run on both kinds of site.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { FIREFOX, hostSite, launch, serve, visit } from './harness.js';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const MARKUP = '<img src=x onerror=document.title=1>';
export const folder = mkdtempSync(path.join(tmpdir(), 'plyworks-'));
export const browser = await launch();
after(() => (rmSync(folder, { recursive: true }), browser.close()));

export const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();
export const atPly = (page, ply) => page.locator(`.game[data-ply="${ply}"]`).waitFor();
export const status = (page) => page.locator('.status').textContent();
export const says = (page, hasText) => page.locator('.controls', { hasText }).waitFor();
export const square = (page, name) => page.locator(`.hits > [data-square="${name}"]`);
export const closed = (page) => page.locator('dialog').waitFor({ state: 'detached' });
export const names = (page) => page.locator('.nameplate .name').allTextContents();
export const listed = async (page) => (await page.locator('.moves .list').innerText()).replace(/\s+/g, '');

/** The tab's game as it is kept, with the line that it shows. */
export const kept = (page) => page.evaluate(async () => {
  const [{ load }, { lineOf }, { Tree }] = await Promise.all(['library/store', 'game/game', 'game/tree'].map((name) => import(new URL(`js/${name}.js`, location.href))));
  const { body } = await load(history.state.kept);
  const tree = new Tree(body.nodes);
  return { ...body, line: lineOf(body, tree.path(tree.node(body.at))) };
});

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export const click = async (page, locator) => page.mouse.click(...(await centre(locator)));
// Firefox's driver has no touch screen.
export const tap = async (page, locator) => (FIREFOX ? page.mouse.click(...(await centre(locator))) : page.touchscreen.tap(...(await centre(locator))));

/** Types moves, each once the last is made. */
export async function type(page, moves) {
  for (const move of moves.split(' ')) {
    await page.getByLabel('Type a move').fill(move);
    await page.getByLabel('Type a move').press('Enter');
    await page.waitForFunction(() => document.querySelector('.moves input').value === '');
  }
}

export async function paste(page, text) {
  await press(page, 'Import');
  await page.fill('textarea', text);
  await press(page, 'Open');
  await closed(page);
}

export async function newGame(page, clock = '') {
  await press(page, 'New game');
  await page.getByLabel('Clock').selectOption(clock);
  await press(page, 'Start');
  await closed(page);
}

/** The link and the text that Share gives. */
export async function shared(page) {
  await press(page, 'Share');
  const given = { link: await page.getByLabel('Link').inputValue(), text: await page.getByLabel('The game as text').inputValue() };
  await press(page, 'Close');
  return given;
}

export async function downloaded(page, button) {
  if (FIREFOX) {
    // Its driver reports no downloads, so the file is read as the page hands it over.
    await page.evaluate(() => {
      const create = URL.createObjectURL;
      globalThis.nextFile = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob.text()), (URL.createObjectURL = create)(blob))));
    });
    await press(page, button);
    return page.evaluate(() => globalThis.nextFile);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

/** The text of each row of My games. */
export async function library(page) {
  await page.getByRole('link', { name: 'My games' }).click();
  await page.locator('.library').waitFor();
  return page.locator('.rows li').allTextContents();
}

/** Gives `tests` a `check` for each host. That runs a test on a fresh page, which may show no error unless it `fails`. */
export function onHosts(tests, hosts = { static: hostSite, served: serve }) {
  for (const [mode, start] of Object.entries(hosts)) {
    describe(mode, () => {
      let host;
      before(async () => (host = await start()));
      after(() => host.close());
      tests((name, hash, body, { fails, skip, ...options } = {}) => test(name, { skip }, async (context) => {
        const { page, faults } = await visit(browser, `${host.address}#${hash}`, options);
        context.after(() => page.context().close());
        await body(page, host.address);
        assert.deepEqual(faults.filter((fault) => !fails?.test(fault)), []);
      }), mode);
    });
  }
}
