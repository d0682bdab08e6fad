export { ask, startEngine, useDiagnosed, useEngine } from './client.js';
export { revealPlace, selectEdge, selectNode, showChain } from './commands.js';
export { simulateFix, simulateFixAll } from './fixing.js';
export type { Diagnosed, FileDiff, Mark, Result, Simulated } from './protocol.js';
export type { Opened, Picked } from './read-picked.js';
export type { ShareChoices, Shared } from './sharing.js';
export { supervise } from './supervisor.js';
export { useQuery } from './use-query.js';
export type { SearchPurpose } from './views.js';
