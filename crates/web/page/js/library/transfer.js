// Importing files into the library, and exporting from it.

import { catalogue } from '../catalogue.js';
import { openDialog, textOrFile } from '../dialog.js';
import { field, html, select } from '../dom.js';
import { ask } from '../engine/index.js';
import { Refusal } from '../engine/messages.js';
import { download, encoded } from '../files.js';
import { fromImport } from '../game/game.js';
import { fileOf } from '../game/writing.js';
import { messageOf } from '../notice.js';
import { planFile } from '../towers/page.js';
import { add, list, load, loadAll, setDeleted } from './store.js';

/** @import { Imported } from '../engine/messages.js' */
/** @import { Host } from './page.js' */
/** @import { Entry, Kept } from './store.js' */

export const RECORDS = 'jsonl';
/** @type {Record<string, string>} */
export const FORMATS = { pgn: 'PGN', blksgf: 'Pentobi’s SGF', [RECORDS]: 'Records of Plyworks' };

/** @param {File} file @returns {Promise<{games: Imported[], faults: string[]}>} */
async function read(file) {
  const named = (/** @type {string} */ fault) => (file.name ? `${file.name}: ${fault}` : fault);
  try {
    const { games, faults } = await ask({ ask: 'import', bytes: await encoded(file) });
    return { games, faults: (games.length + faults.length > 0 ? faults : ['it holds no game']).map(named) };
  } catch (error) {
    if (error instanceof Refusal) return { games: [], faults: [named(messageOf(error))] };
    throw error;
  }
}

/** Adds those that are not there yet, and gives the id of each. @param {Imported[]} games */
async function keepAll(games) {
  const known = new Map((await list()).map((entry) => [entry.source, entry]));
  const [added, restored, now] = [/** @type {Kept[]} */ ([]), /** @type {string[]} */ ([]), Date.now()];
  const ids = games.map((game, place) => {
    const entry = known.get(game.digest) ?? { ...fromImport(game), changed: now - place / games.length };
    if (!known.has(game.digest)) added.push(/** @type {Kept} */ (entry));
    if (entry.isDeleted) restored.push(entry.id);
    known.set(game.digest, entry);
    return entry.id;
  });
  await Promise.all([add(added), setDeleted(restored, false)]);
  return ids;
}

/** One game is opened, and several are listed. @param {Host} host */
export function importDialog(host) {
  const { chosen, children } = textOrFile('Or paste PGN, .blksgf, or records of Plyworks', true);
  openDialog('Import games', children, 'Open', async () => {
    const found = await Promise.all(chosen().map(read));
    const [games, faults] = [found.flatMap((file) => file.games), found.flatMap((file) => file.faults)];
    if (games.length === 0) throw new Refusal(faults[0]);
    if (games.length > 1 || faults.length > 0) return host.open({ only: await keepAll(games), faults });
    // Without room to keep it, one game can still be looked at.
    const [id] = await keepAll(games).catch(() => []);
    return host.open((id && (await load(id))) || fromImport(games[0]));
  });
}

/** @param {Kept} kept @param {string} extension @returns {Promise<string>} */
async function textOf(kept, extension) {
  if (kept.type === 'game') return fileOf(kept.body, extension);
  return kept.type === 'plan' ? planFile(kept.body.plan) : `${kept.kind} ${kept.body.spec}\n`;
}

/** @param {Entry[]} entries @param {string} name @param {string} extension */
async function save(entries, name, extension) {
  const texts = [];
  for (const kept of await loadAll(entries.map(({ id }) => id))) texts.push(await textOf(kept, extension));
  download(`${name}.${extension}`, texts.join(''));
}

/** @param {Entry} entry */
const extensionOf = ({ type, kind }) => (type === 'game' ? (catalogue(kind).extension ?? RECORDS) : 'txt');

/** @param {Entry} entry */
export const exportOne = (entry) => save([entry], entry.type === 'game' ? entry.kind : entry.type, extensionOf(entry));

/** A file holds games of one format, or the players, or one plan. @param {Entry[]} entries */
export function exportDialog(entries) {
  const { game: games = [], plan: plans = [], player: players = [] } = Object.groupBy(entries, ({ type }) => type);
  const groups = Map.groupBy(games, extensionOf);
  const choices = [['', groups.size > 1 ? 'A file for each format' : FORMATS[[...groups.keys()][0]]]];
  if (groups.size > 1 || !groups.has(RECORDS)) choices.splice(groups.size > 1 ? 0 : 1, 0, [RECORDS, `${FORMATS[RECORDS]}, in one file`]);
  const format = select(choices, choices[0][0]);
  const more = plans.length + players.length > 0 && html('p', { class: 'muted' }, 'The tuned players get a file of their own, and so does each plan of towers.');
  openDialog(`Export ${counted(entries.length)}`, [games.length > 0 && field('Games as', format), more], 'Download', async () => {
    for (const [extension, group] of format.value ? [/** @type {const} */ ([RECORDS, games])] : groups) if (group.length > 0) await save(group, 'games', extension);
    if (players.length > 0) await save(players, 'players', 'txt');
    for (const [place, plan] of plans.entries()) await save([plan], `plan-${place + 1}`, 'txt');
  });
}

/** @param {number} count */
export const counted = (count) => `${count.toLocaleString('en')} ${count === 1 ? 'item' : 'items'}`;
