export {
  GRANTS_PERMISSION,
  IDENTIFYING,
  IDENTITY,
  LOOKED_UP,
  NO_CLOUD,
  OWN_NAME,
  READ_OPTIONS,
  RENAMED,
  STORED_AS_TEXT,
} from './arguments.js';
export { AZURE_HOSTS, BUILT_VALUES, ID_ARGUMENT, NORMALISED, PROVIDER_FACTS } from './built-values.js';
export { categoryOf, type Category } from './categories.js';
export { buildKind, namedOutputs, SHELL, WRAPPER } from './commands.js';
export { isImportable } from './imports.js';
export {
  ARCHIVE_HASHES,
  FILE_FUNCTION,
  FILENAME_IS_PATH,
  PATH_ARGUMENT,
  READ_ARGUMENTS,
  WRITTEN_ARGUMENT,
} from './local-files.js';
export { NAMED_TYPES, type NamedType } from './names.js';
export { echoedArgument, effectOfChange, isPromised, plannedWhenUnset, survivesUpdate } from './planning.js';
export { BUNDLED_PROVIDERS } from './schemas/bundled.js';
export { looksLikeSchemas, readSchemas, schemaFiles } from './schemas/given.js';
export { loadSchemas, schemaOf, type OpenTables, type Schemas } from './schemas/lookup.js';
export { fieldAt, nestedSchema, type Field, type FieldType, type Schema } from './schemas/schema.js';
