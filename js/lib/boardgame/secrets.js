// Guessing what a player cannot see, in a game that does not say how. It uses only the player's view and the rules.
//
// Random games show what `playerView` hides. The hidden parts of those that look most like the real one are grafted
// onto the view. Where those parts turn out to be cards, they are dealt afresh from the ones that the player has not seen.

import { copied, isObject, same, shuffled } from '../plain.js';

/** @import { World } from './flow.js' */
/** @typedef {{world: World, view: World}} Example */
/** A hidden element of a list. The keys lead to that list, and so does the pattern, with `*` for each index.
 * @typedef {{keys: string[], at: number, pattern: string, token: string}} Slot */
/** @typedef {{slots: Slot[], seen: Map<string, string[]>, numbers: Map<string, number>, hiddenLists: Map<string, any[]>}} Census */

const EXAMPLES_STUDIED = 500;
/** A pack's rarest hands may never come up in the random games, so a rule may be broken in this share of them. */
const TOLERANCE = 0.1;

/** What a player sees. @param {any} game @param {World} world @param {string} playerID @returns {World} */
export function viewOf(game, { G, ctx, data }, playerID) {
  const shown = (/** @type {any} */ { name, playerView }) => [name, playerView ? playerView({ G, ctx, game, data: data[name], playerID }) : data[name]];
  return { G: game.playerView ? game.playerView({ G, ctx, playerID }) : G, ctx, data: Object.fromEntries((game.plugins ?? []).map(shown)) };
}

/** How much two views differ. Their shapes count most. @param {any} one @param {any} other @returns {number} */
function distance(one, other) {
  if (!isObject(one) || !isObject(other)) return one === other ? 0 : typeof one === typeof other ? 1 : 10;
  return [...new Set([...Object.keys(one), ...Object.keys(other)])].reduce((sum, key) => sum + distance(one[key], other[key]), 0);
}

/** @param {any} one @param {any} other */
const stageDistance = (one, other) =>
  Math.abs(one.turn - other.turn) + (one.phase === other.phase ? 0 : 1000) + (one.currentPlayer === other.currentPlayer && same(one.activePlayers, other.activePlayers) ? 0 : 100);

/** @param {any[]} list @param {number} length */
const resized = (list, length) => Array.from({ length: list.length > 0 ? length : 0 }, (_, at) => list[at % list.length]);

/** Fills in `seen` as `whole` fills in `shown`. @param {any} seen @param {any} shown @param {any} whole @returns {any} */
function graft(seen, shown, whole) {
  if (same(shown, whole)) return seen;
  if (typeof seen === 'number' && Array.isArray(whole)) return shown === whole.length ? resized(whole, seen) : whole;
  if (![seen, shown, whole].every((part) => isObject(part) && Array.isArray(part) === Array.isArray(whole))) {
    const isMask = same(seen, shown) || (isObject(seen) && isObject(shown) && Array.isArray(seen) === Array.isArray(shown));
    return isMask ? whole : seen;
  }
  if (!Array.isArray(whole)) {
    const keys = [...new Set([...Object.keys(whole), ...Object.keys(seen)])].filter((key) => !(key in shown) || (key in seen && key in whole));
    return Object.fromEntries(keys.map((key) => [key, key in shown ? graft(seen[key], shown[key], whole[key]) : key in seen ? seen[key] : whole[key]]));
  }
  if (shown.length !== whole.length) return [...seen, ...whole.slice(shown.length)];
  const masked = whole.findIndex((item, at) => !same(item, shown[at]));
  return seen.map((/** @type {any} */ item, /** @type {number} */ at) => {
    const like = at < whole.length && (!same(shown[at], whole[at]) || !same(item, shown[masked])) ? at : masked;
    return graft(item, shown[like], whole[like]);
  });
}

/** Whether it could be a card. @param {any} value */
const isToken = (value) => (isObject(value) ? !Array.isArray(value) && !Object.values(value).some(isObject) : value !== null && value !== undefined);

