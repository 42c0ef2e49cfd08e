// Games as links. A plain game is spelt out, and one with notes or clocks is its file, packed.

import { catalogue } from '../catalogue.js';
import { ask } from '../engine/index.js';
import { Refusal } from '../engine/messages.js';
import { encoded, packed, unpacked } from '../files.js';
import { link } from '../links.js';
import { readSpec } from '../spec.js';
import { PERSON, adopt, fromImport, newGame, readFile, sumUp, tagValue } from './game.js';
import { Tree, resultAt } from './tree.js';
import { fileOf, isReviewed } from './writing.js';

/** @import { Line } from '../engine/messages.js' */
/** @import { Kept } from '../library/store.js' */
/** @import { Game } from './game.js' */
/** @import { Ending } from './tree.js' */

const SEATS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];

/** @param {string | null} result */
export const rewardsOf = (result) => new Map([['first', [1, 0]], ['second', [0, 1]], ['draw', [0.5, 0.5]]]).get(result ?? '');

/** @param {Game} game */
export async function toLink(game) {
  const [tree, { name }] = [new Tree(game.nodes), readSpec(game.spec)];
  const line = tree.mainLine;
  const [moves, ending, ply] = [line.flatMap((node) => node.move ?? []), line.at(-1)?.ending, line.indexOf(tree.node(game.at)) + 1];
  const isAtEnd = ply >= moves.length || (ply === 0 && game.at !== 0);
  const sight = { ply: isAtEnd ? '' : String(ply), flipped: game.flipped ? '1' : '' };
  const hasNotes = line.some((node) => node.comments?.length || node.glyphs?.length || node.leap || node.clock !== undefined);
  const hasTags = game.tags.some(([name]) => name !== 'GameId' && name !== 'Date');
  const players = Object.fromEntries((game.lineup ?? game.seats).map((spec, seat) => [SEATS[seat], spec]));
  if (hasNotes || hasTags || game.comments.length > 0 || game.nodes.length > line.length + 1 || isReviewed(game)) {
    const file = await packed(await fileOf(game, game.file?.extension ?? catalogue(name).extension ?? 'jsonl'));
    return link(name, { ...sight, ...players, clock: game.clock ? `${game.clock.base} ${game.clock.increment}` : '', played: game.origin === 'import' ? '' : '1', file });
  }
  const result = ['first', 'second', 'draw'].find((result) => String(rewardsOf(result)) === String(ending?.rewards));
  return link(name, {
    game: game.spec.includes(':') ? game.spec : '',
    start: game.start ?? '',
    moves: moves.join(' '),
    ...sight,
    ...players,
    ...Object.fromEntries(game.names.map((name, seat) => [`${SEATS[seat]}_name`, name])),
    result: result ?? '',
    rewards: ending && !result ? ending.rewards.join(' ') : '',
    reason: ending?.reason ?? '',
    date: tagValue(game.tags, 'Date'),
  });
}

/** Shows the position after so many moves of the main line, if there are more. @param {Game} game @param {number} ply */
function show(game, ply) {
  const line = new Tree(game.nodes).mainLine;
  if (ply >= 0 && ply < line.filter((node) => !node.ending).length) game.at = line[ply - 1]?.id ?? 0;
}

/** Notes who played a game that came finished. @param {Game} game */
export function closeLineup(game) {
  const tree = new Tree(game.nodes);
  const last = tree.leaf(tree.root);
  if (resultAt(last)) [last.lineup, game.lineup, game.hasEnded] = [game.seats, game.seats, true];
}

/** A game between people. The engine checks it. @param {Line} line @param {{names: string[], ply: number, ending: any}} rest */
export async function fromLine({ game: spec, start, moves }, { names, ply, ending }) {
  const kept = newGame({ game: spec, start, moves: [] });
  /** @type {Game} */
  const game = kept.body;
  const nodes = moves.map((move, parent) => ({ id: parent + 1, parent, move }));
  adopt(game, { ...(await ask({ ask: 'describe', game: { spec, start, names, nodes, ending } })), tags: game.tags });
  game.seats = game.names.map(() => PERSON);
  kept.kind = readSpec(game.spec).name;
  show(game, ply);
  return kept;
}

/** @param {string} file @param {number} ply */
async function fromFile(file, ply) {
  const { games: [imported], faults } = await ask({ ask: 'import', bytes: await encoded(new Blob([await unpacked(file)])) });
  if (!imported) throw new Refusal(faults[0] ?? 'It holds no game.');
  const kept = fromImport(imported);
  await readFile(kept.body);
  show(kept.body, ply);
  return kept;
}

/** @param {string} name @param {URLSearchParams} values @returns {Promise<Kept>} */
export async function fromLink(name, values) {
  const words = (/** @type {string} */ key) => values.get(key)?.split(' ').filter(Boolean);
  const [file, ply, date] = [values.get('file'), Number.parseInt(values.get('ply') ?? ''), values.get('date')];
  const line = { game: values.get('game') ?? name, start: values.get('start'), moves: words('moves') ?? [] };
  const rewards = words('rewards')?.map(Number) ?? rewardsOf(values.get('result'));
  const reason = ['resignation', 'time'].find((reason) => reason === values.get('reason')) ?? 'adjudication';
  const names = SEATS.map((seat) => values.get(`${seat}_name`) ?? '');
  /** @type {Ending | undefined} */
  const ending = rewards && { rewards, reason };
  const kept = file ? await fromFile(file, ply) : await fromLine(line, { names, ply, ending });
  /** @type {Game} */
  const game = kept.body;
  game.seats = game.seats.map((_, seat) => values.get(SEATS[seat]) ?? PERSON);
  closeLineup(game);
  const [base, increment] = words('clock')?.map(Number) ?? [];
  if (base > 0 && increment >= 0) game.clock = { base, increment };
  game.flipped = values.has('flipped');
  if (file ? values.has('played') : line.moves.length > 0 || names.some(Boolean)) game.origin = 'link';
  if (date) game.tags.push(['Date', date]);
  return sumUp(kept);
}
