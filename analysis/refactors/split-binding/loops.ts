import {
  spanOf,
  stepKey,
  textOf,
  type Block,
  type Expression,
  type Module,
  type NameReference,
} from '../../../parser/index.js';
import { doubtOf, isNull, type Value } from '../../evaluate/index.js';
import { valuesOf, type Run } from '../../predict/index.js';
import {
  asOperand,
  attributesIn,
  inClause,
  isNullLiteral,
  localOf,
  referencesIn,
  repetitionArgument,
  rewritten,
  unwrap,
  variableOf,
} from '../../editing/index.js';
import { LIST_OF_IDS_IN_A_LOOP, LIST_THAT_MAY_HOLD_IDS } from '../../knowledge/index.js';
import { scopesOf, unfit, type Editable } from '../proposal.js';
import { loopVariablesIn, nameOf, spellLoopVariables, standIn } from './loop-variables.js';

/**
 * A reason to repeat a new resource: its owner's instances, a `dynamic` block, or a list.
 */
export interface Loop {
  readonly name: string;
  readonly form: 'count' | 'map' | 'list' | 'strings' | 'condition';
  readonly collection: string;
}

/** Where inline code stands: in an owner, and perhaps in a `dynamic` block. */
export interface Place {
  readonly run: Run;
  readonly owner: Editable;
  readonly iterator?: string;
  /** The variable of a `for` that makes the entries. */
  readonly element?: string;
  /** For code that stands outside the owner, in a local value. */
  readonly file?: string;
}

/** The expression's code, with the owner's `each` or `count` and the block's iterator as loop variables. */
export function spell({ run, owner, iterator, element, file }: Place, expression: Expression): string {
  const replacements = referencesIn(expression).flatMap(({ root, start, steps: [step] }) => {
    if (root === element) return [{ start, end: start + root.length, text: standIn(root, 'value') }];
    if (root !== iterator && root !== 'each' && root !== 'count') return [];
    const part = stepKey(step) ?? unfit('the iterator is used whole');
    return [
      {
        start,
        end: step?.end ?? start,
        text: standIn(root === iterator ? root : 'owner', part === 'value' ? 'value' : 'key'),
      },
    ];
  });
  return rewritten(run.configuration.files, spanOf(file ?? owner.declaration.span.file, expression), replacements);
}

export function ownerLoops(place: Place): Loop[] {
  const repetition = repetitionArgument(place.owner.declaration.block);
  return repetition
    ? [
        {
          name: 'owner',
          form: repetition.name === 'count' ? 'count' : 'map',
          collection: spell(place, repetition.value),
        },
      ]
    : [];
}

function typeName(module: Module, expression: Expression): string | undefined {
  const inner = unwrap(expression);
  const type =
    inner.kind === 'reference' && inner.steps.length === 1
      ? variableOf(module, inner)?.block.attributes.get('type')?.value
      : undefined;
  return type?.kind === 'call' ? type.name : undefined;
}

/** What the expression comes to in every call of its module. */
export function valuesInEveryCall({ run, owner }: Place, expression: Expression): Value[] {
  const scopes = scopesOf(run.configuration, owner.module);
  return scopes.flatMap((scope) => valuesOf(run, { ...owner, scope }, expression));
}

export function mayBeNull(place: Place, written: Expression): boolean {
  const { run, owner } = place;
  const expression = unwrap(written);
  if (isNullLiteral(expression)) return true;
  if (expression.kind === 'conditional')
    return [expression.whenTrue, expression.whenFalse].some((branch) => mayBeNull(place, branch));
  if (expression.kind === 'call')
    return (
      /^(lookup|try|tolist|toset)$/.test(expression.name) &&
      expression.args.slice(expression.name === 'lookup' ? 2 : 0).some((argument) => mayBeNull(place, argument))
    );
  if (expression.kind !== 'reference') return false;
  const variable = variableOf(owner.module, expression);
  if (variable) return expression.steps.length > 1 || isNullLiteral(variable.block.attributes.get('default')?.value);
  if (expression.root === 'local') {
    const definition = localOf(owner.module, expression)?.value;
    const isChoice =
      definition?.kind === 'conditional' && !referencesIn(definition).some(({ root }) => root === 'local');
    return valuesOf(run, owner, expression).some(isNull) || (isChoice && mayBeNull(place, definition));
  }
  // A member of an iterated object may be an optional attribute.
  return expression.steps.length > 1 && stepKey(expression.steps[0]) === 'value';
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
  const isKnown =
    !readsResources &&
    !mayHoldIds &&
    ((place.iterator ?? place.element)
      ? !LIST_OF_IDS_IN_A_LOOP.test(name)
      : valuesOf(place.run, place.owner, list).every((value) => !doubtOf(value)));
  if (isKnown) return { name, form: 'strings', collection: `toset(${code})` };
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

const asCondition = (code: string): string => (code.includes('?') ? asOperand(code) : code);

function singleRepetition({ form, collection }: Loop): string {
  if (form === 'count') return `count = ${collection}`;
  if (form === 'condition') return `count = ${asCondition(collection)} ? 1 : 0`;
  return `for_each = ${form === 'list' ? `{ for index, item ${inClause(collection)} : index => item }` : collection}`;
}

/** Several loops multiply into one map, whose keys join theirs. */
function flattened(loops: readonly Loop[], used: ReadonlySet<string>): string {
  const named = (code: string): string => spellLoopVariables(code, nameOf);
  const key = loops.filter(({ form }) => form !== 'condition').map(({ name }) => `\${${name}_key}`);
  const keyCode = key.length === 1 ? `tostring(${key.join().slice(2, -1)})` : `"${key.join('/') || 'only'}"`;
  let code = `{\n${[`key = ${keyCode}`, ...[...used].map((name) => `${name} = ${name}`)].join('\n')}\n}`;
  for (const { name, form, collection } of loops.toReversed()) {
    const source = named(asCondition(collection));
    const head =
      form === 'count'
        ? `${name}_key in range(${named(collection)})`
        : form === 'condition'
          ? `_ in range(${source} ? 1 : 0)`
          : `${name}_key, ${name}_value ${named(inClause(collection))}`;
    code = `[\nfor ${head} : ${code}\n]`;
  }
  return `for_each = {\nfor entry in flatten(${code}) : entry.key => entry\n}`;
}

/** The `count` or `for_each` line for `loops`, and `lines` with their loop variables spelled to match. */
export function repeat(
  loops: readonly Loop[],
  lines: readonly string[],
): { repetition: string[]; resolve: (code: string) => string } {
  const [only] = loops;
  if (loops.length < 2) {
    const resolve = (code: string): string =>
      spellLoopVariables(code, ({ part }) => (only?.form === 'count' ? 'count.index' : `each.${part}`));
    return { repetition: only ? [singleRepetition(only)] : [], resolve };
  }
  const used = new Set(loopVariablesIn(lines.join('\n')).map(nameOf));
  return {
    repetition: [flattened(loops, used)],
    resolve: (code) => spellLoopVariables(code, (variable) => `each.value.${nameOf(variable)}`),
  };
}
