// Who plays each side: a person, a level, or an algorithm with its own settings.

import { catalogue } from '../catalogue.js';
import { capitalised, card, field, fill, html, select } from '../dom.js';
import { ask, isServed } from '../engine/index.js';
import { PERSON, USUAL_OPPONENT } from '../game/session.js';
import { messageOf } from '../notice.js';
import { readSpec, writeSpec } from '../spec.js';
import { token } from './nameplates.js';

/** @import { Setting } from '../engine/messages.js' */
/** @import { Context } from '../game/page.js' */

const LEVEL = 'level';
/** @type {Record<string, string>} */
const KINDS = { level: 'Computer', strong: 'Full strength', pvs: 'PVS', mcts: 'MCTS', alphabeta: 'Alpha-beta' };
/** The settings that are always shown, by their labels. The rest are folded away. @type {Record<string, string>} */
const FEATURED = { time: 'Time', depth: 'Depth', simulations: 'Simulations', c: 'Exploration', eval: 'Evaluation', rollouts: 'Rollouts' };
const GRADES = ['beginner', 'beginner', 'casual', 'casual', 'regular', 'regular', 'strong', 'strong', 'expert', 'expert'];

class Seat {
  element = html('fieldset', { class: 'seat' });
  #error = html('p', { class: 'error', role: 'alert' });
  #spec = '';

  /** @param {Context} context @param {number} side */
  constructor(context, side) {
    this.context = context;
    this.side = side;
  }

  /** Seats a player, if the engine can make it. @param {string} spec */
  async #choose(spec) {
    const { table, game } = this.context;
    try {
      if (spec !== PERSON) await ask({ ask: 'player', line: { game: table.session.line.game }, player: spec });
      // The controls are rebuilt only for another kind, so that the focus stays where it is.
      if (readSpec(spec).name === readSpec(this.#spec).name) this.#spec = spec;
      fill(this.#error);
      await table.change((session) => {
        const seats = session.seats.with(this.side, spec);
        const isTurned = catalogue(game.name).hasEnds && (seats[0] === PERSON) !== (seats[1] === PERSON);
        return { ...session, seats, names: session.names.with(this.side, ''), flipped: isTurned ? seats[1] === PERSON : session.flipped };
      });
    } catch (error) {
      fill(this.#error, messageOf(error));
    }
  }

  update() {
    const { table, game, sides } = this.context;
    if (this.#spec === table.session.seats[this.side]) return;
    const { name, options } = readSpec((this.#spec = table.session.seats[this.side]));
    const rank = (/** @type {string} */ name) => (Object.keys(KINDS).indexOf(name) + 100) % 100;
    const kinds = game.players.map((player) => player.name).sort((one, other) => rank(one) - rank(other));
    const hadFocus = this.element.contains(document.activeElement);
    const kind = select([[PERSON, 'A person'], ...kinds.map((kind) => [kind, KINDS[kind] ?? capitalised(kind)])], name, {
      'aria-label': `${sides[this.side]} is played by`,
      change: () => this.#choose(kind.value === LEVEL ? USUAL_OPPONENT : kind.value),
    });
    const player = game.players.find((player) => player.name === name);
    fill(this.element,
      html('div', { class: 'field' }, html('strong', {}, token(this.side), sides[this.side]), kind),
      player && [this.#slider(name, options), ...this.#settings(name, options, player.settings)],
      this.#error);
    if (hadFocus) kind.focus();
  }

  /** @param {string} name @param {Record<string, string>} options */
  #slider(name, options) {
    const label = html('span');
    const describe = () => fill(label, `Level ${slider.value}`, html('span', { class: 'muted' }, ` ${GRADES[slider.valueAsNumber - 1]}`));
    /** @type {HTMLInputElement} */
    const slider = html('input', {
      type: 'range', min: 1, max: 10, value: name === LEVEL ? (options.level ?? 5) : 10,
      'aria-label': `${this.context.sides[this.side]}'s level`,
      input: describe,
      change: () => this.#choose(writeSpec(LEVEL, Object.assign(name === LEVEL ? options : {}, { level: slider.value }))),
    });
    if (name === LEVEL) describe();
    else fill(label, 'No level');
    return html('div', { class: `field level${name === LEVEL ? '' : ' unused'}` }, label, slider);
  }

  /** @param {string} name @param {Record<string, string>} options @param {Setting[]} settings */
  #settings(name, options, settings) {
    const isTree = settings.some(({ key }) => key === 'simulations');
    const control = (/** @type {Setting} */ setting) => {
      const change = () => {
        // A bare number is taken for seconds.
        options[setting.key] = input.value + (setting.key === 'time' && /\d\s*$/.test(input.value) ? 's' : '');
        this.#choose(writeSpec(name, options));
      };
      const leaves = isTree ? ['rollouts', 'guided', 'heuristic'] : ['heuristic', 'rollouts'];
      const choices = setting.key === 'eval' ? leaves : ['on', 'off'].includes(setting.default) ? ['on', 'off'] : null;
      const placeholder = setting.default || (setting.key === 'time' && name !== LEVEL ? '1s' : 'auto');
      const input = choices
        ? select(choices.map((choice) => [choice === setting.default ? '' : choice, choice]), options[setting.key] ?? '', { change })
        : html('input', { value: options[setting.key], placeholder, change, autocomplete: 'off', spellcheck: 'false' });
      return field(FEATURED[setting.key] ?? capitalised(setting.key.replace('_', ' ')), input, capitalised(setting.about));
    };
    const offered = settings.filter(({ key }) => key !== LEVEL && !(key === 'nodes' && isTree) && (key !== 'threads' || isServed || isTree));
    const featured = Object.keys(FEATURED).flatMap((key) => offered.filter((setting) => setting.key === key && name !== LEVEL));
    const folded = offered.filter((setting) => !featured.includes(setting));
    return [...featured.map(control), html('details', {}, html('summary', {}, 'More settings'), folded.map(control))];
  }
}

export class Seats {
  /** @param {Context} context */
  constructor(context) {
    this.seats = [0, 1].map((side) => new Seat(context, side));
    this.element = card('Players', 'seats', this.seats.map((seat) => seat.element));
  }

  update() {
    for (const seat of this.seats) seat.update();
  }
}
