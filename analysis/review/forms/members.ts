// Going into a collection, whether its members can be listed or not.
import { joinTrails, numberOf, stringOf } from '../../evaluate/index.js';
import {
  argumentsIn,
  AT,
  call,
  CHOICE,
  constantIn,
  EACH,
  failed,
  literal,
  MEMBER,
  partsOf,
  symbol,
  type Form,
  type Forms,
} from './form.js';

const DEEPEST = 20;
const ITEM = '<item>';

/** Whether any member that is taken out of it is unknown. */
export function isWhollyUnknown(form: Form, depth = 0): boolean {
  const { content, isUnknown } = form.shape;
  if (!isUnknown || depth > DEEPEST || content.kind === 'object') return false;
  const inner = (part: Form | undefined): boolean => !!part && isWhollyUnknown(part, depth + 1);
  if (content.kind !== 'call') return partsOf(form).every(inner);
  if (content.name === EACH) return inner(content.args[1]);
  return content.name === MEMBER || content.name === ITEM || (content.name === AT && inner(content.args[0]));
}

/** What decides the keys of a collection. */
export const keysOf = (collection: Form): Form => argumentsIn(collection, EACH)?.[0] ?? collection;

export const each = (forms: Forms, keys: Form, sample: Form): Form => call(forms, EACH, [keys, sample]);

/** What a loop sees at a key. */
export function itemOf(forms: Forms, collection: Form, key: Form): Form {
  if (argumentsIn(collection, EACH)) return memberOf(forms, collection, key);
  return call(forms, ITEM, [collection, key], { isUnknown: isWhollyUnknown(collection) });
}

/** In the order of a loop. Undefined where they cannot be listed. */
export function entriesOf(forms: Forms, collection: Form): [key: Form, item: Form][] | undefined {
  const { content } = collection.shape;
  const entry = (key: Form, item: Form, name = key): [Form, Form] => [name, takenFrom(collection, key, item)];
  if (content.kind === 'map') {
    const fields = [...content.fields].sort(([a], [b]) => (a < b ? -1 : 1));
    return fields.map(([name, field]) => entry(literal(forms, name), field));
  }
  if (content.kind !== 'list') return undefined;
  return content.items.map((item, i) => entry(literal(forms, i), item, content.isSet ? item : undefined));
}

/** Stands for each key of a collection. `level` tells nested ones apart, whatever the source calls them. */
export const anyKey = (forms: Forms, level: string): Form => symbol(forms, `key ${level}`, 'given');

function takenFrom(source: Form, key: Form, member: Form): Form {
  return {
    shape: member.shape,
    origin: { kind: 'member', source, key, member },
    way: joinTrails(source.way, member.way),
    isSensitive: source.isSensitive || key.isSensitive || member.isSensitive,
  };
}

/** Undefined where the source does not show it. */
function insideCall(forms: Forms, source: Form, key: Form, depth: number): Form | undefined {
  const { content } = source.shape;
  if (content.kind !== 'call' || depth > DEEPEST) return undefined;
  const [first, second, third] = content.args;
  if (!first || !second) return undefined;
  const inner = (part: Form): Form => memberOf(forms, part, key, depth + 1);
  if (content.name === EACH) return call(forms, AT, [second, key]);
  if (content.name === AT) return call(forms, AT, [inner(first), second]);
  if (content.name === CHOICE && third) return choiceOf(forms, first, inner(second), inner(third));
  const last = content.name === 'merge' ? content.args.at(-1)?.shape.content : undefined;
  return last?.kind === 'map' ? last.fields.get(stringOf(constantIn(key)) ?? '') : undefined;
}

function find(forms: Forms, source: Form, key: Form, depth: number): Form {
  const { content } = source.shape;
  const written = constantIn(key);
  const missing = (): Form => failed(forms, [source, key]);
  if (content.kind === 'constant' || source.shape.fails) return missing();
  if (written && content.kind === 'list') return content.items[numberOf(written) ?? -1] ?? missing();
  if (written && content.kind === 'map') return content.fields.get(stringOf(written) ?? '') ?? missing();
  if (written && content.kind === 'object') return content.get(stringOf(written) ?? '') ?? missing();
  const isUnknown = key.shape.isUnknown || isWhollyUnknown(source);
  return insideCall(forms, source, key, depth) ?? call(forms, MEMBER, [source, key], { isUnknown });
}

export function memberOf(forms: Forms, source: Form, key: Form, depth = 0): Form {
  return takenFrom(source, key, find(forms, source, key, depth));
}

export function choiceOf(forms: Forms, test: Form, whenTrue: Form, whenFalse: Form): Form {
  if (whenTrue.shape.id === whenFalse.shape.id && !test.shape.isUnknown) return whenTrue;
  return call(forms, CHOICE, [test, whenTrue, whenFalse], {
    isUnknown: test.shape.isUnknown || (whenTrue.shape.isUnknown && whenFalse.shape.isUnknown),
    fails: test.shape.fails || (whenTrue.shape.fails && whenFalse.shape.fails),
  });
}
