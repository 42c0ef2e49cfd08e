// The page of tower defence: a plan is placed by hand or bred, and then watched.

import { copyable, openDialog, textOrFile } from '../dialog.js';
import { button, capitalised, card, fill, html, svg } from '../dom.js';
import { ask } from '../engine/index.js';
import { download, keep, link, recall } from '../files.js';
import { iconButton } from '../icons.js';
import { complain, notify } from '../notice.js';
import { Evolution } from './evolution.js';
import { Field, towerShape } from './field.js';
import { Replay } from './replay.js';

/** @import { Battle, Entry, TowerKind, TowerMap } from '../engine/messages.js' */

const MAX_ENTRIES = 500;
const RULES = [
  'Monsters walk the road in ever stronger waves, and each one that gets through takes lives. Kills earn money.',
  'Pick a kind of tower and place it; click a tower to remove it. They are built in your order, as the money allows.',
  'The score is 10 for each wave and 1 for each kill. 190 is a pass.',
];

const picture = (/** @type {string} */ kind) => svg('svg', { class: 'portrait', viewBox: '-60 -60 120 120', 'aria-hidden': 'true' }, towerShape(kind));
const write = (/** @type {Entry} */ { kind, cell }) => `${kind}@${cell}`;

export class TowersPage {
  /** The entries, as the engine writes them. @type {string[]} */
  #plan = [];
  #file = '';
  #asking = new AbortController();
  #score = html('h2', { role: 'status' });
  #list = html('ol', { class: 'entries' });

  /** @param {TowerMap} map @param {string | null} [given] a plan from a link */
  constructor(map, given) {
    let [chosen] = map.kinds;
    this.field = new Field(map, {
      kind: () => chosen,
      place: (cell) => this.#edit([...this.#plan, `${chosen.name}@${cell}`]),
      remove: (place) => this.#edit(this.#plan.toSpliced(place, 1)),
    });
    this.replay = new Replay(map.ticksPerFrame, {
      load: () => ask({ ask: 'battle', plan: this.#plan.join(' '), frames: true }, this.#asking).then(({ frames }) => frames, (error) => (complain(error), [])),
      draw: (frame, tick) => this.field.showFrame(frame, tick),
    });
    let putAway = '';
    this.evolution = new Evolution({
      started: () => (putAway = this.#plan.join(' ')),
      improved: (plan) => this.#set(plan).catch(complain),
      ended: (plan) => this.#set(plan).then(() => (this.#offerUndo(putAway), this.replay.run()), complain),
    });
    const choice = (/** @type {TowerKind} */ kind) => html('label', { class: 'kind' },
      html('input', { type: 'radio', name: 'kind', checked: kind === chosen, change: () => (chosen = kind) }),
      picture(kind.name),
      html('span', {}, html('strong', {}, `${capitalised(kind.name)}, for ${kind.cost}`),
        html('span', { class: 'muted' }, `Hits ${kind.damage} every ${(kind.reload / 60).toFixed(1)} s, range ${kind.range}`)));
    const menu = html('div', { class: 'card menu three' },
      button('Clear', () => (this.#offerUndo(this.#plan.join(' ')), this.#edit([]))), button('Import', () => this.#import()), button('Share', () => this.#share()));
    this.element = html('div', { class: 'game towers', 'data-game': 'towers' },
      html('div', { class: 'centre' }, this.replay.figures, html('div', { class: 'board-frame' }, this.field.element), this.replay.element),
      html('div', { class: 'right' }, card('Towers', 'kinds', map.kinds.map(choice)), html('section', { class: 'card plan' }, this.#score, this.#list)),
      html('div', { class: 'left' }, menu, this.evolution.element, card('Rules', 'rules', RULES.map((rule) => html('p', {}, rule)))));
    const kept = String(recall('towers') ?? '');
    this.#set(given ?? kept).then(() => given && this.#offerUndo(kept), (error) => (complain(error), this.#set(kept))).catch(complain);
  }

  close() {
    this.evolution.cancel();
    this.replay.pause();
    this.#asking.abort();
  }

  /** @param {string} plan */
  #offerUndo(plan) {
    if (plan) notify('The last plan was put away.', () => this.#set(plan).catch(complain));
  }

  /** @param {string[]} plan */
  #edit(plan) {
    this.evolution.cancel();
    this.#set((this.#plan = plan).join(' ')).catch(complain);
  }

  /** Shows a plan, unless the engine refuses it. @param {string} plan */
  async #set(plan) {
    this.#asking.abort();
    this.#asking = new AbortController();
    /** @type {Battle} */
    const { score, wave, kills, entries, open, file } = await ask({ ask: 'battle', plan }, this.#asking);
    if (entries.length > MAX_ENTRIES) throw new Error(`The page shows plans of up to ${MAX_ENTRIES} towers.`);
    [this.#plan, this.#file] = [entries.map(write), file];
    keep('towers', this.#plan.join(' '));
    this.replay.reset();
    this.field.showPlan(entries, open);
    fill(this.#score, entries.length > 0 ? `This plan scores ${score}: wave ${wave}, ${kills} kills` : 'Place a tower on the map');
    fill(this.#list, entries.map(({ kind, cell, tick, kills, fate }, place) => html('li', {},
      picture(kind),
      html('span', { class: 'line' }, html('strong', {}, `${cell} `), html('span', { class: 'muted' }, tick === null ? fate : `${fate}, killed ${kills}`)),
      place > 0 && iconButton('up', 'Build it sooner', () => this.#edit(this.#plan.toSpliced(place - 1, 2, this.#plan[place], this.#plan[place - 1]))),
      iconButton('remove', 'Remove it', () => this.#edit(this.#plan.toSpliced(place, 1))))));
  }

  #import() {
    const { text, children } = textOrFile('A plan, such as slammer@12,4 thrower@20,6');
    openDialog('Import a plan', children, 'Open', async () => {
      const old = this.#plan.join(' ');
      this.evolution.cancel();
      await this.#set(text.value);
      this.#offerUndo(old);
    });
  }

  #share() {
    const plan = this.#plan.join(' ');
    openDialog('Share', [copyable('Link', link('towers', { plan })), copyable('Plan', plan)], 'Download', () => download('plan.txt', this.#file));
  }
}
