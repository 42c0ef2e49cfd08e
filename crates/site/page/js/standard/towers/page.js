// The page of tower defence: a plan is placed by hand or bred, and then watched.

import { copyable, openDialog, textOrFile } from '../../dialog.js';
import { button, capitalised, card, fill, html, svg } from '../../dom.js';
import { ask } from '../../engine/index.js';
import { Refusal } from '../../engine/messages.js';
import { download, encoded } from '../../files.js';
import { iconButton } from '../../icons.js';
import { keep, newKept, today } from '../../library/store.js';
import { link } from '../../links.js';
import { attempt, complain, notice, notify } from '../../notice.js';
import { Evolution } from './evolution.js';
import { Field, towerShape } from './field.js';
import { Replay } from './replay.js';

/** @import { Battle, Entry, TowerKind, TowerMap } from '../../engine/messages.js' */
/** @import { Host } from '../../library/page.js' */
/** @import { Kept } from '../../library/store.js' */

export const TOWERS = 'towers';
const MAX_ENTRIES = 500;
const RULES = [
  'Monsters walk the road in ever stronger waves, and each one that gets through takes lives. Kills earn money.',
  'Pick a kind of tower and place it; click a tower to remove it. They are built in your order, as the money allows.',
  'The score is 10 for each wave and 1 for each kill. 190 is a pass.',
];

const picture = (/** @type {string} */ kind) => svg('svg', { class: 'portrait', viewBox: '-60 -60 120 120', 'aria-hidden': 'true' }, towerShape(kind));
const write = (/** @type {Entry} */ { kind, cell }) => `${kind}@${cell}`;

/** @param {string} plan @returns {Kept} */
export const newPlan = (plan, name = 'A plan of towers') => ({ ...newKept('plan', TOWERS, { plan }), names: [name], date: today(), isBlank: plan === '' });

/** @param {string} plan @returns {Promise<Battle>} */
async function battleOf(plan) {
  const battle = await ask({ ask: 'battle', plan });
  if (battle.entries.length > MAX_ENTRIES) throw new Refusal(`The page shows plans of up to ${MAX_ENTRIES} towers.`);
  return battle;
}

/** What the library lists of a plan. @param {Battle} battle */
function summary({ score, entries }) {
  const plan = entries.map(write).join(' ');
  return { result: `Score ${score}`, detail: `${entries.length} ${entries.length === 1 ? 'tower' : 'towers'}`, isBlank: plan === '', source: `${TOWERS} ${plan}`, body: { plan } };
}

/** @param {string} plan @returns {Promise<Kept>} */
export const checkedPlan = async (plan) => ({ ...newPlan(plan), ...summary(await battleOf(plan)) });

/** @param {string} plan */
export const planFile = async (plan) => (await battleOf(plan)).file;

export class TowersPage {
  #closing = new AbortController();
  #queue = Promise.resolve();
  /** Whether an evolution has made the plan shown. */
  #isBreeding = false;
  #score = html('h2', { role: 'status' });
  #list = html('ol', { class: 'entries' });

  /** @param {Host} host @param {Kept} kept */
  static async of(host, kept) {
    return new TowersPage(host, await ask({ ask: 'map' }), kept, await battleOf(kept.body.plan));
  }

