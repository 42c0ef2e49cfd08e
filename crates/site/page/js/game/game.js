// A game as it is kept: its tree, its players and what a file says of it.

import { ask } from '../engine/index.js';
import { newId, newKept, today } from '../library/store.js';
import { preference } from '../preferences.js';
import { randomSeed, readSpec, writeSpec } from '../spec.js';
import { Tree, newRoot, resultAt } from './tree.js';

/** @import { GameFile, GameInfo, Imported, Line } from '../engine/messages.js' */
/** @import { Kept } from '../library/store.js' */
/** @import { Ending, Node } from './tree.js' */

/**
 * @typedef {object} Game
 * @property {string} spec
 * @property {string | null} start
 * @property {string[]} names what a file, a link or a person has called the players
 * @property {string[][]} tags
 * @property {string[]} comments
 * @property {Node[]} nodes none until its file has been read
 * @property {GameFile | null} file what was imported, until it is changed
 * @property {number} told the last node of the main line that the tags tell of
 * @property {'played' | 'import' | 'link'} origin
 * @property {string[]} seats each seat's player, or PERSON
 * @property {string[] | null} lineup the same when its main line ended
 * @property {boolean} hasEnded whether any main line has
 * @property {Node[][]} bin the variations that were deleted
 * @property {number | null} takenBackTo where an unfinished game really stands, so that a move from there becomes its main line
 * @property {number | null} lastPerson the seat whose view stays, if no person is left in a game with hidden cards
 * @property {{base: number, increment: number} | null} clock in seconds
 * @property {number} at the node shown
 * @property {number} tip the last node of the line shown
 * @property {boolean} flipped
 * @property {boolean} paused
 * @property {number} seed the players'
 * @property {number} dice the referee's seed, which no player is told
 */

/** A game as the engine gives it. @typedef {Pick<Game, 'spec' | 'start' | 'names' | 'tags' | 'comments' | 'nodes'> & {ending: Ending | null}} Described */

export const PERSON = 'human';
export const USUAL_OPPONENT = 'level:3';

/**
 * A game with these options. One that has seeds gets a random one, unless it is given.
 * @param {GameInfo} info
 * @param {Record<string, string>} options
 * @returns {Line}
 */
export function opening(info, options) {
  const seed = options.seed || (info.settings.some(({ key }) => key === 'seed') ? String(randomSeed()) : '');
  return { game: writeSpec(info.name, { ...options, seed }), start: null, moves: [] };
}

/** A game without moves, between the players of the last one. @param {Line} line @param {Partial<Game>} rest */
export function newGame({ game: spec, start }, rest = {}) {
  const { name } = readSpec(spec);
  /** @type {Game} */
  const game = {
    spec, start, names: [], comments: [], nodes: [newRoot()], file: null, told: 0, origin: 'played',
    // Without a tag of its own, a database would take a second game with the same moves for a copy.
    tags: [['GameId', newId()]],
    seats: preference(`seats.${name}`) ?? [PERSON], lineup: null, hasEnded: false, bin: [], takenBackTo: null, lastPerson: null,
    clock: null, at: 0, tip: 0, flipped: false, paused: false,
    seed: randomSeed(), dice: Math.floor(Math.random() * 2 ** 53), ...rest,
  };
  return sumUp(newKept('game', name, game));
}

/** It is read only once it is opened. @param {Imported} imported @returns {Kept} */
export function fromImport({ digest, kind, names, tags, rewards, plies, file }) {
  const kept = newGame({ game: kind, start: null, moves: [] }, { names, tags, file, origin: 'import', seats: names.map(() => PERSON) });
  kept.body.nodes = [];
  return { ...kept, source: digest, result: resultText(rewards, names), detail: detailOf(tags, plies) };
}

/** Takes over a game that the engine has described, and shows its end. @param {Game} game @param {Described} described */
export function adopt(game, { nodes, ending, ...rest }) {
  Object.assign(game, rest, { nodes: [newRoot(), ...nodes] });
  const tree = new Tree(game.nodes);
  if (ending) tree.add(tree.leaf(tree.root), { ending });
  game.at = game.tip = game.told = tree.leaf(tree.root).id;
}

/** @param {Game} game */
export async function readFile(game) {
  if (game.nodes.length === 0) adopt(game, await ask({ ask: 'read', text: game.file?.text }));
}

