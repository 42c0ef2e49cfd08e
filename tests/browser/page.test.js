import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { ask, hostSite, launch, plyworks, serve, serveOthello, visit } from './harness.js';

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const MARKUP = '<img src=x onerror=document.title=1>';
const folder = mkdtempSync(path.join(tmpdir(), 'plyworks-'));
const browser = await launch();
after(() => (rmSync(folder, { recursive: true }), browser.close()));

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const atPly = (page, ply) => page.locator(`.game[data-ply="${ply}"]`).waitFor();
const status = (page) => page.locator('.status').textContent();
const square = (page, name) => page.locator(`.board > :first-child > [data-square="${name}"]`).first();
const session = (page, game) => page.evaluate((game) => JSON.parse(localStorage[`plyworks.1.${game}`]), game);

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

const click = async (page, locator) => page.mouse.click(...(await centre(locator)));
const tap = async (page, locator) => page.touchscreen.tap(...(await centre(locator)));

/** Makes one of the legal moves with the mouse, as a person would. */
async function clickMove(page, game, moves) {
  const { move } = moves[(7 * moves.length) % 11 % moves.length];
  const names = move.match(/[a-n]\d+/g);
  if (game === 'connect4') return click(page, page.locator('.column').nth(Number(move) - 1));
  if (game === 'blokus') return click(page, page.locator('.anchor').first());
  if (move.includes('@')) return page.locator('.spawn').first().click();
  for (const name of names) await click(page, game === 'bacteria' ? page.locator(`[data-square="${name}"] > .germ > .body`).first() : square(page, name));
  if (await page.locator('.chooser button').count()) await page.locator('.chooser button').first().click();
}

