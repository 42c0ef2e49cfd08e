// Playing our own games.

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { FIREFOX, ask, hostSite, plyworks, visit } from './harness.js';
import { MARKUP, PHONE, atPly, browser, centre, click, downloaded, folder, kept, listed, names, newGame, onHosts, paste, press, says, square, status, tap, type } from './steps.js';

/** Makes one of the legal moves with the mouse, as a person would. */
async function clickMove(page, game, moves) {
  const { move, picks } = moves[(7 * moves.length) % 11 % moves.length];
  if (game === 'blokus') return click(page, page.locator('.anchor').first());
  if (move.includes('@')) return page.locator('.spawn').first().click();
  for (const name of picks) await click(page, square(page, name));
  if (await page.locator('.chooser button').count()) await page.locator('.chooser button').first().click();
}

/** Positions in which chance has moved, and the searches that refuse a game. */
const DEALT = { backgammon: '4HPwATDgc/ABMA:MAEmAAAAAAAE', hearts: 'N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83' };
const UNSUITED = { hearts: ['expectimax', 'paranoid', 'maxn'], 'blokus-classic': ['expectimax'] };

onHosts((check, mode) => {
  for (const spec of ['connect4', 'chess', 'blokus', 'bacteria:width=6,height=5,seed=1', 'inverse:seed=2,moves=16']) {
    const [game] = spec.split(':');
    check(`${game} is played to its end by clicks`, `${game}?game=${spec}&first=human&second=level:7`, async (page) => {
      for (let ply = -1; ; ) {
        const waiting = await page.locator(`.game:not([data-state="computer"], [data-ply="${ply}"])`).elementHandle();
        const { line } = await kept(page);
        const view = await ask(page, { ask: 'view', line });
        if (view.rewards) break;
        ply = Number(await waiting.getAttribute('data-ply'));
        if (view.turn === 0 && line.moves.length === ply && view.moves[0].move !== 'pass') await clickMove(page, game, view.moves);
        else ply = -1;
      }
      const { line } = await kept(page);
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
    await press(page, 'Open');
    await atPly(page, 7);
    assert.equal(await status(page), 'Yellow wins');
    await press(page, 'Review');
    await page.keyboard.press('Home');
    await atPly(page, 0);
    await page.locator('.summary', { hasText: 'accuracy' }).waitFor();
    await page.reload();
    await page.locator('.summary', { hasText: 'accuracy' }).waitFor();
    for (let ply = 1; ply <= 7; ply++) {
      await page.keyboard.press('ArrowRight');
      await atPly(page, ply);
      assert.equal(await page.locator('.pieces .stone').count(), ply);
    }
  });

  check('a file in an old encoding is read as the program reads it', 'chess', async (page) => {
    await press(page, 'Import');
    await page.setInputFiles('input[type=file]', 'crates/cli/tests/formats/windows-1251.pgn');
    await press(page, 'Open');
    await atPly(page, 1);
    assert.equal(await page.locator('.name').last().textContent(), 'Петров, Иван');
  });

  check('a name in a file or a link stays text', `chess?first_name=${encodeURIComponent(MARKUP)}&moves=e4`, async (page, address) => {
    assert.equal(await page.locator('.name').last().textContent(), MARKUP);
    await paste(page, `\ufeff[White "a"]\r\n[Black "${MARKUP}"]\r\n\r\n1. d4 {${MARKUP}} d5 *`);
    await atPly(page, 2);
    assert.equal(await page.locator('.name').first().textContent(), MARKUP);
    await page.goto(`${address}#chess?moves=${encodeURIComponent(MARKUP)}`);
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
    const other = await visit(browser, await page.getByLabel('Link').inputValue());
    assert.deepEqual((await kept(other.page)).line.moves, ['a7a8n']);
    await other.page.context().close();
    assert.match(await downloaded(page, 'Download'), /\[FEN "7k\/P7.*1\. a8=N \*/s);
  });

  check('quick take-backs and new games leave no stale answer', 'chess?first=human&second=pvs:time=50s', async (page) => {
    await type(page, 'e4');
    for (let round = 0; round < 8; round++) {
      await page.locator('.status', { hasText: 'thinking' }).waitFor();
      await press(page, 'Take back');
      await newGame(page);
      await type(page, 'd4');
    }
    await page.locator('.candidates li').first().waitFor();
    await press(page, 'Stop');
    assert.deepEqual([await status(page), (await kept(page)).line.moves], ['Black is paused', ['d2d4']]);
    await press(page, 'Play on');
    await press(page, 'Move now');
    await atPly(page, 2);
  });

  check('the keyboard plays, asks for a hint, takes back and resigns', 'chess?first=human&second=level:1', async (page) => {
    await page.locator('.board').focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter', 'ArrowUp', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await atPly(page, 2);
    assert.equal((await kept(page)).line.moves[0], 'e2e4');
    await page.getByText('Why Black played').waitFor();
    for (let step = 0; step < 3; step++) await page.keyboard.press('h');
    await page.locator('.arrow').first().waitFor();
    await press(page, 'Take back');
    await atPly(page, 0);
    await press(page, 'Redo');
    await atPly(page, 2);
    await press(page, 'Resign');
    await page.locator('.status', { hasText: 'Black wins by resignation' }).waitFor();
  });

  check('a finger sees a piece or a chain before it plays', 'blokus?first=human&second=human', async (page, address) => {
    await tap(page, square(page, 'e10'));
    assert.equal(await page.locator('.ghost.fits .block').count(), 5);
    await tap(page, square(page, 'e10'));
    await atPly(page, 1);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.goto(`${address}#bacteria?start=${encodeURIComponent('<<<u/<<<^/^^^^/D>>v g 32')}`);
    await page.locator('[data-game="bacteria"]').waitFor();
    const stone = square(page, 'a1');
    await tap(page, stone);
    await page.locator('.chain').nth(2).waitFor();
    await tap(page, stone);
    await atPly(page, 1);
  }, { ...PHONE, skip: FIREFOX && 'its driver has no touch screen' });

  check('clocks and names are right after a flag and a take-back', 'connect4?first=human&second=human', async (page) => {
    await page.clock.install();
    await page.reload();
    await newGame(page, '3+2');
    const clocks = async () => (await page.locator('.clock').allTextContents()).map((text) => text.slice(0, 3));
    for (const move of '444') {
      await type(page, move);
      await page.clock.fastForward(65_000);
    }
    await page.clock.fastForward(70_000);
    await says(page, 'Yellow wins on time');
    await page.getByLabel('Yellow is played by').selectOption('level');
    assert.deepEqual([await clocks(), await names(page)], [['0:0', '1:5'], ['Person', 'Person']]);
    await page.getByLabel('Yellow is played by').selectOption('human');
    await press(page, 'Take back');
    await says(page, 'Red to move');
    assert.deepEqual(await clocks(), ['1:5', '1:5']);
    await press(page, 'Take back');
    await atPly(page, 2);
    assert.deepEqual(await clocks(), ['1:5', '3:0']);
  });

  check('the last of two quick choices for a seat holds', 'connect4?first=human&second=human', async (page) => {
    await page.getByLabel('Red is played by').evaluate((select) => {
      for (select.value of ['level', 'human']) select.dispatchEvent(new Event('change'));
    });
    await type(page, '4 4');
    assert.deepEqual([(await kept(page)).seats, await names(page)], [['human', 'human'], ['Person', 'Person']]);
  });

  check('two players are seated and watched, and a bad setting is named', 'connect4?first=human&second=human', async (page) => {
    await page.getByLabel('Red is played by').selectOption('mcts');
    await page.getByLabel('Exploration').fill('lots');
    await page.keyboard.press('Tab');
    await page.locator('.seat .error', { hasText: 'option `c`' }).waitFor();
    await page.getByLabel('Exploration').fill('0,7');
    await page.getByLabel('Simulations').fill('2,000');
    await page.locator('.name', { hasText: 'simulations=2000' }).waitFor();
    await page.getByLabel('Yellow is played by').selectOption('level');
    await page.waitForFunction(() => document.querySelector('.game').dataset.ply >= 3);
    assert.deepEqual((await kept(page)).seats, ['level:3', 'mcts:c=0.7,simulations=2000']);
  });

  check('every player keeps a time limit, and deep searches keep their stack', 'chess', async (page) => {
    for (const name of (await ask(page, { ask: 'hello' })).kinds.filter((kind) => kind !== 'towers')) {
      const { players } = await ask(page, { ask: 'info', kind: name });
      const line = { game: name, start: DEALT[name] };
      const legal = (await ask(page, { ask: 'view', line })).moves.map(({ move }) => move);
      for (const player of players.filter((each) => !UNSUITED[name]?.includes(each.name))) {
        assert.ok(legal.includes((await ask(page, { ask: 'think', line, player: `${player.name}:time=20ms` })).move));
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

  check('each end names its reason', 'chess?moves=f3 e5 g4 Qh4', async (page, address) => {
    await says(page, 'Black winsCheckmate.');
    for (const [hash, words] of [
      ['chess?start=7k/8/6K1/8/8/8/8/5Q2 w&moves=Qf7', 'Drawn gameStalemate'],
      ['chess?moves=Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8', 'three times'],
      ['connect4?moves=1 2 1 2 1 2 1', 'Four in a row'],
      ['chess?moves=e4&result=first&reason=time', 'White wins on time'],
    ]) {
      await page.goto(`${address}#${hash}`);
      await says(page, words);
    }
  });

  check('keys go to the board after a click on it, and Stop always stops', 'connect4?first=human&second=level:1', async (page) => {
    await page.getByLabel('Red is played by').focus();
    await click(page, square(page, 'd1'));
    await atPly(page, 2);
    await page.keyboard.press('H');
    await page.getByText('Hint for Yellow').waitFor();
    await page.keyboard.press('<');
    await atPly(page, 0);
    await page.keyboard.press('>');
    await atPly(page, 2);
    assert.equal((await kept(page)).seats[1], 'level:1');
    // A move is on its way to the board at this very moment.
    await page.evaluate(() => {
      const hurry = [...document.querySelectorAll('button')].find((button) => button.textContent === 'Move now');
      const watcher = new MutationObserver(() => {
        if (!document.querySelector('.candidates li') || hurry.disabled) return;
        watcher.disconnect();
        hurry.click();
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
      });
      watcher.observe(document.querySelector('.thinking'), { childList: true, subtree: true });
    });
    await page.getByLabel('Yellow is played by').selectOption('level');
    await says(page, 'is paused');
    await page.reload();
    await says(page, 'is paused');
    // Firefox reports a worker's download that the reload cuts short.
  }, { fails: /dynamically imported module/ });

  check('when the computer has opened, its move cannot be taken back', 'connect4?first=level:1&second=human', async (page) => {
    await atPly(page, 1);
    assert.ok(await page.getByRole('button', { name: 'Take back' }).isDisabled());
  });

  check('the tap that opens a choice makes none', 'inverse?v=1&game=inverse%3Aseed%3D50938&moves=c5c6+b3b4+d4c5', async (page) => {
    await tap(page, square(page, 'd4'));
    await page.locator('.chooser .portrait path').first().waitFor();
    assert.equal((await kept(page)).line.moves.length, 3);
    await tap(page, page.locator('.chooser button').first());
    await atPly(page, 4);
    for (const name of ['.status', '.menu', '.controls']) assert.ok((await page.locator(name).boundingBox()).y < 300);
  }, PHONE);

  check('the list and the panel tell of one move, numbered from its position', 'chess?start=4k3/8/8/8/8/8/4P3/4K3 b - - 0 34&first=level:1&second=human', async (page) => {
    await type(page, 'Kd7');
    await atPly(page, 2);
    assert.match(await listed(page), /^34…Kd735\./);
    await page.reload();
    await page.getByText('Why White played').waitFor();
    await page.keyboard.press('ArrowLeft');
    await atPly(page, 1);
    assert.equal(await page.locator('.candidates').count(), 0);
  });

  check('a classic player\'s gain is no chance of winning, and a hint picks its piece up', 'bacteria?game=bacteria:seed=1&first=normal&second=human', async (page, address) => {
    await atPly(page, 1);
    assert.match(await page.locator('.gauge').getAttribute('title'), /^No search/);
    await page.goto(`${address}#blokus?moves=e10 j5`);
    await atPly(page, 2);
    for (let step = 0; step < 3; step++) await press(page, 'Hint');
    await page.locator('.ghost.fits').waitFor({ state: 'attached' });
  });
});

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
