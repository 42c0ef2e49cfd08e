// What the page knows of each game besides what the engine tells it. Any other game needs nothing here.

import { BacteriaBoard } from './boards/bacteria.js';
import { BlokusBoard } from './boards/blokus.js';
import { Board } from './boards/board.js';
import { ChessBoard } from './boards/chess.js';
import { Connect4Board } from './boards/connect4.js';
import { InverseBoard } from './boards/inverse.js';
import { capitalised } from './dom.js';

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {typeof Board} board
 * @property {string[]} [rules]
 * @property {string[]} [sides]
 * @property {string[]} [options] those that a new game offers; by default all
 * @property {string} [position] how a position is written
 * @property {string} [extension] that of its own format
 * @property {(start: string) => number} [number] the number of the move that is to be played in a position
 * @property {boolean} [hasEnds] whether each side has its own end of the board
 */

/** @type {Record<string, Entry>} */
const GAMES = {
  connect4: {
    title: 'Connect Four',
    board: Connect4Board,
    sides: ['Yellow', 'Red'],
    position: 'The columns played, such as 4453',
    number: (start) => Math.floor(start.replace(/\D/g, '').length / 2) + 1,
    rules: [
      'Drop a disc into a column. It falls as far as it can.',
      'Four of your discs in a row win: across, up or slanting. A full board is a draw.',
    ],
  },
  chess: {
    title: 'Chess',
    board: ChessBoard,
    hasEnds: true,
    position: 'A FEN',
    extension: 'pgn',
    number: (start) => Number(start.trim().split(/\s+/)[5]) || 1,
    rules: [
      'Drag a man, or pick him and then his square. To castle, move the king two squares.',
      'Checkmate wins. Stalemate, a third repetition, fifty moves without a capture or pawn move, and too few men to mate are draws.',
    ],
  },
  blokus: {
    title: 'Blokus Duo',
    board: BlokusBoard,
    sides: ['Purple', 'Orange'],
    extension: 'blksgf',
    position: 'The rows and the side, such as 14/14/14/14/4X9/14/14/14/14/14/14/14/14/14 w',
    rules: [
      'Your first piece covers your ring. Each later one must touch one of yours at a corner, and none along an edge.',
      'Pick a piece from the tray. R or the right button turns it, F flips it, and N takes the next. Dots show where it fits.',
      'On a touch screen, the first tap shows the piece on the board, and a second tap on it places it.',
      'Who cannot place passes. Each square placed is a point; placing everything earns 15 more, or 20 if the single square came last.',
    ],
  },
  bacteria: {
    title: 'Bacteria',
    board: BacteriaBoard,
    position: 'The rows, the side and the plies left, such as <<<u/<<<^/^^^^/D>>v g 32',
    rules: [
      'Two stones are linked if either faces the other. Green is round, and red is square. Grey stones are no one’s yet.',
      'Turn one of your stones a quarter turn anticlockwise. All that is then linked to it becomes yours: point at a stone to see the chain. On a touch screen, the first tap shows it, and a second tap plays.',
      'Take every enemy stone to win. When the plies (the turns of both sides) run out, more stones win.',
    ],
  },
  inverse: {
    title: 'Inverse chess',
    board: InverseBoard,
    hasEnds: true,
    options: ['seed', 'moves', 'target'],
    position: 'A FEN, or numbered moves of chess such as 1. e4 d5 2. exd5',
    rules: [
      'Chess played backwards: be first to get all your men to their home squares, which are drawn faintly.',
      'Un-move a man to an empty square. Pawns go backwards, and you may not leave the other king attacked.',
      'A man on the far row may un-promote: he steps back as a pawn. To un-castle, move the king back two squares; his rook goes home too.',
      'Before an un-move, you may spawn a missing man on the square that your opponent has just left. After a pawn has gone back diagonally, you must.',
      'When the un-moves run out, each home square that holds the right man, or any enemy, is a point. A side with no move wins.',
    ],
  },
  towers: { title: 'Tower defence', board: Board },
};

/** @param {string} name @returns {Entry} */
export const catalogue = (name) =>
  Object.hasOwn(GAMES, name) ? GAMES[name] : { title: name.split(/[-_]/).map(capitalised).join(' '), board: Board };
