// Starting a game, and taking one in or out.

import { catalogue } from '../catalogue.js';
import { copyable, openDialog, textOrFile } from '../dialog.js';
import { capitalised, field, html, select } from '../dom.js';
import { ask } from '../engine/index.js';
import { download } from '../files.js';
import { PERSON, newSession, restarted, toLink } from '../game/session.js';
import { complain, notify } from '../notice.js';
import { randomSeed, writeSpec } from '../spec.js';

/** @import { GameInfo, Line } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */

/** Minutes, plus the seconds added after each move. */
const CLOCKS = ['1+0', '3+2', '5+3', '10+5', '15+10'];

/**
 * A game with these options. One that has seeds gets a random one, unless it is given.
 * @param {GameInfo} game
 * @param {Record<string, string>} options
 * @returns {Line}
 */
export function opening(game, options) {
  const seed = options.seed || (game.settings.some(({ key }) => key === 'seed') ? String(randomSeed()) : '');
  return { game: writeSpec(game.name, { ...options, seed }), start: null, moves: [] };
}

/** @param {Context} context */
export function newGameDialog({ table, game, replace }) {
  const offered = game.settings.filter(({ key }) => catalogue(game.name).options?.includes(key) ?? true);
  const inputs = offered.map(({ key, default: usual }) =>
    html('input', key === 'seed' ? { placeholder: 'random' } : { placeholder: usual, value: table.view.options[key] }));
  const old = table.session.clock;
  const clocks = CLOCKS.map((clock) => [clock, `${clock.replace('+', ' min + ')} s`]);
  const time = select([['', 'None'], ...clocks], old ? `${old.base / 60}+${old.increment}` : '');
  const fields = offered.flatMap(({ key, about }, place) =>
    [field(capitalised(key), inputs[place]), html('p', { class: 'muted about' }, capitalised(about))]);
  openDialog('New game', [field('Clock', time), ...fields], 'Start', () => {
    const [minutes, increment] = time.value.split('+').map(Number);
    const clock = time.value ? { base: 60 * minutes, increment, left: [] } : null;
    const options = Object.fromEntries(offered.map(({ key }, place) => [key, inputs[place].value]));
    return replace(restarted({ ...table.session, clock }, opening(game, options)));
  });
}

/** @param {Context} context */
export function positionDialog({ table, game, replace }) {
  const text = html('textarea', { rows: 3, 'aria-label': 'Position', spellcheck: 'false' }, table.view.position);
  const form = html('p', { class: 'muted' }, catalogue(game.name).position ?? 'A position as the game writes it');
  openDialog('Paste a position', [form, text], 'Set up', () =>
    replace(restarted(table.session, { game: table.session.line.game, start: text.value, moves: [] })));
  text.select();
}

/** @param {Context} context */
export function importDialog({ replace }) {
  const { text, children } = textOrFile('PGN, .blksgf, or a record of Plyworks');
  const number = html('input', { type: 'number', min: 1, value: 1, required: true });
  openDialog('Import a game', [...children, field('Game number', number)], 'Open', async () => {
    const { line, names, ending, games } = await ask({ ask: 'import', text: text.value, number: number.valueAsNumber });
    await replace(newSession(line, { names, ending, seats: [PERSON, PERSON] }));
    if (games > 1) notify(`This is game ${number.value} of ${games}.`);
  });
}

/** @param {Context} context */
export function exportDialog({ table, game }) {
  const formats = select([['jsonl', 'A record of Plyworks'], ['pgn', 'The chess that it implies, as PGN']], 'jsonl');
  const isInverse = game.name === 'inverse';
  const text = html('textarea', { rows: 8, readonly: true, 'aria-label': 'The game as text' });
  const chosen = () => ask({ ask: 'export', played: table.played, extension: isInverse ? formats.value : null });
  const show = () => chosen().then((file) => (text.value = file.text), complain);
  formats.addEventListener('change', show);
  const children = [copyable('Link', toLink(table.session)), copyable('Position', table.view.position), isInverse && field('Format', formats), text];
  openDialog('Share', children, 'Download', () => chosen().then((file) => download(file.name, file.text)));
  show();
}
