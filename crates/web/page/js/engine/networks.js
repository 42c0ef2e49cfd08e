// The games' networks, each fetched when its game is first asked about. `cargo xtask site` lists them in the page.

const GAMES = document.querySelector('meta[name="networks"]')?.getAttribute('content')?.split(' ') ?? [];

/** @typedef {{game: string, file: Uint8Array}} Network */
/** @type {Map<string, Promise<Network>>} */
const fetched = new Map();

/** @param {string} game */
async function fetchNetwork(game) {
  try {
    const response = await fetch(new URL(`../../networks/${game}.net`, import.meta.url));
    if (!response.ok) throw new Error(`${response.url} is missing`);
    return { game, file: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    fetched.delete(game);
    throw error;
  }
}

/** @param {string} spec a game, with any options */
export function networkOf(spec) {
  const game = spec.split(':')[0].trim().toLowerCase();
  if (GAMES.includes(game) && !fetched.has(game)) fetched.set(game, fetchNetwork(game));
  return fetched.get(game);
}
