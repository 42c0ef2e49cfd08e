// The package's own worker. Each request names its game: one that Plyworks ships, or a module of rules.

import { answerCalls } from './channel.js';
import { rulesAt, search } from './search.js';
import { openStandard } from './standard.js';

/** @type {Awaited<ReturnType<typeof openStandard>> | undefined} */
let standard;

answerCalls(async ({ spec, name, module, ...request }, onProgress) => {
  if (spec) return (standard ??= await openStandard(spec, name))(request, onProgress);
  const { position, player, seed } = request;
  return (await search(await rulesAt(module), position, { player, seed }, onProgress)).report;
});
