// Starts the page, and opens the game that its address names.

import { catalogue } from './catalogue.js';
import { fill, html } from './dom.js';
import { ask } from './engine/index.js';
import { keep, readLink, recall } from './files.js';
import { GamePage } from './game/page.js';
import { fromLink } from './game/session.js';
import { icon } from './icons.js';
import { messageOf, notify } from './notice.js';
import { TowersPage } from './towers/page.js';

/** @import { Hello } from './engine/messages.js' */
/** @import { Session } from './game/session.js' */

const TOWERS = 'towers';
const [main, nav, theme] = ['main', 'nav', '#theme'].map((name) => /** @type {Element} */ (document.querySelector(name)));

/** @type {GamePage | TowersPage | undefined} */
let page;

/** @param {Hello} hello */
const pages = (hello) => [...hello.games.map((game) => game.name), ...(hello.towers ? [TOWERS] : [])];

/**
 * @param {Hello} hello
 * @param {string} name
 * @param {{session?: Session, plan?: string | null}} given
 */
function open(hello, name, { session, plan }) {
  page?.close();
  const game = hello.games.find((game) => game.name === name);
  page = game
    ? new GamePage(hello, game, session, (name, session) => open(hello, name, { session }))
    : hello.towers ? new TowersPage(hello.towers, plan) : undefined;
  fill(main, page?.element);
  const title = (/** @type {string} */ name) => (name === TOWERS ? 'Tower defence' : catalogue(name).title);
  fill(nav, pages(hello).map((other) => html('a', { href: `#${other}`, 'aria-current': other === name && 'page' }, title(other))));
  nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  document.title = `${title(name)} · Plyworks`;
  history.replaceState(null, '', `#${name}`);
  keep('page', name);
}

/** @param {Hello} hello */
function route(hello) {
  const { page: wanted, values, isKnown } = readLink();
  const name = [wanted, recall('page'), 'chess'].find((name) => pages(hello).includes(name)) ?? pages(hello)[0] ?? '';
  if (!isKnown) notify('This link is from a newer version of Plyworks.');
  const isUsed = values && isKnown && name === wanted;
  open(hello, name, isUsed ? { session: fromLink(name, values), plan: values.get('plan') } : {});
}

const root = document.documentElement;
root.dataset.theme = recall('theme') ?? '';
fill(theme, icon('theme'));
theme.addEventListener('click', () => {
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  keep('theme', (root.dataset.theme = isDark ? 'light' : 'dark'));
});

try {
  /** @type {Hello} */
  const hello = await ask({ ask: 'hello' });
  addEventListener('hashchange', () => route(hello));
  route(hello);
} catch (error) {
  fill(main, html('p', { class: 'loading' }, `The engine did not start. ${messageOf(error)}`));
}
