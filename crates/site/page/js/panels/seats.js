// Who plays each seat: a person, a level, or an algorithm with its own settings. Tuned players are kept.

import { catalogue } from '../catalogue.js';
import { capitalised, card, field, fill, html, select } from '../dom.js';
import { ask, isServed } from '../engine/index.js';
import { PERSON, USUAL_OPPONENT, tunedPlayer } from '../game/game.js';
import { keep, list } from '../library/store.js';
import { messageOf } from '../notice.js';
import { prefer } from '../preferences.js';
import { optionValue, readSpec, writeSpec } from '../spec.js';
import { token } from './nameplates.js';

/** @import { Setting } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */
/** @import { Kept } from '../library/store.js' */

const LEVEL = 'level';
/** A setting is taken once its typing has paused for so long. */
const TYPING_MS = 400;
/** @type {Record<string, string>} */
const KINDS = { level: 'Computer', strong: 'Full strength', pvs: 'PVS', mcts: 'MCTS', alphabeta: 'Alpha-beta', ismcts: 'ISMCTS', maxn: 'Max-n' };
/** The settings that are always shown, by their labels. The rest are folded away. @type {Record<string, string>} */
const FEATURED = { time: 'Time', depth: 'Depth', simulations: 'Simulations', c: 'Exploration', eval: 'Evaluation', rollouts: 'Rollouts' };
const GRADES = ['beginner', 'beginner', 'casual', 'casual', 'regular', 'regular', 'strong', 'strong', 'expert', 'expert'];

/** @param {string} spec */
const isTuned = (spec) => Object.keys(readSpec(spec).options).some((key) => key !== LEVEL);

class Seat {
  element = html('fieldset', { class: 'seat' });
  #error = html('p', { class: 'error', role: 'alert' });
  #kept = html('optgroup', { label: 'Tuned players' });
  #spec = '';
  /** Counts the choices, so that one which the engine is slow to accept cannot undo a later one. */
  #choices = 0;
  /** The player that is being tuned. Once it has moved, further changes make another. @type {{kept: Kept, moves: number} | null} */
  #draft = null;

  /** @param {Context} context @param {number} seat */
  constructor(context, seat) {
    this.context = context;
    this.seat = seat;
  }

  /** Seats a player, if the engine can make it. @param {string} spec @param {boolean} isSetting whether only a setting has changed */
  async #choose(spec, isSetting) {
    const { table, info } = this.context;
    const { game } = table;
    const choice = ++this.#choices;
    const isStale = () => choice !== this.#choices;
    try {
      if (spec !== PERSON) await ask({ ask: 'player', line: { game: game.spec }, player: spec });
    } catch (error) {
      if (isStale()) return;
      if (!isSetting) this.#build();
      return fill(this.#error, `${messageOf(error)} The player is unchanged.`);
    }
    if (isStale()) return;
    fill(this.#error);
    if (spec === game.seats[this.seat]) return;
    // The controls are rebuilt only for another player, so that the focus stays where it is.
    if (isSetting) this.#spec = spec;
    else this.#draft = null;
    await table.edit(() => {
      if (isStale()) return;
      const seats = (game.seats = game.seats.with(this.seat, spec));
      if (!isSetting && catalogue(info.name).hasEnds && (seats[0] === PERSON) !== (seats[1] === PERSON)) game.flipped = seats[1] === PERSON;
      if (game.origin === 'played') prefer(`seats.${info.name}`, seats);
      table.record(false);
    });
    await this.#keepPlayer(spec);
  }

  async #tuned() {
    return (await list()).filter(({ type, kind, isDeleted }) => type === 'player' && kind === this.context.info.name && !isDeleted).map(({ words }) => words);
  }

