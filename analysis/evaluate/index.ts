export { grantAllowance } from './budget.js';
export { isFunction } from './calls.js';
export { originOf, type Cause } from './cause.js';
export { anyOf, either, lookInside, member, membersOf, type Members } from './collections.js';
export { fieldsOf, itemsOf, list, mapFields, mapping, restOf, sampled } from './containers.js';
export { convertWithinBudget, readType, type Type } from './conversion.js';
export {
  deciderIn,
  derivedFrom,
  doubtOf,
  failure,
  MOST_READS,
  passedOn,
  qualified,
  through,
  undecided,
  worstOf,
} from './doubts.js';
export {
  bind,
  passesLeft,
  type Environment,
  type FunctionRuntime,
  type Meter,
  type Names,
  type Surroundings,
} from './environment.js';
export { applySteps, evaluate, evaluateAttribute } from './expressions.js';
export { workspacePathOf } from './functions/files.js';
export { membersToVisit } from './iteration.js';
export { READS_FILES } from './functions/costs.js';
export { librariesFor, loadFunctions, type Library } from './functions/loading.js';
export { numberOf, plainValue, stringOf, truthOf, type Plain } from './plain.js';
export type { DataFiles, DecodedDocuments, NamePattern, SearchResult } from './runtime.js';
export { asSensitive, isSensitive } from './sensitivity.js';
export { reachOfSplat } from './steps.js';
export { firstHop, hopsOf, joinTrails, lastHop, type Hop, type Trail } from './trail.js';
export { typed, typeOf, typeWithinBudget } from './typing.js';
export {
  constant,
  isContainer,
  isDoubt,
  isNull,
  isSpelledOut,
  NULL,
  opaque,
  OPAQUE,
  type Constant,
  type Doubt,
  type List,
  type Opaque,
  type Value,
} from './value.js';
export { explain } from './wording.js';
