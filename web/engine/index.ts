export { ask, startEngine, useDiagnosed, useEngine } from './client.js';
export { revealPlace, selectEdge, selectNode, showChain, simulateFix, simulateFixAll } from './commands.js';
export type { Diagnosed, FileDiff, Mark, Result } from './protocol.js';
export { isVariablesFile } from './sharing.js';
export type { ShareChoices, Shared } from './sharing.js';
export { supervise } from './supervisor.js';
export { useQuery } from './use-query.js';
