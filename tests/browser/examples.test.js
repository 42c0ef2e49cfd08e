// Games that the page has never heard of: any board, dice, cards and more seats.

import assert from 'node:assert/strict';
import { serveExample } from './harness.js';
import { PHONE, atPly, click, kept, library, listed, onHosts, paste, press, says, shared, square, tap } from './steps.js';

/** The first seat holds the ace of spades and the two of hearts; diamonds are trumps. */
const DEAL = 'oh-hell?game=oh-hell:seats=3,tricks=2&moves=AS KS QS 2H 3C 4C 7D';
const cards = (page) => page.locator('.hits > :not([data-square=""])').evaluateAll((all) => all.map((each) => each.dataset.square));
const person = (page) => page.locator('.game:not([data-state="computer"])').waitFor();

onHosts((check) => {
  check('a grid is played on, passes and all', 'othello?moves=d3 c3 b3 b2 f5 a3 a1', async (page) => {
    assert.deepEqual([await page.locator('nav a').allTextContents(), await page.locator('.pieces .stone').count()], [['Othello'], 11]);
    await click(page, square(page, 'c1'));
    await atPly(page, 9);
    assert.deepEqual((await kept(page)).line.moves.slice(7), ['c1', 'pass']);
  });
}, { othello: () => serveExample('othello') });

onHosts((check) => {
  check('hexagons are picked by a finger, either way up', 'havannah?game=havannah:size=3&moves=a1 c3 b1 d4', async (page) => {
    await press(page, 'Flip the board');
    await page.locator('.gauge.flipped').waitFor();
    await square(page, 'c1').scrollIntoViewIfNeeded();
    await tap(page, square(page, 'c1'));
    await says(page, 'White winsA bridge');
  }, PHONE);

  check('a chain of jumps is a sequence of picks', 'alquerque', async (page, address) => {
    const { moves, jump } = await page.evaluate(async () => {
      const { ask } = await import(new URL('js/engine/index.js', location.href));
      for (const moves = []; ; ) {
        const legal = (await ask({ ask: 'view', line: { game: 'alquerque', moves } })).moves;
        const jump = legal.find(({ picks }) => picks.length > 2);
        if (jump) return { moves, jump };
        moves.push(legal[0].move);
      }
    });
    await page.goto(`${address}#alquerque?moves=${moves.join(' ')}`);
    await atPly(page, moves.length);
    for (const name of jump.picks) await click(page, square(page, name));
    await atPly(page, moves.length + 1);
    assert.equal((await kept(page)).line.moves.at(-1), jump.move);
  });

  check('a roll is shown, and comes again after a take-back or a reload', 'pig?game=pig:seats=4', async (page) => {
    assert.equal(await page.locator('.nameplate').count(), 4);
    for (let round = 0; round < 4; round++) {
      await page.locator('.tray').getByText('roll').click();
      await atPly(page, 2);
      assert.equal(await page.locator('.die circle').count(), Number((await kept(page)).line.moves[1]));
      await press(page, 'Take back');
      await atPly(page, 0);
      await page.reload();
    }
    assert.match(await listed(page), /^roll\d$/);
  });

  check('a person sees only their own cards, until the end', `${DEAL}&first=human&second=level:1&third=level:1`, async (page) => {
    assert.deepEqual([await cards(page), await page.locator('.face-down').count()], [['AS', '2H'], 4]);
    await press(page, '1');
    await atPly(page, 10);
    await press(page, 'Share');
    assert.doesNotMatch(await page.evaluate(() => new XMLSerializer().serializeToString(document.body)), /\b(KS|QS|3C|4C)\b/);
    assert.ok(await page.getByRole('button', { name: 'Review' }).isDisabled() && (await page.locator('.candidates').count()) === 0);
    await press(page, 'Close');
    await click(page, square(page, 'AS'));
    await atPly(page, 13);
    await click(page, square(page, '2H'));
    await says(page, 'All tricks are played');
    await page.getByText('Why Third played').waitFor();
    await press(page, 'Review');
    await page.locator('.summary', { hasText: 'luck' }).waitFor();
    await paste(page, (await shared(page)).text);
    await atPly(page, 16);
    assert.equal((await library(page)).length, 2);
  });

  check('hands are covered between two people', `${DEAL}&first=human&second=human&third=level:1`, async (page) => {
    for (const [side, hand, bid] of [['First', ['AS', '2H'], '1'], ['Second', ['3C', 'KS'], '0']]) {
      await page.getByText(`It is ${side}’s turn`).waitFor();
      assert.deepEqual([await cards(page), await page.locator('#notice').textContent()], [[], '']);
      await press(page, `Show ${side}’s cards`);
      await square(page, hand[0]).waitFor();
      assert.deepEqual(await cards(page), hand);
      await page.getByLabel('Type a move').fill('zz');
      await page.keyboard.press('Enter');
      await page.locator('#notice', { hasText: 'legal moves' }).waitFor();
      await press(page, bid);
    }
    await page.getByText('It is First’s turn').waitFor();
    await page.reload();
    await page.getByText('It is First’s turn').waitFor();
    assert.deepEqual(await cards(page), []);
  });

  check('My games names a winner by its seat if the players are alike', 'oh-hell?game=oh-hell:seats=3,tricks=1&moves=AS KS QS 7D 1 1 1 AS KS&first=human&second=human&third=human', async (page) => {
    await press(page, 'Show Third’s cards');
    await click(page, square(page, 'QS'));
    await says(page, 'All tricks are played');
    assert.match((await library(page))[0], /Seat 1 won/);
  });

  const computers = ['second', 'third', 'fourth', 'fifth', 'sixth', 'seventh'].map((seat) => `&${seat}=random`).join('');
  check('seven seats are dealt to, and one plays alone', `oh-hell?game=oh-hell:seats=7,tricks=1&first=human${computers}`, async (page, address) => {
    await person(page);
    await atPly(page, 8);
    assert.deepEqual([await page.locator('.seat').count(), await listed(page)], [7, 'thedeal']);
    await page.getByLabel('First is played by').selectOption('level');
    await page.waitForFunction(() => document.querySelector('.game').dataset.ply >= 9);
    assert.equal((await cards(page)).length, 1);
    await page.goto(`${address}#pegs`);
    for (const name of 'da') await click(page, square(page, name));
    await atPly(page, 1);
  });
}, { tabletop: () => serveExample('tabletop') });
