// Takes the place of `index.js` in a site that has none of the games that Plyworks ships.

import { Refusal } from '../engine/messages.js';

const refuse = () => Promise.reject(new Refusal('This site does not have that game.'));

export const GAMES = {};
export const TOWERS = null;
export const TowersPage = null;
export { refuse as checkedPlan, refuse as newPlan, refuse as planFile };
