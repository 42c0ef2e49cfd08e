// Specs such as `mcts:c=1.0,nodes=5000`, as far as the page's controls write them.

/** @param {string} spec */
export function readSpec(spec) {
  const [name, rest = ''] = spec.split(/:(.*)/);
  /** @type {Record<string, string>} */
  const options = {};
  for (const part of rest.match(/(?:"[^"]*"|[^,])+/g) ?? []) {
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

/** What a person has typed as an option's value, with a comma between thousands or before decimals. @param {string} typed */
export function optionValue(typed) {
  const text = typed.trim();
  if (/^[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?\D*$/.test(text)) return text.replace(/[, ](?=\d)/g, '');
  if (/^\d*,\d+\D*$/.test(text)) return text.replace(',', '.');
  return text.includes(',') && !text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

export const randomSeed = () => Math.floor(Math.random() * 1e6);
