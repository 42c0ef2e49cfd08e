// Starting a game, sharing it, and saying more about it.

import { catalogue } from '../catalogue.js';
import { copyable, openDialog } from '../dialog.js';
import { capitalised, field, html, select } from '../dom.js';
import { download } from '../files.js';
import { PERSON, newGame, opening, recordedName } from '../game/game.js';
import { toLink } from '../game/links.js';
import { fileOf, isReviewed } from '../game/writing.js';
import { eraseIfBlank } from '../library/store.js';
import { FORMATS, RECORDS } from '../library/transfer.js';
import { messageOf } from '../notice.js';
import { optionValue } from '../spec.js';

/** @import { Line } from '../engine/messages.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Context } from '../game/page.js' */

/** Minutes, plus the seconds added after each move. */
const CLOCKS = ['1+0', '3+2', '5+3', '10+5', '15+10'];
/** The words for each state of a switch. An option of 0 or 1 may as well be a number. */
const SWITCH = { off: /^(off|false|no)$/i, on: /^(on|true|yes)$/i };
const KEYS = [
  ['← → Home End', 'Look at other positions. A move from an earlier one starts a variation.'],
  ['< and >', 'Take a move back, and redo it.'],
  ['H', 'Ask for a hint.'],
  ['Escape', 'Stop the computer.'],
  ['Tab, arrows, Enter', 'Go to the board, move its cursor, and pick.'],
];

/** @param {string} word */
const stateOf = (word) => Object.entries(SWITCH).find(([, words]) => words.test(word))?.[0];

/** Leaves this game in the library, and opens another. @param {Context} context @param {Line} line @param {Game['clock']} clock */
async function restart({ host, table: { game, kept }, info }, line, clock) {
  const next = newGame(line, { clock, ...(game.origin === 'played' ? { seats: game.seats, flipped: game.flipped } : {}) });
  const [first, second] = next.body.seats;
  if (game.origin !== 'played') next.body.flipped = catalogue(info.name).hasEnds === true && first !== PERSON && second === PERSON;
  await host.open(next);
  // If that fails, an empty game stays where no one sees it.
  if (kept.isBlank) await eraseIfBlank(kept.id).catch(() => {});
}

/** @param {Context} context */
export function newGameDialog(context) {
  const { table, info } = context;
  const offered = info.settings.filter(({ key }) => catalogue(info.name).options?.includes(key) ?? true);
  const inputs = offered.map(({ key, default: usual }) => {
    const value = table.view.options[key];
    if (!stateOf(usual)) return html('input', key === 'seed' ? { placeholder: 'random' } : { placeholder: usual, value });
    const written = (/** @type {string | undefined} */ state) => (state && state !== stateOf(usual) ? state : '');
    return select(Object.keys(SWITCH).map((state) => [written(state), capitalised(state)]), written(stateOf(value)));
  });
  const old = table.game.clock;
  const clocks = CLOCKS.map((clock) => [clock, `${clock.replace('+', ' min, plus ')} s a move`]);
  const time = select([['', 'None'], ...clocks], old ? `${old.base / 60}+${old.increment}` : '');
  const fields = offered.flatMap(({ key, about }, place) =>
    [field(capitalised(key), inputs[place]), html('p', { class: 'muted about' }, capitalised(about))]);
  const kept = !table.kept.isBlank && html('p', { class: 'muted' }, 'The present game stays in My games.');
  openDialog('New game', [field('Clock', time), ...fields, kept], 'Start', () => {
    const [minutes, increment] = time.value.split('+').map(Number);
    const options = Object.fromEntries(offered.map(({ key }, place) => [key, optionValue(inputs[place].value)]));
    return restart(context, opening(info, options), time.value ? { base: 60 * minutes, increment } : null);
  });
}

/** @param {Context} context */
export function positionDialog(context) {
  const { table: { view, game, seat }, info } = context;
  const text = html('textarea', { rows: 3, 'aria-label': 'Position', spellcheck: 'false' }, seat === null && view.position);
  const form = html('p', { class: 'muted' }, catalogue(info.name).position ?? 'A position as the game writes it, or the moves that lead to it');
  openDialog('Paste a position', [form, text], 'Set up', () => restart(context, { game: game.spec, start: text.value, moves: [] }, game.clock));
  text.select();
}

/** @param {Context} context */
export async function shareDialog({ table, info }) {
  const { game } = table;
  const { extension: own, exchange } = catalogue(info.name);
  const extensions = info.name === 'inverse' ? [RECORDS, 'pgn'] : [own, RECORDS, exchange].flatMap((each) => each ?? []);
  const label = (/** @type {string} */ extension) => (extension === 'pgn' && !own ? 'The chess that it implies, as PGN' : FORMATS[extension]);
  const formats = select(extensions.map((extension) => [extension, label(extension)]), extensions[0], { change: () => show() });
  const review = html('input', { type: 'checkbox', checked: true, change: () => show() });
  const text = html('textarea', { rows: 8, readonly: true, 'aria-label': 'The game as text' });
  const chosen = () => fileOf(game, formats.value, review.checked);
  const show = async () => void (text.value = await chosen().catch(messageOf));
  const options = [extensions.length > 1 && field('Format', formats), isReviewed(game) && html('label', { class: 'switch' }, review, 'With the review’s notes')];
  const children = table.seat === null
    ? [copyable('Link', await toLink(game)), copyable('Position', table.view.position), ...options, text]
    : [html('p', {}, 'A link would show the hidden cards, so it is offered once the game is over. The file holds them too.')];
  if (table.seat === null) await show();
  openDialog('Share', children, 'Download', async () => download(`${info.name}.${formats.value}`, await chosen()));
}

/** The players' names and the tags. @param {Context} context */
export function detailsDialog({ table, sides }) {
  const { game } = table;
  const names = sides.map((_, seat) => html('input', { value: game.names[seat], placeholder: recordedName(game, seat) }));
  const absent = ['Event', 'Site', 'Date'].filter((name, place) => !game.tags.some(([other]) => other === name || other === ['EV', 'PC', 'DT'][place]));
  const tags = [...game.tags, ...absent.map((name) => [name, ''])];
  const values = tags.map(([, value]) => html('input', { value }));
  const fields = tags.map(([name], place) => !/^(plyworks|gameid$)/i.test(name) && field(name, values[place]));
  openDialog('Details', [...sides.map((side, seat) => field(side, names[seat])), ...fields], 'Save', () => table.edit(() => {
    const isChanged = (/** @type {HTMLInputElement} */ input) => input.value !== input.defaultValue.replace(/[\r\n]/g, '');
    if (![...names, ...values].some(isChanged)) return;
    game.names = names.map((name) => name.value.trim());
    // That tag would bring the old names back.
    game.tags = tags.map(([name, value], place) => [name, isChanged(values[place]) ? values[place].value.trim() : value]).filter(([name, value]) => value && name !== 'Plyworks');
    table.record();
  }));
}

/** @param {Context} context */
export function rulesDialog({ rules }) {
  const keys = html('dl', {}, KEYS.flatMap(([key, meaning]) => [html('dt', {}, key), html('dd', {}, meaning)]));
  openDialog('Rules and keys', [...rules.map((rule) => html('p', {}, rule)), keys], '', () => {});
}
