// A value as a variable or an argument of some type holds it.
import { numberOf, stringOf, truthOf, type Constant, type Type } from '../../evaluate/index.js';
import { formOfValue } from './folding.js';
import {
  argumentsIn,
  call,
  constantIn,
  isNullForm,
  listOf,
  literal,
  mapOf,
  withOrigin,
  type Form,
  type Forms,
} from './form.js';
import { textIn } from './templates.js';
import { typedAs } from './typing.js';

const convertedConstant = (constant: Constant, { kind }: Type): string | number | boolean | undefined =>
  kind === 'string'
    ? stringOf(constant)
    : kind === 'number'
      ? numberOf(constant)
      : kind === 'bool'
        ? truthOf(constant)
        : undefined;

/** In one order, which for text is Terraform's. */
export function asSet(forms: Forms, items: readonly Form[]): Form {
  const distinct = [...new Map(items.map((item) => [item.shape.id, item])).values()];
  const isText = distinct.every((item) => typeof constantIn(item)?.value === 'string');
  distinct.sort((a, b) => (isText ? ((textIn(a) ?? '') < (textIn(b) ?? '') ? -1 : 1) : a.shape.id - b.shape.id));
  return listOf(forms, distinct, true);
}

function defaultsOf(forms: Forms, type: Type): Form[] {
  if ('element' in type) return defaultsOf(forms, type.element);
  if (type.kind !== 'object') return [];
  return [...type.fields].flatMap(([name, field]) => {
    const fallback = field.fallback && formOfValue(forms, field.fallback, name);
    return [...(fallback ? [literal(forms, name), fallback] : []), ...defaultsOf(forms, field.type)];
  });
}

function convertedFields(forms: Forms, given: ReadonlyMap<string, Form>, type: Type): Map<string, Form> {
  if ('element' in type)
    return new Map([...given].map(([name, field]) => [name, converted(forms, field, type.element)]));
  if (type.kind !== 'object') return new Map(given);
  const fields = new Map<string, Form>();
  for (const [name, { type: own, fallback }] of type.fields) {
    const field = given.get(name) ?? literal(forms, null);
    const byDefault = fallback && isNullForm(field) ? formOfValue(forms, fallback, name) : undefined;
    fields.set(name, byDefault ?? converted(forms, field, own));
  }
  return fields;
}

function convertedShape(forms: Forms, form: Form, type: Type): Form {
  const { content } = form.shape;
  if (content.kind === 'constant') {
    const value = convertedConstant(content.constant, type);
    return value === undefined || value === content.constant.value ? form : literal(forms, value);
  }
  if (content.kind === 'map') {
    const map = mapOf(forms, convertedFields(forms, content.fields, type));
    return type.kind === 'map' ? typedAs(map, 'collection') : map;
  }
  if (content.kind === 'list' && 'element' in type) {
    const items = content.items.map((item) => converted(forms, item, type.element));
    return typedAs(type.kind === 'set' ? asSet(forms, items) : listOf(forms, items), 'collection');
  }
  if (content.kind === 'list' || content.kind === 'object') return form;
  const defaults = defaultsOf(forms, type);
  const isConverted = argumentsIn(form, '<defaults>')?.[1]?.shape.id === listOf(forms, defaults).shape.id;
  return defaults.length && !isConverted ? call(forms, '<defaults>', [form, listOf(forms, defaults)]) : form;
}

export function converted(forms: Forms, form: Form, type: Type): Form {
  const result = type.kind === 'dynamic' ? form : convertedShape(forms, form, type);
  return result === form ? form : { ...withOrigin(result, form.origin), way: form.way, isSensitive: form.isSensitive };
}
