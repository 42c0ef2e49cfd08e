// What the page knows of the games that Plyworks ships. A site without them has `none.js` in place of this folder.

import { Board } from '../boards/board.js';
import { BackgammonBoard } from './backgammon.js';
import { BacteriaBoard } from './bacteria.js';
import { BlokusBoard } from './blokus.js';
import { ChessBoard } from './chess.js';
import { Connect4Board } from './connect4.js';
import { InverseBoard } from './inverse.js';

export { TOWERS, TowersPage, checkedPlan, newPlan, planFile } from './towers/page.js';

/** @import { Entry } from '../catalogue.js' */

const BLOKUS_RULES = [
  'Your first piece covers your ring. Each later one must touch one of yours at a corner, and none along an edge.',
  'Pick a piece from the tray. R or the right button turns it, F flips it, and N takes the next. Dots show where it fits.',
  'On a touch screen, the first tap shows the piece on the board, and a second tap on it places it.',
  'Who cannot place passes. Each square placed is a point; placing everything earns 15 more, or 20 if the single square came last.',
];

/** @type {Record<string, Entry>} */
export const GAMES = {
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
    rules: BLOKUS_RULES,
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
  backgammon: {
    title: 'Backgammon',
    board: BackgammonBoard,
    exchange: 'mat',
    hasEnds: true,
    position: 'GNU Backgammon’s ids, such as 4HPwATDgc/ABMA:MAEmAAAAAAAE, or an XGID',
    rules: [
      'Move your men from your point 24 towards 1, one for each die; a double counts four times. Drag a man, or pick him and then his point. Done makes the play final.',
      'A point with two or more enemy men is closed. A lone man can be hit, and must then enter from the bar before his side does anything else.',
      'Use both dice if you can, and otherwise the higher. Once all your men are on your points 1 to 6, bear them off. The first to do so wins.',
    ],
  },
  'blokus-classic': { title: 'Blokus for four', board: BlokusBoard, exchange: 'blksgf', rules: BLOKUS_RULES },
  hearts: {
    title: 'Hearts',
    exchange: 'pbn',
    board: Board,
    position: 'A deal in PBN, such as N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83',
    rules: [
      'Pass three cards. The two of clubs is then led. Follow suit if you can; the highest card of the suit led takes the trick, and leads next.',
      'A heart costs 1 point and the queen of spades 13. Neither may be thrown on the first trick, and no heart may be led until one of them has been played.',
      'The fewest points win. Whoever takes all 26 scores nothing, and the others 26 each.',
    ],
  },
  towers: { title: 'Tower defence', board: Board },
};
