// What the page knows of each game besides what the engine tells it. A user's game needs nothing here.

import { PartsBoard } from './boards/parts.js';
import { capitalised } from './dom.js';
import { GAMES } from './standard/index.js';

/** @import { Board } from './boards/board.js' */
/** @import { Hello } from './engine/messages.js' */

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {typeof Board} board
 * @property {string[]} [rules]
 * @property {string[]} [sides]
 * @property {string[]} [options] those that a new game offers; by default all
 * @property {string} [position] how a position is written
 * @property {string} [extension] that of its own format
 * @property {string} [exchange] or that of other programs' format, which may hold less than our records
 * @property {(start: string) => number} [number] the number of the move that is to be played in a position
 * @property {boolean} [hasEnds] whether each side has its own end of the board
 */

/** A user's game may have the name of one of ours. @type {string[]} */
let usersGames = [];

/** @param {Hello} hello */
export function meet({ kinds, standard }) {
  usersGames = kinds.filter((kind) => !standard.includes(kind));
}

/** @param {string} name @returns {Entry} */
export const catalogue = (name) =>
  Object.hasOwn(GAMES, name) && !usersGames.includes(name) ? GAMES[name] : { title: name.split(/[-_]/).map(capitalised).join(' '), board: PartsBoard };
