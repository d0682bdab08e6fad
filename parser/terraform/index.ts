export {
  contentOf,
  headerSpan,
  isDeclaredSensitive,
  isDestroyProvisioner,
  isMetaArgument,
  isMetaBlock,
  iteratorName,
  nestedBlockType,
  textOf,
} from './blocks.js';
export { buildConfiguration, buildForApply, buildWith } from './build-configuration.js';
export { inputFaultsOf } from './call-inputs.js';
export {
  isBorrowedPath,
  isConfigurationPath,
  isConfigurationTemplate,
  isJsonPath,
  isLockPath,
  isManifestPath,
  isOverridePath,
  isTerragruntEntry,
  isTerragruntPath,
  isUnitPath,
  isVariablesPath,
  LOCK_FILE,
  MANIFEST_PATH,
  STACK_FILE,
  STACK_FOLDER,
  UNIT_FILE,
  UNIT_FILES,
} from './file-names.js';
export { functionCallsIn, functionNameOf } from './function-calls.js';
export {
  GIVEN_MODULES_FOLDER,
  givenModulesFile,
  readGivenModules,
  sourceKey,
  type GivenModule,
} from './given-modules.js';
export { VARIABLES_JSON } from './json-schema.js';
export { LINKED_FOLDERS, printLinkedFolders, readLinkedFolders } from './linked-folders.js';
export { printManifest, readManifest, type Installed } from './manifest.js';
export { createModuleLoader, parseFile } from './module-loader.js';
export {
  constantText,
  isLocalSource,
  sourceOfCall,
  subfolderOf,
  type ModuleSource,
  type VariableText,
} from './module-source.js';
export { EVERY_INSTANCE, type Move, type MoveEnd, type MoveStep } from './moves.js';
export { providerAddress, providerKeyOf, readProviderKey, type ProviderKey } from './provider-names.js';
export { NOT_OBJECTS, readsInstance, referencesInBlock, referencesInLocal, THREE_PART_ROOTS } from './references.js';
export { hasComputedSource, localCalls, resolveCalls, type LocalCall, type ResolvedCall } from './resolve-calls.js';
export { findRoots } from './roots.js';
export { passedProviders, providersGivenTo } from './steps/providers.js';
export { callLeadingTo, declarationsOfKind, lacksSource, lineageOf, modulesOf, scopesBelow } from './scopes.js';
export {
  environmentSettings,
  isFromEnvironment,
  readVariableValues,
  UNTOLD_VALUE,
  type VariableSetting,
  type VariableValues,
} from './variable-values.js';
export { lockedVersions, standingOf, versionConstraintsIn, type ProviderRelease } from './provider-versions.js';
export { allowsVersionFrom } from './version-constraint.js';
export type * from './model.js';