/** The position after some nodes, from the last that sets one up. @param {Game} game @param {Node[]} path @returns {Line} */
export function lineOf({ spec, start }, path) {
  const leap = path.findLastIndex((node) => node.leap !== undefined);
  return { game: spec, start: path[leap]?.leap ?? start, moves: path.slice(leap + 1).flatMap((node) => node.move ?? []) };
}

/** @param {string} spec */
export function computerName(spec) {
  const { name, options: { level = '5', ...others } } = readSpec(spec);
  return name === 'level' && Object.keys(others).length === 0 ? `Plyworks level ${level}` : `Plyworks ${spec}`;
}

/** @param {string} kind @param {string} spec @returns {Kept} */
export const tunedPlayer = (kind, spec) =>
  ({ ...newKept('player', kind, { spec }), names: [computerName(spec)], date: today(), detail: 'a tuned player', words: spec, source: `${kind} ${spec}` });

/** What the game's record calls a seat's player. @param {Game} game @param {number} seat @param {string} you what it calls a lone person here */
export function recordedName({ names, seats, lineup, origin }, seat, you = 'Person') {
  const players = lineup ?? seats;
  if (names[seat] || origin === 'import') return names[seat] ?? '';
  if (players[seat] !== PERSON) return computerName(players[seat] ?? USUAL_OPPONENT);
  return origin === 'played' && players.filter((spec) => spec === PERSON).length === 1 ? you : 'Person';
}

/** The seats with the highest reward. @param {number[]} rewards */
export const winners = (rewards) => rewards.flatMap((reward, seat) => (reward === Math.max(...rewards) ? [seat] : []));

/** @param {number[] | null} rewards @param {string[]} names */
function resultText(rewards, names) {
  if (!rewards) return 'Unfinished';
  if (rewards.length === 1) return rewards[0] === 1 ? 'Solved' : 'Not solved';
  const best = winners(rewards);
  if (rewards.length === 2) return best.length === 2 ? '½–½' : ['1–0', '0–1'][best[0]];
  const named = (/** @type {number} */ seat) => (names[seat] && names.lastIndexOf(names[seat]) === names.indexOf(names[seat]) ? names[seat] : `Seat ${seat + 1}`);
  return best.length === rewards.length ? 'Drawn' : `${new Intl.ListFormat('en').format(best.map(named))} won`;
}

/** The first of some tags that says anything. @param {string[][]} tags @param {...string} names */
export const tagValue = (tags, ...names) =>
  names.map((name) => tags.find(([other, value]) => other.toLowerCase() === name.toLowerCase() && /[^?. -]/.test(value))?.[1]).find(Boolean) ?? '';

/** @param {string[][]} tags @param {number} plies */
const detailOf = (tags, plies) => [tagValue(tags, 'Event', 'EV', 'GN'), `${plies} ${plies === 1 ? 'move' : 'moves'} in all`].filter(Boolean).join(' · ');

/** @param {Game} game */
export function stampDate(game) {
  if (game.origin !== 'import' && !tagValue(game.tags, 'Date', 'DT')) game.tags.push(['Date', today().replaceAll('-', '.')]);
}

/** Works out what the library lists of a game. @param {Kept} kept */
export function sumUp(kept) {
  /** @type {Game} */
  const game = kept.body;
  const line = new Tree(game.nodes).mainLine;
  const names = game.seats.map((_, seat) => recordedName(game, seat, 'You'));
  const moves = game.nodes.filter((node) => typeof node.seat === 'number');
  // The computer's first moves, before any person's, are no one's work yet.
  const hasMoves = moves.length >= game.seats.length || moves.some((node) => !node.thought) || game.nodes.some((node) => node.comments);
  return Object.assign(kept, {
    names,
    date: tagValue(game.tags, 'Date', 'UTCDate', 'DT').replace(/[.]\?.*/, '').replaceAll('.', '-'),
    result: resultText(line.length > 0 ? resultAt(line[line.length - 1]) : null, names),
    detail: detailOf(game.tags, line.filter((node) => node.move !== undefined && node.seat !== null).length),
    words: game.tags.flatMap(([name, value]) => (/^plyworks/i.test(name) ? [] : value.slice(0, 100))).join(' '),
    isBlank: !hasMoves && game.origin === 'played' && game.start === null && game.comments.length === 0,
  });
}
