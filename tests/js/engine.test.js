// The npm package in Node. It needs `cargo xtask npm`.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { Engine, check, games } from '../../js/lib/index.js';
import { plyworks } from '../browser/harness.js';
import * as nim from './nim.js';

const NIM = new URL('nim.js', import.meta.url);

test("each of our games gives the command's answer", async () => {
  assert.deepEqual(games, JSON.parse(plyworks(['games', '--json'])).games.map(({ name }) => name));
  for (const game of games) {
    const [engine, moves] = [new Engine(game), []];
    for (let shown; (shown = await engine.show({ moves })).turn === 'chance'; ) moves.push(shown.moves[0]);
    const report = await engine.think({ moves }, { player: 'strong:memory=16MiB,seed=1', nodes: 2000 });
    const wanted = JSON.parse(plyworks(['best', game, '--moves', moves.join(' '), '--player', 'strong:memory=16MiB,seed=1,nodes=2000', '--json']));
    assert.deepEqual([report.move, report.score, report.reasons], [wanted.move, wanted.score, wanted.reasons], game);
    engine.close();
  }
});

test('a game in JavaScript is solved, in a worker or here, and its state is left alone', async () => {
  for (const engine of [new Engine(NIM), new Engine(nim)]) {
    for (let stones = 1; stones < 10; stones++) {
      const state = { stones, side: 1 };
      const report = await engine.think(state, { nodes: 20_000 });
      assert.deepEqual([report.proven.outcome, state], [stones % 4 ? 'win' : 'loss', { stones, side: 1 }]);
      if (stones % 4) assert.deepEqual([report.move, report.reasons.at(-1).kind], [{ take: stones % 4 }, 'win']);
    }
    const beginners = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => engine.think({ stones: 30, side: 0 }, { level: 1, seed })));
    assert.ok(new Set(beginners.map(({ move }) => move.take)).size > 1);
  }
});

test('dice are weighed, and no secret is used', async () => {
  // Bet on a coin that is loaded, or has been tossed in secret.
  const coin = {
    seats: 1,
    turn: ({ bet }) => (bet ? 'chance' : 0),
    moves: () => ['heads', 'tails'],
    weight: (_, side) => (side === 'tails' ? 3 : 1),
    play: (state, side) => (state.bet ? { ...state, side } : { ...state, bet: side }),
    outcome: ({ bet, side }) => (bet && side ? [Number(bet === side)] : undefined),
  };
  const loaded = await new Engine(coin).think({}, { nodes: 2000 });
  assert.deepEqual([loaded.move, Math.round(loaded.chances * 4), loaded.reasons[0].kind], ['tails', 3, 'chance']);
  const secret = new Engine({ ...coin, view: ({ bet }) => ({ bet }), redeal: (view, _, random) => ({ ...view, side: random() < 0.8 ? 'heads' : 'tails' }), sees: () => true });
  const [one, other] = [await secret.think({ side: 'heads' }, { nodes: 500, seed: 1 }), await secret.think({ side: 'tails' }, { nodes: 500, seed: 1 })];
  assert.deepEqual([one.move, one.candidates], ['heads', other.candidates]);
});

test('a search is cancelled while this thread runs, and the engine goes on', async () => {
  for (const [engine, position] of [[new Engine('chess'), {}], [new Engine(NIM), { stones: 999, side: 0 }]]) {
    const controller = new AbortController();
    const endless = engine.think(position, { time: 60_000, signal: controller.signal, onProgress: (report) => controller.abort(report) });
    const next = engine.think(position, { time: 20 });
    await assert.rejects(endless, (report) => report.nodes > 0);
    assert.ok((await next).move);
    const unanswered = engine.think(position, { time: 60_000 });
    engine.close();
    await assert.rejects(unanswered, /closed/);
  }
});

test('an exception in onProgress rejects, and the engine goes on', async () => {
  const [engine, position] = [new Engine(NIM), { stones: 999, side: 0 }];
  await assert.rejects(engine.think(position, { time: 60_000, onProgress: () => JSON.parse('') }), SyntaxError);
  assert.ok((await engine.think(position, { time: 20 })).move);
});