for (const [mode, start] of Object.entries({ static: hostSite, served: serve })) {
  describe(mode, () => {
    let host;
    before(async () => (host = await start()));
    after(() => host.close());

    const check = (name, hash, body, options) => test(name, async () => {
      const { page, faults } = await visit(browser, `${host.address}#${hash}`, options);
      await body(page);
      assert.deepEqual(faults, []);
      await page.context().close();
    });

    for (const spec of ['connect4', 'chess', 'blokus', 'bacteria:width=6,height=5,seed=1', 'inverse:seed=2,moves=16']) {
      const [game] = spec.split(':');
      check(`${game} is played to its end by clicks`, `${game}?game=${spec}&first=human&second=level:7`, async (page) => {
        for (let ply = -1; ; ) {
          const waiting = await page.locator(`.game:not([data-state="computer"], [data-ply="${ply}"])`).elementHandle();
          const { line } = await session(page, game);
          const view = await ask(page, { ask: 'view', line });
          if (view.outcome) break;
          ply = Number(await waiting.getAttribute('data-ply'));
          if (view.turn === 0 && view.ply === ply && view.moves[0].move !== 'pass') await clickMove(page, game, view.moves);
          else ply = -1;
        }
        const { line } = await session(page, game);
        const { outcome } = JSON.parse(plyworks(['show', spec, '--moves', line.moves.join(' '), '--json']));
        const winner = { first: /(Yellow|White|Purple|Green) wins/, second: /(Red|Black|Orange) wins/, draw: /Drawn/ }[outcome];
        await page.locator('.game[data-state="over"]').waitFor();
        assert.match(await status(page), winner);
      });
    }

    check('a game from the terminal is imported, stepped through and reviewed', 'chess', async (page) => {
      const file = path.join(folder, `${mode}.jsonl`);
      plyworks(['play', 'connect4', '--second', 'human'], `4\n1\n4\n1\n4\n2\n4\nsave ${file}\n`);
      await press(page, 'Import');
      await page.setInputFiles('input[type=file]', file);
      await page.waitForFunction(() => document.querySelector('textarea').value);
      await press(page, 'Open');
      await atPly(page, 7);
      assert.equal(await status(page), 'Yellow wins');
      await press(page, 'Review');
      await page.locator('.summary', { hasText: 'accuracy' }).waitFor();
      await page.keyboard.press('Home');
      await atPly(page, 0);
      for (let ply = 1; ply <= 7; ply++) {
        await page.keyboard.press('ArrowRight');
        await atPly(page, ply);
        assert.equal(await page.locator('.disc').count(), ply);
      }
    });

    check('a file in an old encoding is read as the program reads it', 'chess', async (page) => {
      await press(page, 'Import');
      await page.setInputFiles('input[type=file]', 'crates/cli/tests/formats/windows-1251.pgn');
      await page.waitForFunction(() => document.querySelector('textarea')?.value);
      await press(page, 'Open');
      await atPly(page, 1);
      assert.equal(await page.locator('.name').last().textContent(), 'Петров, Иван');
    });

    check('a name in a file or a link stays text', `chess?first_name=${encodeURIComponent(MARKUP)}&moves=e4`, async (page) => {
      assert.equal(await page.locator('.name').last().textContent(), MARKUP);
      await press(page, 'Import');
      await page.fill('textarea', `\ufeff[White "a"]\r\n[Black "${MARKUP}"]\r\n\r\n1. d4 d5 *`);
      await press(page, 'Open');
      await atPly(page, 2);
      assert.equal(await page.locator('.name').first().textContent(), MARKUP);
      await page.goto(`${host.address}#chess?moves=${encodeURIComponent(MARKUP)}`);
      await page.locator('#notice', { hasText: '<img' }).waitFor();
      await atPly(page, 2);
      assert.deepEqual([await page.locator('main img, #notice img').count(), await page.title()], [0, 'Chess · Plyworks']);
    });

    check('a drag promotes, and the game comes back from a reload, a link and a download', 'chess?start=7k/P7/8/8/8/8/1P6/K7 w - - 0 1', async (page) => {
      await page.mouse.move(...(await centre(square(page, 'a7'))));
      await page.mouse.down();
      await page.mouse.move(...(await centre(square(page, 'a8'))), { steps: 3 });
      await page.mouse.up();
      await press(page, 'a8=N');
      await atPly(page, 1);
      await page.reload();
      await atPly(page, 1);
      await press(page, 'Share');
      const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel('Link').inputValue().then(async (link) => {
        const other = await visit(browser, link);
        assert.deepEqual((await session(other.page, 'chess')).line.moves, ['a7a8n']);
        await other.page.context().close();
        await press(page, 'Download');
      })]);
      assert.match(readFileSync(await download.path(), 'utf8'), /\[FEN "7k\/P7.*1\. a8=N \*/s);
    });

    check('thirty quick take-backs and new games leave no stale answer', 'chess?moves=e4 e5 Nf3&first=human&second=pvs:time=50s', async (page) => {
      for (let round = 0; round < 15; round++) {
        await page.locator('.status', { hasText: 'thinking' }).waitFor();
        await press(page, 'Take back');
        await press(page, 'New game');
        await press(page, 'Start');
        await page.locator('dialog').waitFor({ state: 'detached' });
        await page.getByLabel('Type a move').fill('d4');
        await page.keyboard.press('Enter');
      }
      await page.locator('.candidates li').first().waitFor();
      await press(page, 'Stop');
      assert.deepEqual([await status(page), (await session(page, 'chess')).line.moves], ['Black is paused', ['d2d4']]);
      await press(page, 'Play on');
      await press(page, 'Move now');
      await atPly(page, 2);
    });

    check('the keyboard plays, asks for a hint, takes back and resigns', 'chess?first=human&second=level:1', async (page) => {
      await page.locator('.board').focus();
      for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter', 'ArrowUp', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
      await atPly(page, 2);
      assert.equal((await session(page, 'chess')).line.moves[0], 'e2e4');
      await page.getByText('Why Black played').waitFor();
      await page.keyboard.press('h');
      await page.locator('.arrow').first().waitFor();
      await press(page, 'Take back');
      await atPly(page, 0);
      await press(page, 'Redo');
      await atPly(page, 2);
      await press(page, 'Resign');
      await page.locator('.status', { hasText: 'Black wins by resignation' }).waitFor();
    });

    check('a finger sees a piece or a chain before it plays', 'blokus?first=human&second=human', async (page) => {
      await tap(page, square(page, 'e10'));
      assert.equal(await page.locator('.ghost.fits .block').count(), 5);
      await tap(page, square(page, 'e10'));
      await atPly(page, 1);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
      await page.goto(`${host.address}#bacteria?start=${encodeURIComponent('<<<u/<<<^/^^^^/D>>v g 32')}`);
      const stone = page.locator('[data-square="a1"] > .germ > .body').first();
      await tap(page, stone);
      await page.locator('.chain').nth(2).waitFor();
      await tap(page, stone);
      await atPly(page, 1);
    }, PHONE);

    check('a clock runs out', 'connect4?first=human&second=human', async (page) => {
      await page.clock.install();
      await page.reload();
      await press(page, 'New game');
      await page.getByLabel('Clock').selectOption('1+0');
      await press(page, 'Start');
      await page.locator('dialog').waitFor({ state: 'detached' });
      await page.keyboard.press('4');
      await atPly(page, 1);
      await page.clock.fastForward(61_000);
      await page.locator('.status', { hasText: 'Yellow wins on time' }).waitFor();
    });

    check('two players are seated and watched, and a bad setting is named', 'connect4?first=human&second=human', async (page) => {
      await page.getByLabel('Red is played by').selectOption('mcts');
      await page.getByLabel('Exploration').fill('lots');
      await page.keyboard.press('Tab');
      await page.locator('.seat .error', { hasText: 'option `c`' }).waitFor();
      await page.getByLabel('Exploration').fill('0.7');
      await page.getByLabel('Simulations').fill('2000');
      await page.keyboard.press('Tab');
      await page.getByLabel('Yellow is played by').selectOption('level');
      await page.locator('.moves li').nth(2).waitFor();
      assert.deepEqual((await session(page, 'connect4')).seats, ['level:3', 'mcts:c=0.7,simulations=2000']);
    });

    check('every player keeps a time limit, and deep searches keep their stack', 'chess', async (page) => {
      for (const { name, players } of (await ask(page, { ask: 'hello' })).games) {
        const legal = (await ask(page, { ask: 'view', line: { game: name } })).moves.map(({ move }) => move);
        for (const player of players) {
          assert.ok(legal.includes((await ask(page, { ask: 'think', line: { game: name }, player: `${player.name}:time=20ms` })).move));
        }
      }
      const start = '4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1';
      assert.equal((await ask(page, { ask: 'think', line: { game: 'chess', start }, player: 'pvs:depth=100,correction=0,singular=0' })).depth, 100);
    });

    check('a seed and a node limit give the command line\'s answer, and trees add up', 'chess', async (page) => {
      for (const [game, player] of [['chess', 'level:5'], ['bacteria', 'pvs:nodes=20k'], ['inverse', 'pvs:nodes=20k'], ['blokus', 'pvs:nodes=20k'], ['connect4', 'mcts:nodes=9000,threads=1']]) {
        const { move, nodes } = await ask(page, { ask: 'think', line: { game }, player, seed: 3 });
        const native = JSON.parse(plyworks(['best', game, '--player', player, '--seed', '3', '--json']));
        assert.deepEqual({ move, nodes }, { move: native.move, nodes: native.nodes });
      }
      const { nodes, candidates } = await ask(page, { ask: 'think', line: { game: 'connect4' }, player: 'mcts:nodes=9000,threads=2' });
      assert.deepEqual([nodes, candidates.reduce((sum, { visits }) => sum + visits, 0)], [9000, 9000]);
    });

    check('a plan of towers is placed and run, and another is bred', 'towers', async (page) => {
      const { x, y, width } = await page.locator('.board').boundingBox();
      await page.mouse.click(x + (width * 14) / 27, y + (width * 6) / 27);
      const { score } = JSON.parse(plyworks(['towers', 'score', 'slammer@13,5', '--json']));
      await page.getByText(`This plan scores ${score}:`).waitFor();
      await page.getByLabel('Speed').selectOption('64');
      await press(page, 'Run');
      await page.locator('[data-figure="Lives"] strong', { hasText: /^0$/ }).waitFor();
      await page.locator('[data-figure="Score"]', { hasText: String(score) }).waitFor();
      await page.getByLabel('Speed').selectOption('1');
      await press(page, 'Evolve');
      await page.getByText(/Best score [23]\d\d/).waitFor();
      await press(page, 'Stop');
      await page.locator('.monster').first().waitFor();
    });
  });
}

