// A game's moves as a tree. The nodes are one flat list, in which a node's first child continues its line.

/** @import { Judged, Thought } from '../engine/messages.js' */

/** @typedef {{rewards: number[], reason: string}} Ending */

/**
 * A move, or an end that the rules did not give. The root is neither.
 * @typedef {object} Node
 * @property {number} id
 * @property {number} parent
 * @property {string} [move]
 * @property {string} [shown]
 * @property {number | null} [seat] who made it; null for chance
 * @property {number[]} [seenBy] unless all see it
 * @property {number[]} [rewards] if it ends the game by the rules
 * @property {Ending} [ending]
 * @property {string[]} [lineup] each seat's player, if it ends the game
 * @property {string} [leap] the position that it leads to, if it is no move by the rules
 * @property {string[]} [preface]
 * @property {string[]} [comments]
 * @property {number[]} [glyphs]
 * @property {string[][]} [tags]
 * @property {number} [clock] the seconds that its seat had left after it
 * @property {number} [spent] the seconds used so far on the next move
 * @property {number} [chances] the first seat's after it, if a search has told them
 * @property {Thought} [thought] why the computer played it
 * @property {Judged} [judged]
 * @property {number[]} [luck] what each seat gained by the run of chance that it ends
 * @property {(number | null)[]} [accuracy] each seat's, if the line that it ends was reviewed
 */

/** @returns {Node} */
export const newRoot = () => ({ id: 0, parent: -1 });

/** The result of a line that ends in a node. @param {Node} node */
export const resultAt = (node) => node.ending?.rewards ?? node.rewards ?? null;

export class Tree {
  /** @type {Map<number, Node>} */
  #byId = new Map();
  /** @type {Map<number, Node[]>} */
  #children = new Map();
  #lastId = 0;

  /** @param {Node[]} nodes which it changes in place @param {Node[]} removed those that may be restored */
  constructor(nodes, removed = []) {
    this.nodes = nodes;
    this.#lastId = removed.reduce((last, { id }) => Math.max(last, id), 0);
    this.#index();
  }

  #index() {
    this.#byId = new Map(this.nodes.map((node) => [node.id, node]));
    this.#children = Map.groupBy(this.nodes, (node) => node.parent);
    this.#lastId = this.nodes.reduce((last, { id }) => Math.max(last, id), this.#lastId);
  }

  /** @param {Node[]} nodes */
  #set(nodes) {
    nodes.forEach((node, place) => (this.nodes[place] = node));
    this.nodes.length = nodes.length;
    this.#index();
  }

  get root() {
    return /** @type {Node} */ (this.#byId.get(0));
  }

  /** The root stands in for one that is missing. @param {number} id */
  node(id) {
    return this.#byId.get(id) ?? this.root;
  }

  /** @param {Node} node */
  children(node) {
    return this.#children.get(node.id) ?? [];
  }

  /** The nodes that lead to one, with it and without the root. @param {Node} node */
  path(node) {
    const path = [];
    for (let each = node; each.id !== 0; each = this.node(each.parent)) path.push(each);
    return path.reverse();
  }

  /** Where a node's line ends. @param {Node} node */
  leaf(node) {
    while (this.children(node).length > 0) [node] = this.children(node);
    return node;
  }

  get mainLine() {
    return this.path(this.leaf(this.root));
  }

  /** The first move of the innermost variation that a node is in. @param {Node} node */
  branch(node) {
    return this.path(node).findLast((each) => this.children(this.node(each.parent))[0] !== each);
  }

  /** @param {Node} parent @param {Partial<Node>} fields @returns {Node} */
  add(parent, fields) {
    const node = { ...fields, id: this.#lastId + 1, parent: parent.id };
    this.#set([...this.nodes, node]);
    return node;
  }

  /** Makes the path to a node the main line. @param {Node} node */
  promote(node) {
    this.#set([...new Set([...this.path(node), ...this.nodes])]);
  }

  /** Takes out a node with all that follows it, and gives what `restore` needs. @param {Node} node */
  remove(node) {
    const gone = new Set([node]);
    for (const each of gone) for (const child of this.children(each)) gone.add(child);
    const removed = this.nodes.filter((each) => gone.has(each));
    this.#set(this.nodes.filter((each) => !gone.has(each)));
    return removed;
  }

  /** @param {Node[]} removed */
  restore(removed) {
    this.#set([...this.nodes, ...removed]);
  }
}
