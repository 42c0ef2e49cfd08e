// Playing our games with dice, cards and four seats.

import assert from 'node:assert/strict';
import { PHONE, atPly, click, kept, onHosts, press, square, tap } from './steps.js';

const DEAL = 'N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83';
const from = (game, start, seats) => `${game}?start=${encodeURIComponent(start)}&${seats}`;
const shows = (page, hasText) => page.locator('.tray-label', { hasText }).waitFor();

onHosts((check) => {
  const opening = from('backgammon', '4HPwATDgc/ABMA:MAEmAAAAAAAE', 'first=human&second=human');
  for (const [device, touch, options] of [['mouse', click, {}], ['phone', tap, PHONE]]) {
    check(`backgammon is played a man at a time, by ${device}`, opening, async (page) => {
      const move = async (points, pips) => {
        for (const point of points) await touch(page, square(page, `White's ${point}`));
        await shows(page, `White ${pips},`);
      };
      await shows(page, 'White 167,');
      await move([13, 8], 162);
      await press(page, 'Step back');
      await shows(page, 'White 167,');
      await move([6, 5], 166);
      assert.ok(await page.getByRole('button', { name: 'Done' }).isDisabled());
      await move([24, 20], 162);
      assert.deepEqual((await kept(page)).line.moves, []);
      await press(page, 'Done');
      await atPly(page, 2);
      assert.equal((await kept(page)).line.moves[0], '24/20,6/5');
    }, options);
  }

  check('in Hearts a person passes, and sees no other hand', from('hearts', DEAL, 'first=human&second=level:1&third=level:1&fourth=level:1'), async (page) => {
    for (const [ply, card] of ['AS', 'KS', 'KH'].entries()) {
      await atPly(page, ply);
      await click(page, square(page, card));
    }
    await shows(page, 'Passed by West');
    assert.equal(await page.locator('.hits > :not([data-square=""])').count(), 13);
  });

  check('with gammons, the figures are points', 'backgammon?first=human&second=human', async (page) => {
    await press(page, 'New game');
    await page.getByLabel('Gammons').selectOption('on');
    await press(page, 'Start');
    await page.getByText('0.04, 0.08 and 0.16 points lost').waitFor({ state: 'attached' });
    await page.getByLabel('Analyse').check();
    assert.match(await page.locator('.worth').first().innerText(), /^[+-]0\.\d\d$/);
  });

  check('Blokus for four has four trays', 'blokus-classic?first=human&second=level:1&third=level:1&fourth=level:1', async (page) => {
    await click(page, page.locator('.anchor').first());
    await atPly(page, 4);
    const left = await page.locator('.hand').evaluateAll((hands) => hands.map((hand) => hand.children.length));
    assert.deepEqual(left, [20, 20, 20, 20]);
  });
});
