export { argumentsOf } from './arguments.js';
export { changeOf, doubtsOf } from './changes.js';
export { chosenNodes, comesFromChoice, downstreamOf } from './choices.js';
export { gatesOf } from './gates.js';
export { ignoredReferences, isDottedMapKey, isIgnored } from './ignore-changes.js';
export { inheritedCalls, readsWholeCall } from './inherited-calls.js';
export { addressOf, doubtfulCalls, existsForSure, moduleEnvironment } from './instances.js';
export { memoised, type Cell, type Memo } from './memo.js';
export type { Change, Given, Instance, ModuleInstance, ReadPhase, ReadReason, Run, Scenario } from './model.js';
export { calledModule } from './module-instances.js';
export { opaqueUsersOf } from './opaque-users.js';
export { newSettingsOf, reconfigurationOf, type Reconfiguration } from './provider-settings.js';
export {
  evaluateInModules,
  instancesOfNode,
  mayHaveDoubtfulInstances,
  repetitionsOf,
  valueIn,
  valuesOf,
} from './queries.js';
export { dataSourceTimings, timingOf, type ReadTiming } from './read-timing.js';
export { keyAndValue, repetitionAttribute } from './repetition.js';
export { loadRuntime, type Runtime, type Supplies } from './runtime.js';
export { createRun, FIRST_APPLY, STEADY } from './run.js';
