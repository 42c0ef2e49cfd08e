// Games for boardgame.io, as its users write them.

import { ActivePlayers, INVALID_MOVE, PlayerView, TurnOrder } from 'boardgame.io/dist/cjs/core.js';
import { PluginPlayer } from 'boardgame.io/dist/cjs/plugins.js';

const range = (length) => Array.from({ length }, (_, at) => at);

function lines(width, height, length) {
  const line = (cell, [right, up]) => range(length).map((step) => [(cell % width) + step * right, Math.floor(cell / width) + step * up]);
  const all = range(width * height).flatMap((cell) => [[1, 0], [0, 1], [1, 1], [-1, 1]].map((way) => line(cell, way)));
  return all.filter((cells) => cells.every(([x, y]) => x >= 0 && x < width && y < height)).map((cells) => cells.map(([x, y]) => y * width + x));
}

const FOURS = lines(7, 6, 4);
const THREES = lines(3, 3, 3);

export const ConnectFour = {
  setup: () => ({ cells: Array(42).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, playerID }, column) {
      let cell = column;
      while (cell < 42 && G.cells[cell] !== null) cell += 7;
      if (cell >= 42) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf({ G: { cells }, ctx }) {
    for (const line of FOURS) {
      const disc = cells[line[0]];
      if (disc !== null && disc === cells[line[1]] && disc === cells[line[2]] && disc === cells[line[3]]) return { winner: ctx.currentPlayer };
    }
    if (!cells.includes(null)) return { draw: true };
  },
  ai: { enumerate: (G) => [0, 1, 2, 3, 4, 5, 6].filter((column) => G.cells[35 + column] === null).map((column) => ({ move: 'drop', args: [column] })) },
};

/** It lists invalid moves, returns its `G`, and ends turns by an event. */
export const Noughts = {
  setup: () => ({ cells: Array(9).fill(null) }),
  moves: {
    mark({ G, playerID, events }, cell) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      events.endTurn();
      return { cells: G.cells.map((mark, at) => (at === cell ? playerID : mark)) };
    },
  },
  endIf({ G: { cells } }) {
    const line = THREES.find((line) => line.every((cell) => cells[cell] !== null && cells[cell] === cells[line[0]]));
    return line ? { winner: cells[line[0]] } : cells.includes(null) ? undefined : { draw: true };
  },
  ai: { enumerate: () => range(9).map((cell) => ({ move: 'mark', args: [cell] })) },
};

const NO_ROLLS = [];

/** Its points lie in a plugin, and each turn begins with a constant. */
export const Pig = {
  plugins: [PluginPlayer({ setup: () => ({ banked: 0 }) })],
  setup: () => ({ rolls: NO_ROLLS }),
  turn: {
    onBegin({ G }) {
      G.rolls = NO_ROLLS;
    },
  },
  moves: {
    roll({ G, random, events }) {
      const pips = random.D6();
      if (pips === 1) events.endTurn();
      else G.rolls.push(pips);
    },
    hold({ G, player, events, playerID }) {
      const { banked } = player.set({ banked: G.rolls.reduce((sum, pips) => sum + pips, player.get().banked) });
      if (banked >= 15) events.endGame({ winner: playerID });
      else events.endTurn();
    },
  },
  ai: { enumerate: (G) => [{ move: 'roll' }, ...(G.rolls.length > 0 ? [{ move: 'hold' }] : [])] },
};

const PACK = ['S', 'H'].flatMap((suit) => range(7).map((rank) => ({ suit, rank })));

/** All throw a card away at once, and then play four tricks. */
export const Tricks = {
  setup({ ctx, random }) {
    const deck = random.Shuffle(PACK);
    const players = Object.fromEntries(range(ctx.numPlayers).map((id) => [id, { hand: deck.splice(0, 5) }]));
    return { secret: { deck }, players, trick: [], played: [], taken: Array(ctx.numPlayers).fill(0), leader: 0 };
  },
  playerView: PlayerView.STRIP_SECRETS,
  phases: {
    discard: {
      start: true,
      next: 'play',
      turn: { activePlayers: ActivePlayers.ALL_ONCE },
      moves: { discard: ({ G, playerID }, place) => void G.secret.deck.push(...G.players[playerID].hand.splice(place, 1)) },
      endIf: ({ G }) => Object.values(G.players).every(({ hand }) => hand.length === 4),
    },
    play: {
      turn: {
        order: { ...TurnOrder.RESET, next: ({ G, ctx }) => (G.leader + G.trick.length) % ctx.numPlayers },
        maxMoves: 1,
        onMove({ G, ctx }) {
          if (G.trick.length < ctx.numPlayers) return;
          const power = G.trick.map(({ suit, rank }) => (suit === G.trick[0].suit ? rank : -1));
          G.leader = (G.leader + power.indexOf(Math.max(...power))) % ctx.numPlayers;
          G.taken[G.leader]++;
          G.played.push(...G.trick.splice(0));
        },
      },
      moves: { play: ({ G, playerID }, place) => void G.trick.push(...G.players[playerID].hand.splice(place, 1)) },
    },
  },
  endIf: ({ G }) => G.taken.reduce((sum, tricks) => sum + tricks) === 4 && { scores: G.taken },
  ai: {
    enumerate(G, ctx, playerID) {
      const { hand } = G.players[playerID];
      const following = range(hand.length).filter((place) => hand[place].suit === G.trick[0]?.suit);
      return (following.length > 0 ? following : range(hand.length)).map((place) => ({ move: ctx.phase, args: [place] }));
    },
  },
};

/** Take one or two stones in a stage, and let the next player veto once. Passing is an event. */
export const Veto = {
  setup: () => ({ stones: 9, vetoes: [1, 1, 1], last: 0 }),
  turn: {
    activePlayers: { currentPlayer: 'take' },
    stages: {
      take: {
        moves: {
          take: {
            noLimit: true,
            move({ G, ctx, events }, count) {
              Object.assign(G, { stones: G.stones - count, last: count });
              events.setActivePlayers({ value: { [(ctx.playOrderPos + 1) % ctx.numPlayers]: 'answer' } });
            },
          },
        },
      },
      answer: {
        moves: {
          veto({ G, playerID, events }) {
            G.vetoes[playerID]--;
            G.stones += G.last;
            events.endTurn({ next: playerID });
          },
        },
      },
    },
  },
  endIf: ({ G, ctx }) => (G.stones <= 0 ? { winner: ctx.currentPlayer } : ctx.turn > 12 && { draw: true }),
  ai: {
    enumerate: (G, ctx, playerID) =>
      ctx.activePlayers[playerID] === 'take' ? [1, 2].map((count) => ({ move: 'take', args: [count] })) : [{ event: 'endTurn' }, ...(G.vetoes[playerID] ? [{ move: 'veto' }] : [])],
  },
};