/** What a world hides from a view, and what it shows. @param {World} world @param {World} view */
function censusOf(world, view) {
  /** @type {Census} */
  const census = { slots: [], seen: new Map(), numbers: new Map(), hiddenLists: new Map() };
  /** @param {any} whole @param {any} shown @param {string[]} keys @param {string} pattern */
  function visit(whole, shown, keys, pattern) {
    const path = keys.join('.');
    if (typeof shown === 'number') census.numbers.set(path, shown);
    if (isToken(whole) && same(whole, shown)) census.seen.set(pattern, [...(census.seen.get(pattern) ?? []), JSON.stringify(whole)]);
    if (Array.isArray(whole) && !same(whole, shown)) census.hiddenLists.set(path, whole);
    for (const key of new Set([whole, shown].flatMap((part) => (isObject(part) ? Object.keys(part) : [])))) {
      const [item, itsView] = [whole, shown].map((part) => (isObject(part) ? part[key] : undefined));
      const isPartlySeen = isObject(item) && isObject(itsView) && Object.keys(item).some((field) => item[field] === itsView[field]);
      if (Array.isArray(whole) && isToken(item) && item !== itsView && !isPartlySeen) census.slots.push({ keys, at: Number(key), pattern, token: JSON.stringify(item) });
      else visit(item, itsView, [...keys, key], `${pattern}.${Array.isArray(whole) ? '*' : key}`);
    }
  }
  visit({ G: world.G, data: world.data }, { G: view.G, data: view.data }, [], '');
  return census;
}

/** @param {string[]} tokens */
function tally(tokens) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}

export class Secrets {
  #games;
  #view;
  /** The most copies of each token that are ever hidden. @type {Map<string, number>} */
  #pack = new Map();
  /** The tokens that each pattern of hidden list may hold. @type {Map<string, Set<string>>} */
  #allowed = new Map();
  /** The patterns at which a token that is seen is not hidden too. @type {string[]} */
  #accounted = [];
  /** The path of a number that is seen, and that of the hidden list which it counts. @type {[string, string][]} */
  #counters = [];

  /** @param {World[][]} games the positions in which the player was to move, in some random games @param {(world: World) => World} view */
  constructor(games, view) {
    this.#view = view;
    this.#games = games.map((worlds) => worlds.map((world) => ({ world, view: view(world) }))).filter((examples) => examples.length > 0);
    const all = this.#games.flat();
    const censuses = all.filter((_, at) => at % Math.ceil(all.length / EXAMPLES_STUDIED) === 0).map(({ world, view }) => censusOf(world, view));
    this.#learnCards(censuses);
    this.#learnCounters(censuses);
  }

