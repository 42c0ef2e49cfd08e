// Importing files into the library, and exporting from it.

import { catalogue } from '../catalogue.js';
import { openDialog, textOrFile } from '../dialog.js';
import { field, html, select } from '../dom.js';
import { ask } from '../engine/index.js';
import { Refusal } from '../engine/messages.js';
import { download, encoded } from '../files.js';
import { fromImport, tunedPlayer } from '../game/game.js';
import { fileOf } from '../game/writing.js';
import { messageOf } from '../notice.js';
import { checkedPlan, planFile } from '../standard/index.js';
import { add, list, load, loadAll, setDeleted } from './store.js';

/** @import { Imported } from '../engine/messages.js' */
/** @import { Host } from './page.js' */
/** @import { Entry, Kept } from './store.js' */

const PLAYERS = '# plyworks-players 1';
export const RECORDS = 'jsonl';
/** @type {Record<string, string>} */
export const FORMATS = { pgn: 'PGN', blksgf: 'Pentobi’s SGF', mat: 'A .mat file', pbn: 'PBN', [RECORDS]: 'Records of Plyworks' };

/** What our own text files hold: a plan of towers, or tuned players. @param {string} text @returns {Promise<Kept[]>} */
async function readOthers(text) {
  const [heading, ...lines] = text.trim().split(/\r?\n/);
  if (heading.startsWith('# plyworks-plan ')) return [await checkedPlan(text)];
  if (heading.trim() !== PLAYERS) return [];
  return Promise.all(lines.filter((line) => line.trim()).map(async (line) => {
    const [kind, spec = ''] = line.trim().split(/\s+(.*)/);
    await ask({ ask: 'player', line: { game: kind }, player: spec });
    return tunedPlayer(kind, spec);
  }));
}

/** @param {File} file @returns {Promise<{found: Kept[], faults: string[]}>} */
async function read(file) {
  const named = (/** @type {string} */ fault) => (file.name ? `In ${file.name}: ${fault}` : fault);
  try {
    const bytes = await encoded(file);
    /** @type {{games: Imported[], faults: string[]}} */
    const { games, faults } = await ask({ ask: 'import', bytes });
    const others = games.length === 0 ? await readOthers(await ask({ ask: 'decode', bytes })) : [];
    if (others.length > 0) return { found: others, faults: [] };
    return { found: games.map(fromImport), faults: (games.length + faults.length > 0 ? faults : ['there is no game']).map(named) };
  } catch (error) {
    if (error instanceof Refusal) return { found: [], faults: [named(messageOf(error))] };
    throw error;
  }
}

/** Adds those that are not there yet, and gives the id of each. @param {Kept[]} games */
async function keepAll(games) {
  const known = new Map((await list()).map((entry) => [entry.source, entry]));
  const [added, restored, now] = [/** @type {Kept[]} */ ([]), /** @type {string[]} */ ([]), Date.now()];
  const ids = games.map((game, place) => {
    const entry = known.get(game.source) ?? { ...game, changed: now - place / games.length };
    if (!known.has(game.source)) added.push(/** @type {Kept} */ (entry));
    if (entry.isDeleted) restored.push(entry.id);
    known.set(game.source, entry);
    return entry.id;
  });
  await Promise.all([add(added), setDeleted(restored, false)]);
  return ids;
}

/** One game is opened, and several are listed. @param {Host} host */
export function importDialog(host) {
  const { chosen, children } = textOrFile('Or paste PGN, .blksgf, .mat, PBN, or records of Plyworks', true);
  openDialog('Import games', children, 'Open', async () => {
    const found = await Promise.all(chosen().map(read));
    const [games, faults] = [found.flatMap((file) => file.found), found.flatMap((file) => file.faults)];
    if (games.length === 0) throw new Refusal(faults[0]);
    if (games.length > 1 || faults.length > 0 || games[0].type === 'player') return host.open({ only: await keepAll(games), faults });
    // Without room to keep it, one game can still be looked at.
    const [id] = await keepAll(games).catch(() => []);
    return host.open((id && (await load(id))) || games[0]);
  });
}

/** @param {Kept} kept @param {string} extension @returns {Promise<string>} */
async function textOf(kept, extension) {
  if (kept.type === 'game') return fileOf(kept.body, extension);
  return kept.type === 'plan' ? planFile(kept.body.plan) : `${kept.kind} ${kept.body.spec}\n`;
}

/** @param {Entry[]} entries @param {string} name @param {string} extension */
async function save(entries, name, extension) {
  const texts = entries[0].type === 'player' ? [`${PLAYERS}\n`] : [];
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