test("an exception keeps its stack, and a mistake is named", async () => {
  const engine = new Engine(NIM);
  await assert.rejects(engine.think({ stones: 15, side: 0, isFaulty: true }), (error) => error instanceof RangeError && error.stack.includes('nim.js'));
  assert.deepEqual((await engine.think({ stones: 3, side: 0 })).move, { take: 3 });
  const state = { stones: 5, side: 0 };
  for (const [call, complaint] of [
    [() => engine.think({ stones: 0, side: 0 }), /already over/],
    [() => engine.think({ stones: 5, side: 'X' }), /turn\(\) returned "X"/],
    [() => engine.think(state, { level: 11 }), /^(?!.*memory).*from 1 to 10/],
    [() => new Engine({ ...nim, play: (state, { take }) => state.stones - take }).think(state), /changes nothing/],
    [() => new Engine(new URL('data:text/javascript,export (')).think(state), /javascript,export/],
    [() => engine.think(state, { timeout: 1 }), /no option "timeout"/],
    [() => new Engine({ ...nim, moves: () => [] }).think(state), /offer a pass/],
    [() => new Engine({ ...nim, outcome: undefined }).think(state), /lack outcome/],
    [() => new Engine(new URL('missing.js', import.meta.url)).think(state), /missing\.js/],
    [() => new Engine('chess').think({ moves: ['e5'] }), /e5/],
    [() => new Engine('chess').think(['e4']), /a position is/],
    [async () => new Engine('chest'), /choose from/],
  ]) await assert.rejects(call, complaint);
});

test('the check passes sound rules, and names a mistake with the moves that lead to it', async () => {
  const state = { stones: 12, side: 0 };
  await check(NIM, state);
  // A coin is tossed in secret, and then guessed.
  const guess = {
    seats: 1,
    turn: ({ isTossed }) => (isTossed ? 0 : 'chance'),
    moves: () => ['heads', 'tails'],
    play: (state, side) => (state.isTossed ? { ...state, isRight: side === state.side } : { isTossed: true, side }),
    outcome: ({ isRight }) => (isRight === undefined ? undefined : [Number(isRight)]),
    view: ({ isTossed, isRight }) => ({ isTossed, isRight }),
    redeal: ({ isTossed }, _, random) => (isTossed ? { isTossed, side: random() < 0.5 ? 'heads' : 'tails' } : {}),
    sees: ({ isTossed }) => isTossed,
  };
  await check(guess, {}, 200);
  for (const [call, complaint] of [
    [() => check({ ...nim, play: ({ stones, side }) => ({ stones: stones - 1, side: 1 - side, luck: Math.random() }) }, state), /after the moves \[.+\]: .*may not use chance/],
    [() => check({ ...nim, key: ({ stones }) => stones }, state), /same `key`/],
    [() => check({ ...nim, evaluate: () => '1' }, state), /evaluate\(\) returned "1"/],
    [() => check({ ...guess, view: () => {}, redeal: () => {} }, {}), /view depends on the last move/],
    [() => check({ ...guess, estimate: () => 50 }, {}, 20), /`estimate` returned 50/],
    [() => check(nim, state, '5k'), /whole number/],
  ]) await assert.rejects(call, complaint);
});

test("a shallow copy in play is named, and the caller's state is left alone", async () => {
  const shallow = {
    turn: ({ side }) => side,
    moves: ({ cells }) => [...cells.keys()].filter((cell) => !cells[cell]),
    play: (state, cell) => ((state.cells[cell] = 1), { ...state, side: 1 - state.side }),
    outcome: ({ cells }) => (cells.includes(0) ? undefined : 'draw'),
  };
  const state = { cells: Array(9).fill(0), side: 0 };
  for (const call of [() => check(shallow, state), () => new Engine(shallow).think(state)]) await assert.rejects(call, /too shallow/);
  assert.deepEqual(state.cells, Array(9).fill(0));
});

test('an idle engine lets Node exit', () => {
  const script = `import { Engine } from '${new URL('../../js/lib/index.js', import.meta.url)}';
    console.log((await new Engine('connect4').think({ moves: [1, 7, 1, 7, 1] }, { level: 8 })).move);`;
  assert.equal(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8', timeout: 60_000 }), '1\n');
});
