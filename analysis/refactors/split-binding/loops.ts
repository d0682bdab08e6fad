import { textOf, type Block, type Expression, type Module, type NameReference } from '../../../parser/index.js';
import { doubtOf } from '../../evaluate/index.js';
import { valuesOf } from '../../predict/index.js';
import { attributesIn, localOf, referencesIn, repetitionArgument, unwrap, variableOf } from '../../editing/index.js';
import { LIST_OF_IDS_IN_A_LOOP, LIST_THAT_MAY_HOLD_IDS } from '../../knowledge/index.js';
import { mayBeNull, spell, type Place } from './place.js';

/** A reason to repeat a new resource: its owner's instances, a `dynamic` block, or a list. */
export interface Loop {
  readonly name: string;
  readonly form: 'count' | 'map' | 'list' | 'strings' | 'condition';
  readonly collection: string;
}

export function ownerLoops(place: Place): Loop[] {
  const repetition = repetitionArgument(place.owner.declaration.block);
  if (!repetition) return [];
  return [
    { name: 'owner', form: repetition.name === 'count' ? 'count' : 'map', collection: spell(place, repetition.value) },
  ];
}

function typeName(module: Module, expression: Expression): string | undefined {
  const inner = unwrap(expression);
  const type =
    inner.kind === 'reference' && inner.steps.length === 1
      ? variableOf(module, inner)?.block.attributes.get('type')?.value
      : undefined;
  return type?.kind === 'call' ? type.name : undefined;
}

export const condition = (name: string, collection: string): Loop => ({ name, form: 'condition', collection });

/** An element of `compact([…])` counts only when it is not empty. A resource's attribute or a literal never is. */
export function unlessEmpty(place: Place, name: string, element: Expression | undefined): Loop[] {
  const isSure = textOf(element) || (element?.kind === 'reference' && element.root.includes('_'));
  return !element || isSure ? [] : [condition(name, `length(compact([${spell(place, element)}])) > 0`)];
}

/** `for_each = CONDITION ? [1] : []` only switches a block on, if its content never reads the iterator. */
export function switchLoop(place: Place, iterator: string, collection: Expression, content: Block): Loop | undefined {
  const choice = unwrap(collection);
  const hasLength = (list: Expression, length: number): boolean =>
    list.kind === 'tuple' && list.items.length === length;
  const isRead = attributesIn(content).some(({ value }) => referencesIn(value).some(({ root }) => root === iterator));
  return choice.kind === 'conditional' && hasLength(choice.whenTrue, 1) && hasLength(choice.whenFalse, 0) && !isRead
    ? condition(iterator, spell(place, choice.condition))
    : undefined;
}

/** A loop over whatever a `dynamic` block accepts. */
export function dynamicLoop(place: Place, name: string, collection: Expression): Loop {
  const [value] = valuesOf(place.run, place.owner, collection);
  const type = typeName(place.owner.module, collection);
  const code = spell(place, collection);
  if (type === 'map' || type === 'object' || (!type && value?.kind === 'mapping'))
    return { name, form: 'map', collection: code };
  // The members of a set are its keys, which a resource accepts only as strings.
  const isSet = type === 'set' || (value?.kind === 'list' && value.form === 'set');
  const hasPlainKeys =
    value?.kind === 'list' && value.items.length > 0 && value.items.every(({ kind }) => kind === 'constant');
  return { name, form: 'list', collection: isSet && !hasPlainKeys ? `tolist(${code})` : code };
}

/** The references in an expression, and in the local values behind it. */
function referencesThroughLocals(module: Module, expression: Expression): NameReference[] {
  const expressions = new Set([expression]);
  for (const each of expressions) {
    const definitions = referencesIn(each).flatMap((reference) => localOf(module, reference)?.value ?? []);
    for (const definition of definitions) expressions.add(definition);
  }
  return [...expressions].flatMap(referencesIn);
}

/** A loop over a list of strings. Strings that are not known at plan time cannot be keys, so their source's keys are. */
export function listLoop(place: Place, name: string, list: Expression): Loop {
  const inner = unwrap(list);
  const code = mayBeNull(place, list) ? `coalesce(${spell(place, list)}, [])` : spell(place, list);
  const isResource = ({ root }: NameReference): boolean =>
    !/^(var|local|data|each|count)$/.test(root) && root !== (place.iterator ?? place.element);
  // Another value of a variable may choose a part that is not known.
  const behind = referencesThroughLocals(place.owner.module, inner);
  const readsResources = (behind.some(({ root }) => root === 'var') ? behind : referencesIn(inner)).some(isResource);
  // A module's variable may be given ids by its caller.
  const mayHoldIds = LIST_THAT_MAY_HOLD_IDS.test(name) && !!place.owner.scope.caller;
  const isInLoop = !!(place.iterator ?? place.element);
  const hasKnownValues = (): boolean =>
    isInLoop ? !LIST_OF_IDS_IN_A_LOOP.test(name) : !valuesOf(place.run, place.owner, list).some(doubtOf);
  if (!readsResources && !mayHoldIds && hasKnownValues())
    return { name, form: 'strings', collection: `toset(${code})` };
  if (inner.kind !== 'for' || inner.shape !== 'tuple')
    return { name, form: 'list', collection: typeName(place.owner.module, list) === 'set' ? `tolist(${code})` : code };
  const key = inner.keyName ?? `${inner.valueName}_key`;
  const filter = inner.condition ? ` if ${spell(place, inner.condition)}` : '';
  return {
    name,
    form: 'map',
    collection: `{ for ${key}, ${inner.valueName} in ${spell(place, inner.collection)} : ${key} => ${spell(place, inner.value)}${filter} }`,
  };
}