  /** @param {Host} host @param {TowerMap} map @param {Kept} kept @param {Battle} battle */
  constructor(host, map, kept, battle) {
    let [chosen] = map.kinds;
    this.host = host;
    this.kept = kept;
    this.battle = battle;
    this.field = new Field(map, {
      kind: () => chosen,
      place: (cell) => this.#edit((plan) => [...plan, `${chosen.name}@${cell}`]),
      remove: (place) => this.#remove(place),
    });
    const load = () => ask({ ask: 'battle', plan: this.kept.body.plan, frames: true }, this.#closing);
    this.replay = new Replay(map.ticksPerFrame, {
      load: () => load().then(({ frames }) => frames, (error) => (complain(error, () => this.replay.run()), [])),
      draw: (frame, tick) => this.field.showFrame(frame, tick),
    });
    this.evolution = new Evolution({
      started: () => (this.#isBreeding = false),
      improved: (plan) => this.#breed(plan).catch(complain),
      ended: (plan) => attempt(() => this.#breed(plan).then(() => this.replay.run())),
    });
    const choice = (/** @type {TowerKind} */ kind) => html('label', { class: 'kind' },
      html('input', { type: 'radio', name: 'kind', checked: kind === chosen, change: () => (chosen = kind) }),
      picture(kind.name),
      html('span', {}, html('strong', {}, `${capitalised(kind.name)}, for ${kind.cost}`),
        html('span', { class: 'muted' }, `Hits ${kind.damage} every ${(kind.reload / 60).toFixed(1)} s, range ${kind.range}`)));
    const menu = html('div', { class: 'card menu three' },
      button('New plan', () => attempt(() => host.open(newPlan('')))), button('Import', () => this.#import()), button('Share', () => this.#share()));
    this.side = html('div', { class: 'right' }, card('Towers', 'kinds', map.kinds.map(choice)), html('section', { class: 'card plan' }, this.#score, this.#list));
    this.element = html('div', { class: 'game towers', 'data-game': TOWERS },
      html('div', { class: 'centre' }, this.replay.figures, html('div', { class: 'board-frame' }, this.field.element), this.replay.element),
      this.side,
      html('div', { class: 'left' }, menu, this.evolution.element, card('Rules', 'rules', RULES.map((rule) => html('p', {}, rule)))));
  }

  start() {
    this.side.prepend(notice);
    this.#show(this.battle);
    if (!this.kept.isBlank) keep(this.kept, true);
  }

  close() {
    this.evolution.cancel();
    this.replay.pause();
    this.#closing.abort();
  }

  /** Shows and keeps a plan in its turn, unless the engine fails. @param {() => string} plan @param {() => void} accepted */
  #set(plan, accepted) {
    const done = this.#queue.then(async () => {
      const battle = await battleOf(plan());
      if (this.#closing.signal.aborted) return;
      accepted();
      this.#show(battle);
      keep(this.kept);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {(plan: string[]) => string[]} change */
  #edit(change) {
    this.evolution.cancel();
    return attempt(() => this.#set(() => change(this.battle.entries.map(write)).join(' '), () => {}));
  }

  /** @param {number} place */
  #remove(place) {
    const tower = write(this.battle.entries[place]);
    this.#edit((plan) => plan.filter((other, at) => other !== tower || (plan[place] === tower && at !== place)));
  }

  /** What is bred is a plan of its own, beside the person's. @param {string} plan */
  #breed(plan) {
    return this.#set(() => plan, () => {
      if (this.#isBreeding) return;
      if (!this.kept.isBlank) notify('The earlier plan is in My games.');
      [this.kept, this.#isBreeding] = [newPlan(plan, 'An evolved plan of towers'), true];
      this.host.moved();
    });
  }

  /** @param {Battle} battle */
  #show(battle) {
    const { score, wave, kills, entries, open } = (this.battle = battle);
    Object.assign(this.kept, summary(battle));
    this.replay.reset();
    this.field.showPlan(entries, open);
    fill(this.#score, entries.length > 0 ? `This plan scores ${score}: wave ${wave}, ${kills} kills` : 'Place a tower on the map');
    fill(this.#list, entries.map(({ kind, cell, tick, kills, fate }, place) => html('li', {},
      picture(kind),
      html('span', { class: 'line' }, html('strong', {}, `${cell} `), html('span', { class: 'muted' }, tick === null ? fate : `${fate}, killed ${kills}`)),
      place > 0 && iconButton('up', 'Build it sooner', () => this.#edit((plan) => (plan[place] ? plan.toSpliced(place - 1, 2, plan[place], plan[place - 1]) : plan))),
      iconButton('remove', 'Remove it', () => this.#remove(place)))));
  }

  #import() {
    const { chosen, children } = textOrFile('Or paste a plan, such as slammer@12,4 thrower@20,6', false);
    openDialog('Import a plan', children, 'Open', async () => this.host.open(newPlan(await ask({ ask: 'decode', bytes: await encoded(chosen()[0]) }))));
  }

  #share() {
    const { plan } = this.kept.body;
    openDialog('Share', [copyable('Link', link(TOWERS, { plan })), copyable('Plan', plan)], 'Download', () => download('plan.txt', this.battle.file));
  }
}
