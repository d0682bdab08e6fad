export { blame } from './blame.js';
export { bodyForms, keyAndValue, type Fields } from './bodies.js';
export { fileForm } from './calls.js';
export { asSet, converted } from './conversion.js';
export { formOf, formOfAttribute } from './expressions.js';
export { formOfValue } from './folding.js';
export {
  argumentsIn,
  call,
  CHOICE,
  constantIn,
  createForms,
  holdsSensitive,
  isListed,
  isNullForm,
  listOf,
  literal,
  mapOf,
  objectOf,
  partsOf,
  referred,
  symbol,
  withOrigin,
  type Form,
  type Forms,
  type SymbolRole,
} from './form.js';
export { likenessOf, type Likeness } from './likeness.js';
export { anyKey, each, entriesOf, itemOf, keysOf, memberOf } from './members.js';
export { type Bound, type Place } from './place.js';
export { textIn } from './templates.js';
export { isRetyped } from './typing.js';