  /** @param {Census[]} censuses */
  #learnCards(censuses) {
    const hidden = censuses.map(({ slots }) => slots.map(({ token }) => token));
    const raise = (/** @type {string[]} */ tokens) => tally(tokens).forEach((count, token) => this.#pack.set(token, Math.max(count, this.#pack.get(token) ?? 0)));
    hidden.forEach(raise);
    const together = (/** @type {string} */ pattern) =>
      censuses.map(({ seen }, at) => [(seen.get(pattern) ?? []).filter((token) => this.#pack.has(token)), hidden[at]]).filter(([seen]) => seen.length > 0).map((both) => both.flat());
    const isTooMany = (/** @type {string[]} */ tokens) => [...tally(tokens)].some(([token, count]) => count > (this.#pack.get(token) ?? 0));
    this.#accounted = [...new Set(censuses.flatMap(({ seen }) => [...seen.keys()]))].filter((pattern) => {
      const cases = together(pattern);
      return cases.filter(isTooMany).length < TOLERANCE * cases.length;
    });
    this.#accounted.flatMap(together).forEach(raise);
    for (const slot of censuses.flatMap(({ slots }) => slots)) this.#allowed.set(slot.pattern, (this.#allowed.get(slot.pattern) ?? new Set()).add(slot.token));
    // Any other list, such as of dice or ships, may have an order of its own, and is left as its random game had it.
    const cards = new Set(censuses.flatMap(({ seen }) => this.#accounted.flatMap((pattern) => seen.get(pattern) ?? [])));
    for (const [pattern, tokens] of this.#allowed) if (![...tokens].some((token) => cards.has(token))) this.#allowed.delete(pattern);
  }

  /** @param {Census[]} censuses */
  #learnCounters(censuses) {
    for (const list of new Set(censuses.flatMap(({ hiddenLists }) => [...hiddenLists.keys()]))) {
      const cases = censuses.filter(({ hiddenLists }) => hiddenLists.has(list));
      const counts = (/** @type {string} */ path) => cases.every(({ numbers, hiddenLists }) => numbers.get(path) === hiddenLists.get(list)?.length);
      const counter = [...cases[0].numbers.keys()].find(counts);
      if (counter) this.#counters.push([counter, list]);
    }
  }

  /** Gives a function that makes a world which fits a view. @param {World} seen @returns {(random: () => number) => World} */
  guesser(seen) {
    const stage = (/** @type {Example} */ { world }) => stageDistance(world.ctx, seen.ctx);
    const nearest = Math.min(...this.#games.map((examples) => Math.min(...examples.map(stage))));
    const guesses = this.#games.flatMap((examples) => {
      const near = examples.filter((example) => stage(example) === nearest).map((example) => ({ ...example, distance: distance(example.view.G, seen.G) }));
      return near.sort((one, other) => one.distance - other.distance).slice(0, 1).map((example) => this.#grafted(seen, example));
    });
    if (guesses.length === 0) throw new Error("the bot cannot guess what playerView hides, since no random game reaches this player's turn; give it the option `redeal`");
    const fits = (/** @type {World} */ world) => same(this.#view(world), seen);
    const fitting = guesses.filter(fits);
    const dealers = (fitting.length > 0 ? fitting : guesses).map((guess) => ({ guess, deal: this.#dealer(guess, seen) }));
    return (random) => {
      const { guess, deal } = dealers[Math.floor(random() * dealers.length)];
      const dealt = deal(random);
      return fitting.length === 0 || fits(dealt) ? dealt : guess;
    };
  }

  /** @param {World} seen @param {Example} example @returns {World} */
  #grafted(seen, { world, view }) {
    const guess = copied({ G: graft(seen.G, view.G, world.G), ctx: seen.ctx, data: graft(seen.data, view.data, world.data) });
    const { numbers, hiddenLists } = censusOf(guess, seen);
    for (const [counter, path] of this.#counters) {
      const [length, list] = [numbers.get(counter), hiddenLists.get(path)];
      if (length !== undefined) list?.splice(0, list.length, ...copied(resized(list, length)));
    }
    return guess;
  }

  /** Gives a function that deals a guess's hidden cards afresh. @param {World} guess @param {World} view @returns {(random: () => number) => World} */
  #dealer(guess, view) {
    if (this.#allowed.size === 0) return () => guess;
    const { slots, seen } = censusOf(guess, view);
    const known = tally(this.#accounted.flatMap((pattern) => seen.get(pattern) ?? []));
    const unseen = [...this.#pack].flatMap(([token, count]) => Array(Math.max(count - (known.get(token) ?? 0), 0)).fill({ token, card: JSON.parse(token) }));
    return (random) => {
      const [world, left] = [copied(guess), shuffled(unseen, random)];
      for (const { keys, at, pattern } of slots) {
        const place = left.findIndex(({ token }) => this.#allowed.get(pattern)?.has(token));
        if (place >= 0) keys.reduce((/** @type {any} */ part, key) => part[key], world)[at] = left.splice(place, 1)[0].card;
      }
      return world;
    };
  }
}
