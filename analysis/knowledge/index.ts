export { IDENTITY, LOOKED_UP, NO_CLOUD, OWN_NAME, STORED_AS_TEXT } from './arguments.js';
export { BUILT_FILE, FOLLOWS_CONTENT, FOLLOWS_FILE, HASH_ATTRIBUTE, HASH_FUNCTION, NOT_DEPLOYED } from './artefacts.js';
export * from './bindings/index.js';
export { BUILT_VALUES, ID_ARGUMENT, NORMALISED, OTHER_FORMAT, PLACEHOLDERS, type Placeholder } from './built-values.js';
export { categoryOf, type Category } from './categories.js';
export { CONTAINER_TYPES, type ContainerType, type Guard } from './containers.js';
export { buildFolder, buildKind, namedOutputs, PACKAGES_FOLDER, SHELL, WRAPPER } from './commands.js';
export { isAlwaysSet, isIdentity } from './identities.js';
export { creationBy, type Creation } from './creators.js';
export { CREDENTIALS, SECRET_ATTRIBUTE, SECRET_NAME } from './credentials.js';
export { isGeneratedAnew } from './generated-ids.js';
export { UPDATED_IN_PLACE } from './in-place.js';
export { HELD_TYPES, MAY_HOLD, MOVABLE_PLACES, type HeldType } from './in-use.js';
export {
  ARCHIVE,
  ARCHIVE_HASHES,
  FILE_FUNCTION,
  FILENAME,
  LATER_ARCHIVE_HASHES,
  PATH_ARGUMENT,
  PATH_IF_RELATIVE,
  opensFile,
  READ_ARGUMENTS,
  SOURCE_IS_PATH,
  WRITTEN_ARGUMENT,
  COMMAND_ARGUMENT,
} from './local-files.js';
export {
  IDENTIFYING,
  ONLY_COMPUTES,
  ONLY_RENDERS,
  PRIVATE_OR_PUBLIC,
  READ_OPTIONS,
  READS_CURRENT_VERSION,
  RENAMED,
  READS_OTHERWISE,
  SAME_ID,
  SEARCH_AREAS,
  SEARCH_FILTER,
  TAGS,
} from './lookups.js';
export { inputsCreating, MODULE_AREAS } from './module-objects.js';
export { NAME_ROWS, SAME_API, USUAL_AREAS, type NameRow, type Naming } from './names.js';
export { mayHaveParentsAt, parentsAt, sharedAreas } from './parents.js';
export type { ProviderTypes } from './schemas/schema.js';
export { providerTypesOf } from './schemas/lookup.js';
export { GRANTS_PERMISSION, IS_ALIAS, NEEDED_WAITS, WORKLOAD_PROVIDER } from './order.js';
export {
  echoedArgument,
  isPromised,
  plannedWhenUnset,
  survivesUpdate,
  tagsJoinedIn,
  usesOlderSdk,
  type JoinedTags,
} from './planning.js';
export { CHECKS_PRINCIPALS, POLICY_KEY, PRINCIPAL_ARGUMENT, PRINCIPAL_KEY } from './policies.js';
export * from './prerequisites/index.js';
export { effectOfChange, isNeverUpdated, isReplacing, isTriggerArgument, type ChangeEffect } from './replacing.js';
export * from './secrets.js';
export { BACKEND_SETTINGS } from './backend-settings.js';
export { BACKENDS, DEFAULT_WORKSPACE, withoutUser, type Backend } from './backends.js';
export { GENERATES_VALUES, OUTPUTS_ATTRIBUTE, STATE_NAMES, STATE_READERS, WORKSPACE_READER } from './states.js';
export { uniqueArgumentsOf, uniqueNameOf, type UniqueName } from './unique-names.js';
export { BUNDLED_PROVIDERS, loadResourceSchemas } from './schemas/bundled.js';
export { isGivenTablePath, looksLikeSchemas, readSchemas, schemaFiles } from './schemas/given.js';
export { hasFactsOn, loadBlockSchema, loadSchemas, schemaOf, type OpenTables, type Schemas } from './schemas/lookup.js';
export { NOT_ASKED, type ReplacementTable } from './schemas/replacements.js';
export { fieldAt, nestedSchema, type Field, type FieldType, type Schema } from './schemas/schema.js';
export {
  defaultOf,
  isUpdatedInPlace,
  JOINED_SETTINGS,
  JSON_DOCUMENT,
  mayFollowUpdate,
  PLACING_SETTING,
  presentNameOf,
} from './changing.js';
