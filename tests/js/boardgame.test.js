// The bot for boardgame.io. Its truth is boardgame.io's own reducer.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { RandomBot, Simulate } from 'boardgame.io/dist/cjs/ai.js';
import { Client } from 'boardgame.io/dist/cjs/client.js';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/dist/cjs/internal.js';
import { Local } from 'boardgame.io/dist/cjs/multiplayer.js';
import { MockRandom } from 'boardgame.io/dist/cjs/testing.js';
import { Flow } from '../../js/lib/boardgame/flow.js';
import { PlyworksBot } from '../../js/lib/boardgame/index.js';
import { rewardsOf } from '../../js/lib/boardgame/rewards.js';
import { Secrets, viewOf } from '../../js/lib/boardgame/secrets.js';
import { randomOf, shuffled } from '../../js/lib/plain.js';
import { ConnectFour, Noughts, Pig, Tricks, Veto } from './games.js';

const GAMES = { ConnectFour, Noughts, Pig, Tricks, Veto };
const moverOf = ({ activePlayers, currentPlayer }) => Object.keys(activePlayers ?? {})[0] ?? currentPlayer;
const asData = (value) => JSON.parse(JSON.stringify(value));

for (const [name, game] of Object.entries(GAMES)) {
  test(`${name} is played as the reducer plays it`, (context) => {
    context.mock.method(console, 'error', () => {});
    for (let seed = 0; seed < 20; seed++) {
      const [flow, dice, choose, numPlayers] = [new Flow(game), randomOf(seed), randomOf(-seed), game === Veto ? 3 : 2];
      flow.random = randomOf(seed);
      const loaded = { ...game, plugins: [...(game.plugins ?? []), MockRandom({ D6: () => 1 + Math.floor(dice() * 6), Shuffle: (deck) => shuffled(deck, dice) })] };
      const reducer = CreateGameReducer({ game: loaded });
      let [state, world] = [InitializeGame({ game: loaded, numPlayers }), flow.setUp(numPlayers)];
      for (;;) {
        assert.deepEqual(asData([world.G, world.ctx, world.data.player]), asData([state.G, state.ctx, state.plugins.player?.data]));
        if (state.ctx.gameover) break;
        const playerID = moverOf(state.ctx);
        const [action] = shuffled(game.ai.enumerate(state.G, state.ctx, playerID), choose);
        const [earlier, before] = [world, asData(world)];
        state = reducer(state, { type: action.move ? 'MAKE_MOVE' : 'GAME_EVENT', payload: { type: action.move ?? action.event, args: action.args, playerID } });
        const next = flow.after(world, action, playerID);
        assert.deepEqual([next === undefined, asData(earlier)], [Boolean(state.transients), before]);
        world = next ?? world;
      }
    }
  });

  test(`${name}: the bot beats random play, and makes no invalid move`, async (context) => {
    context.mock.method(console, 'error', () => {});
    const [bot, games] = [new PlyworksBot({ game, nodes: 150, seed: 1 }), game === Pig || game === Tricks ? 30 : 6];
    let score = 0;
    for (let seed = 0; seed < games; seed++) {
      const seeded = { ...game, seed };
      const checked = {
        async play(state, playerID) {
          const answer = await bot.play(state, playerID);
          assert.equal(CreateGameReducer({ game: seeded })(structuredClone(state), answer.action).transients, undefined);
          return answer;
        },
      };
      const bots = { [seed % 2]: checked, [1 - (seed % 2)]: new RandomBot({ enumerate: game.ai.enumerate, seed }) };
      const { state } = await Simulate({ game: seeded, bots, state: InitializeGame({ game: seeded }) });
      score += rewardsOf(state.ctx.gameover, 2)[seed % 2] / games;
    }
    assert.ok(score > 0.55, `it scored ${score}`);
  });
}

