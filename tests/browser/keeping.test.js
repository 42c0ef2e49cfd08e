// Nothing destroys work: variations, the library, other tabs, failures and full storage.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { FIREFOX, ask, plyworks, serve, visit } from './harness.js';
import { atPly, browser, centre, downloaded, folder, kept, library, listed, names, newGame, onHosts, paste, press, says, shared, square, type } from './steps.js';

const ANNOTATED = `[Event "Club night"]
[Site "?"]
[Date "2019.03.04"]
[Round "2"]
[White "Ann"]
[Black "Bo"]
[Result "0-1"]
[WhiteElo "1500"]
[Termination "time forfeit"]

{Before it all} 1. e4 $1 {[%clk 0:04:58] Best by test} ({Or} 1. d4 d5 (1... Nf6 2. c4) 2. c4) 1... e5 {[%clk 0:04:50]} 2. -- Nc6 3. Nf3 $14 0-1
`;
const LOST = /Failed to load resource|NetworkError|Failed to fetch/;

/** A text as the program writes it in a format. */
function rewritten(text, extension) {
  const [from, to] = [path.join(folder, 'from'), path.join(folder, `to.${extension}`)];
  writeFileSync(from, text);
  plyworks(['export', from, to, '--force']);
  return readFileSync(to, 'utf8');
}

