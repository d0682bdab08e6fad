import type { Derivable } from '../../../parser/index.js';

export type FieldType =
  | { readonly kind: 'string' | 'number' | 'bool' | 'dynamic' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: FieldType }
  | { readonly kind: 'object'; readonly fields: Schema };

/** An attribute, or a type of nested block. */
export interface Field {
  /** Nested blocks are objects, or a list, set or map of them. */
  readonly type: FieldType;
  readonly required: boolean;
  readonly optional: boolean;
  /** The provider fills it in when it is not set. A schema does not say this of a nested block. */
  readonly computed: boolean;
  readonly isBlock: boolean;
  /** It is never stored, so it reads as null, and a new value changes nothing. */
  readonly writeOnly: boolean;
  /** Terraform hides its value in what it prints. */
  readonly sensitive: boolean;
}

/** The fields of a resource, a data source or a nested block, by name. */
export type Schema = ReadonlyMap<string, Field>;

/** The fields of each object in a nested block or attribute; undefined for any other type. */
export function nestedSchema(type: FieldType): Schema | undefined {
  if (type.kind === 'object') return type.fields;
  return 'element' in type ? nestedSchema(type.element) : undefined;
}

/** The field at a path of names, such as `['ingress', 'cidr_blocks']`. */
export function fieldAt(schema: Schema | undefined, [name = '', ...rest]: readonly string[]): Field | undefined {
  const field = schema?.get(name);
  return field && rest.length ? fieldAt(nestedSchema(field.type), rest) : field;
}

/** The resource types of one provider. */
export interface ProviderTypes extends Derivable {
  readonly names: () => readonly string[];
  readonly schemaOf: (type: string) => Schema | undefined;
}