  /** @param {string} spec */
  async #keepPlayer(spec) {
    const { table, info } = this.context;
    if (!isTuned(spec) || (await this.#tuned()).includes(spec)) return;
    const moves = table.game.nodes.filter((node) => node.seat === this.seat).length;
    const [player, draft] = [tunedPlayer(info.name, spec), this.#draft?.moves === moves && this.#draft.kept];
    this.#draft = { kept: draft ? Object.assign(draft, player, { id: draft.id, revision: draft.revision }) : player, moves };
    keep(this.#draft.kept);
    await this.#listTuned();
  }

  async #listTuned() {
    const specs = await this.#tuned();
    this.#kept.hidden = specs.length === 0;
    fill(this.#kept, specs.map((spec) => html('option', { value: spec }, spec)));
  }

  update() {
    if (this.#spec !== this.context.table.game.seats[this.seat]) this.#build();
  }

  #build() {
    const { table, info, sides } = this.context;
    const { name, options } = readSpec((this.#spec = table.game.seats[this.seat]));
    const rank = (/** @type {string} */ name) => (Object.keys(KINDS).indexOf(name) + 100) % 100;
    const kinds = info.players.map((player) => player.name).sort((one, other) => rank(one) - rank(other));
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.#kept);
    const kind = select([[PERSON, 'A person'], ...kinds.map((kind) => [kind, KINDS[kind] ?? capitalised(kind)])], name, {
      'aria-label': `${sides[this.seat]} is played by`,
      change: () => ((this.#spec = ''), this.#choose(kind.value === LEVEL ? USUAL_OPPONENT : kind.value, false).then(() => this.update())),
    });
    kind.append(this.#kept);
    const player = info.players.find((player) => player.name === name);
    const about = name !== LEVEL && html('p', { class: 'muted' }, name === 'strong' ? 'The best player that this game has.' : `${capitalised(player?.about ?? '')}.`);
    fill(this.element,
      html('div', { class: 'field' }, html('strong', {}, token(this.seat), sides[this.seat]), kind),
      player && [about || this.#slider(options), ...this.#settings(name, options, player.settings)],
      this.#error);
    if (hadFocus) kind.focus();
    this.#listTuned();
  }

  /** @param {Record<string, string>} options */
  #slider(options) {
    const label = html('span');
    const describe = () => fill(label, `Level ${slider.value}`, html('span', { class: 'muted' }, ` ${GRADES[slider.valueAsNumber - 1]}`));
    /** @type {HTMLInputElement} */
    const slider = html('input', {
      type: 'range', min: 1, max: 10, value: options.level ?? 5,
      'aria-label': `${this.context.sides[this.seat]}'s level`,
      input: describe,
      change: () => this.#choose(writeSpec(LEVEL, Object.assign(options, { level: slider.value })), true),
    });
    describe();
    return html('div', { class: 'field level' }, label, slider);
  }

  /** @param {string} name @param {Record<string, string>} options @param {Setting[]} settings */
  #settings(name, options, settings) {
    const { isTwoSided } = this.context.table.view;
    const isTree = settings.some(({ key }) => key === 'simulations');
    const leaves = isTwoSided ? (isTree ? ['rollouts', 'guided', 'heuristic'] : ['heuristic', 'rollouts']) : ['rollouts', 'points', 'heuristic'];
    /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
    const inputs = {};
    // Rollouts imply their evaluation, and no other can have any.
    const agree = (/** @type {string} */ changed) => {
      if (!inputs.eval || !inputs.rollouts) return;
      if (changed === 'eval' && !['rollouts', 'guided'].includes(inputs.eval.value || (isTree ? 'rollouts' : ''))) options.rollouts = inputs.rollouts.value = '';
      else if (options.rollouts && options.eval !== 'guided') [inputs.eval.value, options.eval] = [isTree ? '' : 'rollouts', isTree ? '' : 'rollouts'];
    };
    const control = (/** @type {Setting} */ setting) => {
      let timer = 0;
      const change = () => {
        clearTimeout(timer);
        // A bare number is taken for seconds.
        options[setting.key] = optionValue(input.value) + (setting.key === 'time' && /\d\s*$/.test(input.value) ? 's' : '');
        agree(setting.key);
        this.#choose(writeSpec(name, options), true);
      };
      const choices = setting.key === 'eval' ? leaves : ['on', 'off'].includes(setting.default) ? ['on', 'off'] : null;
      const placeholder = setting.default || (setting.key === 'time' && name !== LEVEL ? '1s' : 'auto');
      const input = (inputs[setting.key] = choices
        ? select([...(choices.includes(setting.default) ? [] : [['', 'auto']]), ...choices.map((choice) => [choice === setting.default ? '' : choice, choice])], options[setting.key] ?? '', { change })
        : html('input', { value: options[setting.key], placeholder, change, input: () => (clearTimeout(timer), (timer = setTimeout(change, TYPING_MS))), autocomplete: 'off', spellcheck: 'false' }));
      return field(FEATURED[setting.key] ?? capitalised(setting.key.replace('_', ' ')), input, capitalised(setting.about));
    };
    const offered = settings.filter(({ key }) => key !== LEVEL && !(key === 'nodes' && isTree) && (key !== 'threads' || isServed || isTree));
    const featured = Object.keys(FEATURED).flatMap((key) => offered.filter((setting) => setting.key === key && name !== LEVEL));
    const folded = offered.filter((setting) => !featured.includes(setting));
    const meanings = html('dl', {}, offered.flatMap(({ key, about }) => [html('dt', {}, FEATURED[key] ?? capitalised(key.replace('_', ' '))), html('dd', {}, about)]));
    const controls = [...featured.map(control), html('details', {}, html('summary', {}, 'More settings'), folded.map(control), meanings)];
    agree('');
    return controls;
  }
}

export class Seats {
  /** @param {Context} context */
  constructor(context) {
    this.seats = context.sides.map((_, seat) => new Seat(context, seat));
    this.element = card('Players', 'seats', this.seats.map((seat) => seat.element));
  }

  update() {
    for (const seat of this.seats) seat.update();
  }
}