test('the static site fetches a network once, when its game is opened', async (context) => {
  const host = await hostSite();
  context.after(host.close);
  const { page, faults } = await visit(browser, `${host.address}#bacteria`);
  const fetched = () => page.evaluate(() => performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/\w+\.net$/) ?? []));
  await ask(page, { ask: 'think', line: { game: 'bacteria' }, player: 'level:3' });
  assert.deepEqual(await fetched(), ['bacteria.net']);
  const { terms } = await ask(page, { ask: 'view', line: { game: 'inverse' } });
  assert.deepEqual([await fetched(), terms.at(-1).name, faults], [['bacteria.net', 'inverse.net'], 'network', []]);
});

test('with a database, a finished game is stored and explored', async (context) => {
  const host = await serve('--db', path.join(folder, 'games.db'));
  context.after(host.close);
  const { page, faults } = await visit(browser, `${host.address}#connect4?moves=1 2 1 2 1 2`);
  await page.getByText('0 games reached').waitFor();
  const stored = page.waitForResponse((response) => response.request().postData()?.includes('"store"'));
  await page.keyboard.press('1');
  await stored;
  await page.waitForFunction(async () => {
    const { ask } = await import(new URL('js/engine/index.js', location.href));
    while ((await ask({ ask: 'explore', line: { game: 'connect4' } })).games === 0);
    return true;
  });
  await press(page, 'First position');
  await page.locator('.explorer button', { hasText: '+1' }).click();
  await atPly(page, 1);
  assert.deepEqual(faults, []);
});

