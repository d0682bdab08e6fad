// What a provider takes for the same value.
import { JSON_DOCUMENT, type FieldType } from '../knowledge/index.js';
import {
  argumentsIn,
  asSet,
  converted,
  isNullForm,
  listOf,
  mapOf,
  textIn,
  type Form,
  type Forms,
} from './forms/index.js';

/** As the state holds it: sets in one order, text for a number, and no nulls. Undefined for what is as good as unset. */
export function asStored(forms: Forms, form: Form | undefined, type: FieldType | undefined): Form | undefined {
  if (!form || isNullForm(form)) return undefined;
  if (!type || type.kind === 'dynamic') return form;
  const { content } = (argumentsIn(form, 'toset')?.[0] ?? form).shape;
  if (content.kind === 'list') {
    const element = 'element' in type ? type.element : type;
    const items = content.items.map((item) => asStored(forms, item, element) ?? item);
    if (!items.length) return undefined;
    return type.kind === 'set' ? asSet(forms, items) : listOf(forms, items);
  }
  if (content.kind !== 'map') return 'element' in type || type.kind === 'object' ? form : converted(forms, form, type);
  const fields = new Map<string, Form>();
  for (const [name, field] of content.fields) {
    const own = type.kind === 'object' ? type.fields.get(name)?.type : 'element' in type ? type.element : undefined;
    const stored = asStored(forms, field, own);
    if (stored) fields.set(name, stored);
  }
  return fields.size || type.kind === 'object' ? mapOf(forms, fields) : undefined;
}

function meaningOfJson(text: string | undefined): string | undefined {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return text && JSON.stringify(JSON.parse(text), sorted);
  } catch {
    return undefined;
  }
}

export function isSameDocument(name: string, old: Form, current: Form): boolean {
  const meaning = JSON_DOCUMENT.test(name) && meaningOfJson(textIn(old));
  return !!meaning && meaning === meaningOfJson(textIn(current));
}