test("it looks at neither a secret nor the dice's seed, here or in a worker", async () => {
  const state = InitializeGame({ game: { ...Tricks, seed: 1 } });
  const trap = new Proxy({}, { get: () => assert.fail('it looked'), ownKeys: () => assert.fail('it looked') });
  const blind = { ...state, G: { ...state.G, secret: trap, players: { 0: state.G.players[0], 1: trap } }, plugins: { ...state.plugins, random: trap }, _undo: trap };
  const options = { game: Tricks, nodes: 300, seed: 7 };
  const worker = () => new Worker(new URL('bot-worker.js', import.meta.url));
  const { metadata } = await new PlyworksBot(options).play(state, '0');
  for (const bot of [new PlyworksBot(options), new PlyworksBot({ ...options, worker })]) {
    assert.deepEqual((await bot.play(blind, '0')).metadata.candidates, metadata.candidates);
  }
});

test('its guesses have the right number of cards, each unseen and each once', () => {
  const [flow, random] = [new Flow(Tricks), randomOf(3)];
  flow.random = random;
  const play = () => {
    const worlds = [];
    for (let world = flow.setUp(2); !world.ctx.gameover; ) {
      const playerID = moverOf(world.ctx);
      if (playerID === '0') worlds.push(world);
      world = flow.after(world, shuffled(Tricks.ai.enumerate(world.G, world.ctx, playerID), random)[0], playerID);
    }
    return worlds;
  };
  const view = (world) => viewOf(Tricks, world, '0');
  const secrets = new Secrets(Array.from({ length: 48 }, play), view);
  for (const truth of [...play(), ...play()]) {
    const [guess, hands] = [secrets.guesser(view(truth)), new Set()];
    for (let sample = 0; sample < 20; sample++) {
      const { G } = guess(random);
      const cards = [G.secret.deck, G.players[0].hand, G.players[1].hand, G.trick, G.played].flat().map((card) => JSON.stringify(card));
      assert.deepEqual([G.players[0], G.players[1].hand.length, cards.length, new Set(cards).size], [truth.G.players[0], truth.G.players[1].hand.length, 14, 14]);
      hands.add(JSON.stringify(G.players[1].hand));
    }
    assert.ok(hands.size > 1 || truth.G.players[1].hand.length === 0);
  }
});

test('it answers in a local match, and says why', async () => {
  const client = Client({ game: Noughts, playerID: '0', debug: false, multiplayer: Local({ bots: { 1: PlyworksBot.with({ level: 9 }) } }) });
  client.start();
  const answered = new Promise((resolve) => client.subscribe((state) => state?.ctx.turn === 3 && resolve(state.G.cells)));
  client.moves.mark(0);
  assert.equal((await answered)[4], '1');
  client.stop();
  const state = InitializeGame({ game: Noughts });
  const { metadata } = await new PlyworksBot({ game: Noughts, nodes: 500 }).play({ ...state, G: { cells: ['0', '0', null, '1', '1', null, null, null, null] } }, '0');
  assert.match(metadata.reasons[0].text, /^mark\(2\) wins/);
});

test('a result is read in its usual forms, and any other is named', () => {
  for (const gameover of [{ winner: '1' }, { winner: 1 }, { winners: ['1'] }, { loser: '0' }, '1', { scores: { 0: 3, 1: 4 } }]) assert.deepEqual(rewardsOf(gameover, 2), [0, 1]);
  for (const gameover of [{ draw: true }, { winner: null }, 'draw', { scores: [2, 2] }]) assert.deepEqual(rewardsOf(gameover, 2), [0.5, 0.5]);
  assert.throws(() => rewardsOf({ winner: 'X' }, 2), /"X".*`rewards`/);
});

test('the bot does not move out of turn, or after the end', async () => {
  const [bot, state] = [new PlyworksBot({ game: Noughts, nodes: 10 }), InitializeGame({ game: Noughts, numPlayers: 2 })];
  await assert.rejects(bot.play(state, '1'), /not the turn of player 1/);
  await assert.rejects(bot.play({ ...state, ctx: { ...state.ctx, gameover: { draw: true } } }, '0'), /already over/);
});
