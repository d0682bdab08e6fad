// `for` expressions and splats.
import { addToGroup, type For } from '../../../parser/index.js';
import { truthOf } from '../../evaluate/index.js';
import { call, constantIn, isNullForm, listOf, literal, mapOf, withOrigin, type Form } from './form.js';
import { anyKey, each, entriesOf, itemOf, keysOf } from './members.js';
import { binding, type FormOf, type Place } from './place.js';
import { joined, textIn } from './templates.js';

interface Pass {
  readonly condition: Form;
  readonly key: Form;
  readonly value: Form;
}

/** The one pass that stands for all, where the members cannot be listed. */
export function anyPass(place: Place, source: Form): { key: Form; item: Form; inside: Place } {
  const key = anyKey(place.forms, `of loop ${place.loops}`);
  return { key, item: itemOf(place.forms, source, key), inside: { ...place, loops: place.loops + 1 } };
}

function passOf(formOf: FormOf, loop: For, outer: Place, key: Form, item: Form): Pass | undefined {
  const place = binding(binding(outer, loop.keyName, key), loop.valueName, item);
  const condition = loop.condition ? formOf(loop.condition, place) : literal(place.forms, true);
  if (truthOf(constantIn(condition)) === false) return undefined;
  return { condition, key: loop.key ? formOf(loop.key, place) : key, value: formOf(loop.value, place) };
}

function gathered({ forms }: Place, shape: For['shape'], passes: readonly Pass[]): Form {
  const values = passes.map(({ value }) => value);
  const isKeyed = shape === 'object' || shape === 'grouped';
  const isSure = passes.every(({ condition, key }) => constantIn(condition) && (!isKeyed || constantIn(key)));
  if (!isSure) {
    const keys = passes.flatMap(({ condition, key }) => [condition, key]);
    return call(forms, `for ${shape}`, [listOf(forms, keys), listOf(forms, values)]);
  }
  if (!isKeyed) return shape === 'text' ? joined(forms, values) : listOf(forms, values);
  const groups = new Map<string, Form[]>();
  for (const { key, value } of passes) addToGroup(groups, textIn(key) ?? '', value);
  const fieldOf = (group: readonly Form[]): Form => (shape === 'object' && group[0]) || listOf(forms, group);
  const whole = mapOf(forms, new Map([...groups].map(([name, group]) => [name, fieldOf(group)])));
  return { ...whole, isSensitive: passes.some(({ key }) => key.isSensitive) };
}

function overUnlisted(formOf: FormOf, loop: For, place: Place, source: Form): Form {
  const { forms } = place;
  const { key, item, inside } = anyPass(place, source);
  const pass = passOf(formOf, loop, inside, key, item);
  if (!pass) return gathered(place, loop.shape, []);
  const keepsKeys = !!constantIn(pass.condition) && pass.key === key;
  const keys = keepsKeys ? keysOf(source) : call(forms, '<picked>', [keysOf(source), pass.condition, pass.key]);
  const all = each(forms, keys, pass.value);
  return loop.shape === 'text' || loop.shape === 'grouped' ? call(forms, `for ${loop.shape}`, [all]) : all;
}

export function loopForm(formOf: FormOf, loop: For, place: Place): Form {
  const source = formOf(loop.collection, place);
  const passes = entriesOf(place.forms, source)?.flatMap(([key, item]) => passOf(formOf, loop, place, key, item) ?? []);
  const result = passes ? gathered(place, loop.shape, passes) : overUnlisted(formOf, loop, place, source);
  const span = { file: place.file, start: loop.start, end: loop.end };
  const whole = withOrigin(result, { kind: 'written', span, inputs: [result, source] });
  return source.isSensitive ? { ...whole, isSensitive: true } : whole;
}

export function splatForm(place: Place, source: Form, later: (item: Form) => Form): Form {
  const { forms } = place;
  const { kind } = source.shape.content;
  if (isNullForm(source)) return listOf(forms, []);
  if (kind === 'object' || kind === 'map' || kind === 'constant') return listOf(forms, [later(source)]);
  const items = entriesOf(forms, source)?.map(([, item]) => later(item));
  return items ? listOf(forms, items) : each(forms, keysOf(source), later(anyPass(place, source).item));
}