onHosts((check, mode) => {
  check('what is imported comes out whole, from a file or a link, and after a variation', 'connect4', async (page) => {
    await paste(page, ANNOTATED);
    await says(page, 'Black wins on time');
    assert.deepEqual([await names(page), await page.locator('.clock').allTextContents()], [['Bo', 'Ann'], ['4:50', '4:58']]);
    assert.equal(await listed(page), 'Beforeitall1.e4!BestbytestOr1.d4d51…Nf62.c42.c41…e52.--Nc63.Nf3+=outoftime');
    const { text, link } = await shared(page);
    assert.equal(text, rewritten(ANNOTATED, 'pgn'));

    await press(page, 'Take back');
    await press(page, 'Take back');
    await atPly(page, 4);
    await type(page, 'd4 exd4');
    assert.equal((await shared(page)).text, rewritten(ANNOTATED.replace('$14', '$14 (3. d4 exd4)'), 'pgn'));
    await press(page, 'Promote');
    assert.match((await shared(page)).text, /Result "\*"(?!.*forfeit).*3\. d4\s+\(3\. Nf3 \$14\s+\{Time ran out here.\}\)\s+3... exd4 \*/s);
    await page.getByRole('button', { name: /Nf3/ }).click();
    await press(page, 'Delete');
    await page.getByRole('button', { name: /Nf3/ }).waitFor({ state: 'detached' });
    await page.reload();
    await press(page, 'Restore the deleted variation');
    await press(page, 'Promote');
    await page.reload();
    await page.getByRole('button', { name: /d4$/ }).nth(1).waitFor();
    assert.equal((await shared(page)).text, rewritten(ANNOTATED.replace('$14', '$14 (3. d4 exd4)'), 'pgn'));

    const other = await visit(browser, link);
    assert.equal((await shared(other.page)).text, text);
    await other.page.context().close();
    await newGame(page);
    assert.deepEqual(await names(page), ['Plyworks level 3', 'You']);
  });

  check('any game keeps its variations and notes in a record, and a finished one its result', 'connect4?first=human&second=human', async (page) => {
    await type(page, '4 4 3');
    await press(page, 'Take back');
    await atPly(page, 2);
    await page.reload();
    await press(page, 'Previous position');
    await atPly(page, 1);
    await press(page, 'Next position');
    await atPly(page, 2);
    await type(page, '5');
    await press(page, 'Write a note');
    await page.getByLabel('Comment').fill('Better');
    await page.getByLabel('Mark').selectOption('1');
    await press(page, 'Save');
    await press(page, 'Resign');
    await says(page, 'Yellow wins by resignation');
    await press(page, 'Take back');
    await says(page, 'Red to move');
    await type(page, '6');
    const { text } = await shared(page);
    assert.deepEqual([JSON.parse(text).reason, rewritten(text, 'jsonl')], ['resignation', text]);
    await paste(page, text);
    await says(page, 'Yellow wins by resignation');
    assert.equal(await listed(page), '1.442.5!Better2.32.56resigned');
  });

  check('every game is listed, found, reopened, exported, deleted and brought back', 'chess?moves=e4 e5&first_name=Zoë&date=2020.01.02', async (page, address) => {
    await page.goto(`${address}#connect4?first=human&second=human`);
    await page.locator('[data-game="connect4"]').waitFor();
    await type(page, '1 2 1 2 1 2 1');
    await newGame(page);
    await paste(page, ANNOTATED);
    await paste(page, ANNOTATED);
    await page.goto(`${address}#chess?moves=e4 e5&first_name=Zoë&date=2020.01.02`);
    await atPly(page, 2);
    const rows = await library(page);
    assert.equal(rows.length, 3);
    [/^Ann – BoChess · Club night.*0–12019-03-04$/, /^Person – PersonConnect Four.*1–020\d\d-/, /^Zoë – PersonChess.*Unfinished2020-01-02$/].forEach((row, place) => assert.match(rows[place], row));
    await press(page, 'Export all');
    assert.equal((await downloaded(page, 'Download')).split('\n').length, 4);

    await page.getByLabel('Search').fill('zoe');
    assert.match(await downloaded(page, 'Export'), /White "Zoë".*1\. e4 e5 \*/s);
    await press(page, 'Delete');
    await page.getByText('0 items').waitFor();
    await press(page, 'Undo');
    await press(page, 'Delete');
    await page.getByText('0 items').waitFor();
    await page.reload();
    await page.getByLabel('Show').selectOption('Deleted');
    await press(page, 'Restore');
    await page.getByLabel('Search').fill('');
    await page.getByLabel('Show').selectOption('Connect Four');
    await page.locator('.rows a').click();
    await says(page, 'Yellow wins');
  });

  check('a file of 900 games opens as a list, and names the one that is bad', 'library', async (page) => {
    const games = Array.from({ length: 900 }, (_, round) => ANNOTATED.replace('Round "2"', `Round "r${round}x"`));
    const file = path.join(folder, 'many.pgn');
    writeFileSync(file, games.toSpliced(1, 0, ANNOTATED.replace('Nf3', 'Nf5')).join('\n'));
    await press(page, 'Import');
    await page.setInputFiles('input[type=file]', file);
    await press(page, 'Open');
    await page.getByText('900 items').waitFor();
    await page.getByText(/many.pgn: line 23.*Nf5/).waitFor();
    await press(page, 'Export these');
    assert.equal(await downloaded(page, 'Download'), rewritten(games.join('\n'), 'pgn'));
    await page.getByLabel('Search').fill('r899x');
    await page.locator('.rows a').click();
    await says(page, 'Black wins on time');
  });

  check('two tabs lose nothing of each other', 'chess?first=human&second=human', async (page, address) => {
    await type(page, 'e4');
    await kept(page);
    const other = await page.context().newPage();
    await other.goto(`${address}#chess`);
    await atPly(other, 1);
    await type(other, 'e5 Nf3');
    await kept(other);
    await page.reload();
    await atPly(page, 3);
    // Two windows that are both in sight do not follow each other.
    await page.evaluate(() => Object.defineProperty(document, 'visibilityState', { value: 'hidden' }));
    await type(other, 'Nc6');
    await kept(other);
    await type(page, 'd6 d4');
    await page.getByText('Both versions are in My games').waitFor();
    await Promise.all([page.reload(), other.reload()]);
    assert.deepEqual([await listed(page), await listed(other)], ['1.e4e52.Nf3d63.d4', '1.e4e52.Nf3Nc6']);
    assert.equal((await library(page)).length, 2);
  });

  check('full storage is named, and loses nothing', 'chess?first=human&second=human', async (page) => {
    const fill = () => page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };
    });
    await fill();
    await type(page, 'e4');
    await page.locator('#trouble', { hasText: 'storage is full' }).waitFor();
    await newGame(page);
    assert.equal((await library(page)).length, 1);
    await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
    await press(page, 'Try again');
    await page.locator('#trouble').waitFor({ state: 'hidden' });
    await page.locator('.rows a').click();
    await atPly(page, 1);
    await fill();
    await type(page, 'c5');
    await page.locator('#trouble').waitFor();
    page.on('dialog', (dialog) => dialog.accept());
    await page.reload();
    await atPly(page, 2);
  });

  for (const lost of mode === 'static' ? ['**/chess.net', '**/*.wasm', '**/all.js', '**/table.js'] : ['**/ask']) {
    check(`without ${lost}, the kept game stays, and comes with another try`, 'chess?moves=e4 e5', async (page) => {
      await kept(page);
      await page.context().route(lost, (route) => route.abort());
      await page.reload();
      await page.getByText('Your games are safe').waitFor();
      await page.context().unroute(lost);
      await press(page, 'Try again');
      await atPly(page, 2);
    }, { fails: LOST });
  }

  check('an evolution and the level leave a person\'s plan and tuned player', 'towers?plan=slammer@13,5', async (page, address) => {
    await press(page, 'Evolve');
    await page.getByText('The earlier plan is in My games').waitFor();
    await page.goto(`${address}#connect4?first=human&second=mcts`);
    await page.getByLabel('Exploration').fill('0.5');
    await page.locator('option', { hasText: 'mcts:c=0.5' }).waitFor({ state: 'attached' });
    await page.getByLabel('Red is played by').selectOption('level');
    await page.getByLabel('Red is played by').selectOption('mcts:c=0.5');
    await page.locator('.name', { hasText: 'c=0.5' }).waitFor();
    assert.deepEqual((await library(page)).map((row) => row.slice(0, 16)), ['Plyworks mcts:c=', 'An evolved plan ', 'A plan of towers']);
    await page.getByLabel('Search').fill('mcts');
    const players = await downloaded(page, 'Export');
    await press(page, 'Delete');
    await page.getByText('0 items').waitFor();
    await paste(page, players);
    await page.locator('.rows li', { hasText: 'mcts:c=0.5' }).waitFor();
    await page.getByLabel('Show').selectOption('Tower defence');
    await page.locator('.rows a').last().click();
    await page.locator('.entries li', { hasText: '13,5' }).waitFor();
    await page.goBack();
    await page.getByText('2 items').waitFor();
  });

  check('a page that is slow to open does not land on a later one', 'connect4', async (page) => {
    await atPly(page, 0);
    await page.evaluate(async () => {
      location.hash = 'connect4?moves=4+4';
      await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
      location.hash = 'library';
    });
    await page.locator('.library').waitFor();
    await ask(page, { ask: 'hello' });
    await page.waitForTimeout(300);
    assert.equal(await page.evaluate(() => location.hash), '#library');
  });

  check('a link and kept games of version 1 open whole', 'connect4?v=1&start=44&moves=5+3&ply=1&first=human&second=level%3A7&first_name=Ann&result=second&reason=time&flipped=1', async (page, address) => {
    const isWhole = async () => {
      await atPly(page, 1);
      assert.deepEqual([await names(page), await listed(page)], [['Ann', 'Plyworks level 7'], '2.53outoftime']);
      await page.keyboard.press('End');
      await says(page, 'Red wins on time');
    };
    await isWhole();
    const old = {
      line: { game: 'connect4', start: '44', moves: ['5', '3'] }, ply: 1, seats: ['human', 'level:7'], names: ['Ann', ''],
      ending: { result: 'second', reason: 'time' }, clock: { base: 60, increment: 0, left: [0, 42] }, chances: [null, 0.75], flipped: true, seed: 5,
    };
    await page.evaluate((old) => {
      localStorage.clear();
      Object.assign(localStorage, { 'plyworks.1.connect4': JSON.stringify(old), 'plyworks.1.towers': '"slammer@13,5"' });
    }, old);
    await page.goto('about:blank');
    await page.goto(`${address}#connect4`);
    await isWhole();
    const { seed, nodes } = await kept(page);
    assert.deepEqual([seed, nodes[1].chances, await page.locator('.clock').allTextContents()], [5, 0.75, ['0:00.0', '0:42']]);
    await page.reload();
    assert.equal((await library(page)).length, 3);
  });
});

