// A game with its players, as plain data: what is kept over a reload, and what a link holds.

import { link } from '../files.js';
import { randomSeed, readSpec } from '../spec.js';

/** @import { Line, Outcome } from '../engine/messages.js' */

/**
 * @typedef {object} Session
 * @property {Line} line
 * @property {number} ply the position shown; the moves after it can be played again
 * @property {string[]} seats each side's player, or PERSON
 * @property {string[]} names what an imported game calls them
 * @property {{result: Outcome, reason: string} | null} ending if something other than the rules ended the game
 * @property {{base: number, increment: number, left: number[]} | null} clock in seconds
 * @property {(number | null)[]} chances the first side's at each ply, where a search has told them
 * @property {boolean} flipped
 * @property {number} seed
 */

export const PERSON = 'human';
export const USUAL_OPPONENT = 'level:3';
/** @type {Outcome[]} */
export const OUTCOMES = ['first', 'second', 'draw'];

/** @param {Line} line @param {Partial<Session>} rest @returns {Session} */
export const newSession = (line, rest = {}) => ({
  line,
  ply: line.moves.length,
  seats: [PERSON, USUAL_OPPONENT],
  names: ['', ''],
  ending: null,
  clock: null,
  chances: [],
  flipped: false,
  seed: randomSeed(),
  ...rest,
});

/** The same players and clock, in another game. @param {Session} session @param {Line} line */
export const restarted = ({ seats, flipped, clock }, line) =>
  newSession(line, { seats, flipped, clock: clock && { ...clock, left: [clock.base, clock.base] } });

/** The game without what comes after the position shown. @param {Session} session @returns {Session} */
export const cut = (session) => ({
  ...session,
  line: { ...session.line, moves: session.line.moves.slice(0, session.ply) },
  chances: session.chances.slice(0, session.ply + 1),
  ending: null,
});

/** @param {Session} session @param {string} move @param {number} side @returns {Session} */
export function played(session, move, side) {
  const { line, ply, clock, ...rest } = cut(session);
  return {
    ...rest,
    line: { ...line, moves: [...line.moves, move] },
    ply: ply + 1,
    clock: clock && { ...clock, left: clock.left.with(side, clock.left[side] + clock.increment) },
  };
}

/** What a side's player is called. @param {Session} session @param {number} side */
export function playerName({ seats, names }, side) {
  const { name, options } = readSpec(seats[side]);
  if (names[side]) return names[side];
  if (name === PERSON) return seats[1 - side] === PERSON ? 'Person' : 'You';
  return name === 'level' ? `Plyworks level ${options.level ?? 5}` : `Plyworks ${seats[side]}`;
}

/** @param {Session} session */
export const toLink = ({ line, ply, seats, names, ending, flipped }) =>
  link(readSpec(line.game).name, {
    game: line.game.includes(':') ? line.game : '',
    start: line.start ?? '',
    moves: line.moves.join(' '),
    ply: ply < line.moves.length ? String(ply) : '',
    first: seats[0],
    second: seats[1],
    first_name: names[0],
    second_name: names[1],
    result: ending?.result ?? '',
    reason: ending?.reason ?? '',
    flipped: flipped ? '1' : '',
  });

/** The engine checks the game and the players. @param {string} name @param {URLSearchParams} values */
export function fromLink(name, values) {
  const moves = values.get('moves')?.split(' ').filter(Boolean) ?? [];
  const result = OUTCOMES.find((outcome) => outcome === values.get('result'));
  const reason = ['resignation', 'time'].find((reason) => reason === values.get('reason')) ?? 'adjudication';
  const ply = Number.parseInt(values.get('ply') ?? '');
  return newSession({ game: values.get('game') ?? name, start: values.get('start'), moves }, {
    ply: ply >= 0 && ply < moves.length ? ply : moves.length,
    seats: [values.get('first') ?? PERSON, values.get('second') ?? PERSON],
    names: [values.get('first_name') ?? '', values.get('second_name') ?? ''],
    ending: result ? { result, reason } : null,
    flipped: values.has('flipped'),
  });
}
