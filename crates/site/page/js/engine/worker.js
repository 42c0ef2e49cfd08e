// A Web Worker. Its first message is the compiled engine, and each later one a request.

/** @type {Promise<{answer: (request: string) => string, supplyNetwork: (game: string, file: Uint8Array) => void}>} */
let engine;

/** @param {WebAssembly.Module} module @param {string} name */
async function start(module, name) {
  const glue = await import(new URL(`../../wasm/${name}.js`, import.meta.url).href);
  await glue.default({ module_or_path: module });
  return glue;
}

addEventListener('message', async ({ data: { module, name, id, text, network } }) => {
  if (module) {
    engine = start(module, name);
    return;
  }
  try {
    const { answer, supplyNetwork } = await engine;
    if (network) supplyNetwork(network.game, network.file);
    Object.assign(globalThis, { tellProgress: (/** @type {string} */ text) => postMessage({ id, text }) });
    postMessage({ id, text: answer(text) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
});
