// A Web Worker. Its first message is the compiled engine, and each later one a request.

/** @type {Promise<{answer: (request: string) => string, supplyNetwork: (game: string, file: Uint8Array) => void}>} */
let engine;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const glue = await import(new URL('../../wasm/engine.js', import.meta.url).href);
  await glue.default({ module_or_path: module });
  return glue;
}

addEventListener('message', async ({ data: { module, id, text, network } }) => {
  if (module) {
    engine = start(module);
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