onHosts((check) => {
  const explored = async (page) => (await ask(page, { ask: 'explore', line: { game: 'connect4' } })).games;

  check('the explorer gets each finished game once, even after a failure', 'connect4?first=human&second=human', async (page) => {
    for (const count of [1, 2]) {
      await type(page, '1');
      for (let again = 0; again < 2; again++) {
        await press(page, 'Resign');
        await says(page, 'by resignation');
        await press(page, 'Take back');
        await says(page, 'Red to move');
      }
      await type(page, '2 1 2 1 2 1');
      await newGame(page);
      await page.locator('.explorer button', { hasText: `+${count}` }).waitFor();
    }
    await page.route('**/ask', (route) => (route.request().postData().includes('"store"') ? route.abort() : route.continue()));
    await type(page, '7');
    await press(page, 'Resign');
    await page.getByText('not in the database yet').waitFor();
    await newGame(page);
    await page.unroute('**/ask');
    await page.reload();
    await page.getByText('3 games reached').waitFor();
    await paste(page, '{"format":"plyworks-game","version":1,"game":"connect4","players":["a","b"],"moves":[{"move":"4"}],"result":null}');
    await press(page, 'Resign');
    await says(page, 'by resignation');
    assert.equal(await explored(page), 3);
  }, { fails: LOST, skip: FIREFOX && "its driver cannot read a request's body" });

  check('without the engine, a dragged man goes back and a tower stays', 'chess?first=human&second=human', async (page, address) => {
    await page.route('**/ask', (route) => route.abort());
    await page.mouse.move(...(await centre(square(page, 'e2'))));
    await page.mouse.down();
    await page.mouse.move(...(await centre(square(page, 'e4'))), { steps: 3 });
    await page.mouse.up();
    await page.locator('#notice', { hasText: 'does not answer' }).waitFor();
    assert.equal(await page.locator('.pieces [data-square="e2"] > [transform]').count(), 0);
    await page.unroute('**/ask');
    await press(page, 'Try again');
    await atPly(page, 1);

    await page.goto(`${address}#towers?plan=slammer@13,5 thrower@20,6`);
    await page.locator('.entries li').nth(1).waitFor();
    await page.route('**/ask', (route) => route.abort());
    await press(page, 'Remove it');
    await page.locator('#notice', { hasText: 'does not answer' }).waitFor();
    await page.unroute('**/ask');
    await press(page, 'Build it sooner');
    await page.locator('.entries li').first().filter({ hasText: '20,6' }).waitFor();
    assert.equal(await page.locator('.entries li').count(), 2);
  }, { fails: LOST });
}, { 'served with a database': () => serve('--db', path.join(folder, 'games.db')) });
