// The package's own worker. Each request names its game: one that Plyworks ships, or a module of rules.

import { answerCalls } from './channel.js';
import { search } from './search.js';
import { openStandard } from './standard.js';

/** @type {Awaited<ReturnType<typeof openStandard>> | undefined} */
let standard;

answerCalls(async ({ spec, name, module, ...request }, onProgress) => {
  if (spec) return (standard ??= await openStandard(spec, name))(request, onProgress);
  const exported = await import(/* @vite-ignore */ /* webpackIgnore: true */ module).catch((error) => {
    // A syntax error does not name its file.
    throw error instanceof SyntaxError ? new SyntaxError(`${module}, or a module that it imports: ${error.message}`) : error;
  });
  const { position, player, seed } = request;
  return (await search(exported.default ?? exported, position, { player, seed }, onProgress)).report;
});
