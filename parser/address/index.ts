export {
  declarationOf,
  hasType,
  insideModule,
  isApplyRole,
  KEYWORDS,
  providerNames,
  withRole,
  withShortProvider,
  type Address,
  type InstanceKey,
  type ModuleStep,
  type NodeKind,
  type Role,
} from './address.js';
export {
  idInside,
  isWithinModule,
  modulePathOf,
  nodeIdsOf,
  parentModule,
  vertexId,
  withoutInstanceKeys,
  withoutRegistry,
} from './ids.js';
export { INSTANCE_KEY, parseAddress, roleOf } from './parse.js';
export { printAddress, printKey, printModule } from './print.js';
