// Playing a plan's game, frame by frame.

import { button, fill, html, select } from '../../dom.js';

/** @import { Frame } from '../../engine/messages.js' */

const TICKS_PER_MS = 60 / 1000;
/** After a longer gap, as in a hidden tab, it goes on from where it was. */
const LONGEST_FRAME_MS = 100;

export class Replay {
  /** @type {Frame[]} */
  #frames = [];
  #place = 0;
  #animation = 0;
  #toggle = button('Run', () => (this.#animation ? this.pause() : this.run()), { class: 'primary' });
  #speed = select([1, 4, 16, 64].map((speed) => [String(speed), `${speed}×`]), '4', { 'aria-label': 'Speed' });
  #seek = html('input', { type: 'range', min: 0, max: 0, value: 0, 'aria-label': 'Time in the game', input: (event) => this.#show(event.target.valueAsNumber) });
  figures = html('div', { class: 'figures' });
  element = html('div', { class: 'row replay' }, this.#toggle, this.#speed, this.#seek);

  /**
   * @param {number} ticksPerFrame
   * @param {{load: () => Promise<Frame[]>, draw: (frame: Frame, tick: number) => void}} host
   */
  constructor(ticksPerFrame, host) {
    this.ticksPerFrame = ticksPerFrame;
    this.host = host;
    this.reset();
  }

  /** Forgets the frames, since the plan has changed. */
  reset() {
    this.pause();
    [this.#frames, this.#place, this.#seek.value, this.#seek.disabled] = [[], 0, '0', true];
    this.#showFigures([1, 0, 100, 50]);
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    fill(this.#toggle, 'Run');
  }

  async run() {
    if (this.#frames.length === 0) this.#frames = await this.host.load();
    const last = this.#frames.length - 1;
    if (last < 0) return;
    this.pause();
    [this.#seek.max, this.#seek.disabled, this.#place] = [String(last), false, this.#place >= last ? 0 : this.#place];
    fill(this.#toggle, 'Pause');
    let before = performance.now();
    const step = () => {
      const gap = Math.min(performance.now() - before, LONGEST_FRAME_MS);
      before = performance.now();
      this.#show(Math.min(last, this.#place + (gap * TICKS_PER_MS * Number(this.#speed.value)) / this.ticksPerFrame));
      if (this.#place < last) this.#animation = requestAnimationFrame(step);
      else this.pause();
    };
    step();
  }

  /** @param {number} place */
  #show(place) {
    const index = Math.floor((this.#place = place));
    const frame = this.#frames[index];
    this.#seek.value = String(index);
    this.host.draw(frame, (index + 1) * this.ticksPerFrame);
    this.#showFigures([frame[0], frame[1], frame[2], frame[3]]);
  }

  /** @param {number[]} figures */
  #showFigures([wave, kills, money, lives]) {
    fill(this.figures, Object.entries({ Wave: wave, Kills: kills, Money: money, Lives: lives, Score: 10 * wave + kills })
      .map(([name, value]) => html('span', { 'data-figure': name }, html('span', { class: 'muted' }, `${name} `), html('strong', {}, String(value)))));
  }
}
