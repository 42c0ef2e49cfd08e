// Reasons, hints and "Try again".

import assert from 'node:assert/strict';
import { atPly, kept, onHosts, paste, press, type } from './steps.js';

const FORK = encodeURIComponent('r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1');
const shows = (page, card, hasText) => page.locator(card, { hasText }).waitFor();
const marked = (page) => page.locator('.reason-marks [data-square]').evaluateAll((all) => all.map(({ dataset }) => dataset.square));

onHosts((check) => {
  check('a hint gives the idea, the piece and then the move', `chess?start=${FORK}&first=human&second=human`, async (page) => {
    await press(page, 'Hint');
    await shows(page, '.thinking', 'Look for a fork.');
    assert.deepEqual([await marked(page), await page.locator('.arrow, .candidates').count()], [[], 0]);
    await press(page, 'Hint');
    await shows(page, '.thinking', 'Look at d5.');
    assert.deepEqual(await marked(page), ['d5']);
    await press(page, 'Hint');
    await shows(page, '.thinking', 'Nc7+ forks the king and the rook.');
    assert.deepEqual(await marked(page), ['c7', 'e8', 'a8']);
  });

  check('a hint that is stopped gives nothing away', 'chess?first=human&second=human', async (page) => {
    await press(page, 'Hint');
    await shows(page, '.thinking', 'Thinking…');
    await page.waitForTimeout(300);
    await page.keyboard.press('Escape');
    await page.locator('.thinking', { hasText: 'Thinking…' }).waitFor({ state: 'hidden' });
    assert.equal(await page.locator('.arrow, .candidates').count(), 0);
  });

  check('an error is tried again, and the game stays as it was', 'chess', async (page) => {
    await paste(page, '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0');
    await press(page, 'Review');
    await shows(page, '.summary', 'accuracy');
    await page.keyboard.press('ArrowLeft');
    await shows(page, '.thinking', 'Nf6 allows Qxf7#');
    await press(page, 'Try again');
    await shows(page, '.lesson', 'Find a better move.');
    while (!(await page.locator('.lesson').textContent()).includes('played Nf6')) {
      const title = await page.locator('.lesson h2').textContent();
      await press(page, 'Next');
      await page.locator('.lesson h2', { hasNotText: title }).waitFor();
    }
    await atPly(page, 5);
    await type(page, 'a6');
    await shows(page, '.lesson', 'a6 allows Qxf7#');
    await type(page, 'g6');
    await shows(page, '.lesson', 'g6 parries the threat of Qxf7#.');
    await press(page, 'Finish');
    await page.locator('.lesson').waitFor({ state: 'hidden' });
    assert.equal((await kept(page)).nodes.filter(({ move }) => move).length, 7);
  });
});
