// Specs such as `mcts:c=1.0,nodes=5000`, as far as the page's controls write them.

/** @param {string} spec */
export function readSpec(spec) {
  const [name, rest = ''] = spec.split(/:(.*)/);
  /** @type {Record<string, string>} */
  const options = {};
  for (const part of rest.split(',').filter(Boolean)) {
    const [key, value] = part.split(/=(.*)/);
    // A bare value belongs to the option of the spec's own name, as in `level:3`.
    options[value === undefined ? name : key] = value ?? key;
  }
  return { name, options };
}

/** @param {string} name @param {Record<string, string>} options */
export function writeSpec(name, { [name]: bare, ...options }) {
  const given = Object.entries(options).filter(([, value]) => value.trim() !== '');
  const parts = [bare, ...given.map(([key, value]) => `${key}=${value.trim()}`)].filter(Boolean);
  return parts.length > 0 ? `${name}:${parts.join(',')}` : name;
}

export const randomSeed = () => Math.floor(Math.random() * 1e6);