test('a game that the page does not know is played on its grid, passes and all', async (context) => {
  const host = await serveOthello();
  context.after(host.close);
  const { page, faults } = await visit(browser, `${host.address}#othello?moves=d3 c3 b3 b2 f5 a3 a1`);
  assert.deepEqual([await page.locator('nav a').allTextContents(), await page.locator('.stone').count()], [['Othello'], 11]);
  await click(page, square(page, 'c1'));
  await atPly(page, 9);
  assert.deepEqual([(await session(page, 'othello')).line.moves.slice(7), faults], [['c1', 'pass'], []]);
});

test('a link and a kept game of version 1 open whole', async (context) => {
  const host = await serve();
  context.after(host.close);
  const link = '#connect4?v=1&start=44&moves=5+3&ply=1&first=human&second=level%3A7&first_name=Ann&result=second&reason=time&flipped=1';
  const kept = {
    line: { game: 'connect4', start: '44', moves: ['5', '3'] }, ply: 1, seats: ['human', 'level:7'], names: ['Ann', ''],
    ending: { result: 'second', reason: 'time' }, clock: null, chances: [], flipped: true, seed: 5,
  };
  const { page, faults } = await visit(browser, host.address + link);
  assert.deepEqual({ ...(await session(page, 'connect4')), seed: 5 }, kept);
  await page.goto(`${host.address}#chess`);
  await page.locator('[data-game="chess"] .board').waitFor();
  await page.evaluate((kept) => (localStorage['plyworks.1.connect4'] = JSON.stringify({ ...kept, ply: 2 })), kept);
  await page.goto(`${host.address}#connect4`);
  await atPly(page, 2);
  assert.deepEqual([await session(page, 'connect4'), faults], [{ ...kept, ply: 2 }, []]);
});
