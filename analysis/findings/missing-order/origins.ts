// What an expression points at, followed through locals, variables, outputs, loops and the arguments of other resources.
// It reads the code and not the values, since an id is unknown before the first apply and a variable may have no value.
import {
  readsInstance,
  stepKey,
  type Configuration,
  type Declared,
  type Expression,
  type NameReference,
  type Scope,
  type Step,
} from '../../../parser/index.js';
import { referencesIn, repetitionArgument, sourceText, splitReference } from '../../editing/index.js';
import type { DeclaredNode } from '../own-nodes.js';

/** A step into a value. `undefined` is any member. */
export type Key = string | number | undefined;

export type Origin =
  | { readonly kind: 'object'; readonly object: DeclaredNode; readonly key: Key }
  /** `«…»` stands for a part that the source does not give. Equal texts have equal values. */
  | { readonly kind: 'text'; readonly text: string };

/** A name that a loop or a `dynamic` block binds. An `entry` has a `key` and a `value`. */
export interface Binding {
  readonly collection: Expression;
  readonly context: Context;
  readonly part: 'key' | 'value' | 'entry';
}

export interface Context extends Declared {
  readonly bindings: ReadonlyMap<string, Binding>;
}

interface Search {
  readonly configuration: Configuration;
  steps: number;
}

const MOST_STEPS = 400;
const MOST_TEXTS = 32;

/** Functions whose result is one of their arguments, or is made of their members. */
const PASSES_ON =
  /^(try|coalesce(list)?|concat|to(set|list|map|string)|flatten|distinct|compact|merge|sort|(non)?sensitive|setunion|slice|(json|yaml)(en|de)code)$/;
const PICKS_A_MEMBER = /^(one|element)$/;

const NO_BINDINGS: Context['bindings'] = new Map();

/** The top of a block, outside any loop. */
export const unbound = ({ scope, declaration }: Declared): Context => ({ scope, declaration, bindings: NO_BINDINGS });

const text = (value: string): Origin => ({ kind: 'text', text: value });

/** Separators are left out, so that a symbol is never taken for two parts of a path or an ARN. */
function symbol(name: string, keys: readonly Key[]): Origin {
  const path = [name, ...keys.map((key) => key ?? '*')].join('.');
  return text(`«${path.replace(/[/:@«»\s]/g, '')}»`);
}

export const textsAmong = (origins: readonly Origin[]): string[] =>
  origins.flatMap((origin) => (origin.kind === 'text' ? origin.text : []));

const keysOf = (steps: readonly Step[]): Key[] => steps.map(stepKey);

/** A function that reorders a list leaves no index meaning what it did. */
const withoutIndex = (keys: readonly Key[]): Key[] =>
  keys.map((key, i) => (i || typeof key === 'string' ? key : undefined));

function inTemplate(search: Search, context: Context, parts: readonly Expression[]): Origin[] {
  const traced = parts.map((part) => trace(search, context, part, []));
  const literal = (i: number): string => (parts[i] ? (textsAmong(traced[i] ?? [])[0] ?? '?') : '/');
  // `"${bucket.arn}/*"` points at the bucket, and `"${bucket.id}-logs"` at something else.
  const isWhole = (i: number): boolean => /[/:]$/.test(literal(i - 1)) && /^[/:@.]/.test(literal(i + 1));
  const objects = traced.flatMap((origins, i) => (isWhole(i) ? origins.filter(({ kind }) => kind === 'object') : []));
  let texts = [''];
  for (const origins of traced)
    texts = texts.flatMap((start) => textsAmong(origins).map((rest) => start + rest)).slice(0, MOST_TEXTS);
  return [...objects, ...texts.map(text)];
}

/** Code that is not followed stands for itself, in its module. */
function asCode({ configuration }: Search, context: Context, expression: Expression, keys: readonly Key[]): Origin[] {
  const { scope, declaration, bindings } = context;
  const code = (part: Expression): string => sourceText(configuration.files, { ...part, file: declaration.span.file });
  const roots = referencesIn(expression).map(({ root }) => root);
  const repetition = readsInstance(expression) && repetitionArgument(declaration.block);
  const collections = [
    ...(repetition ? [repetition.value] : []),
    ...roots.flatMap((root) => bindings.get(root)?.collection ?? []),
  ];
  return [symbol(scope.prefix + [expression, ...collections].map(code).join(' of '), keys)];
}

function inCall(search: Search, context: Context, call: Expression & { kind: 'call' }, keys: readonly Key[]): Origin[] {
  const [first, second] = call.args;
  const follow = (argument: Expression | undefined, path: readonly Key[]): Origin[] =>
    argument ? trace(search, context, argument, path) : [];
  if (call.name === 'values')
    return follow(first, typeof keys[0] === 'string' ? [undefined, ...keys] : withoutIndex(keys));
  if (PASSES_ON.test(call.name)) return call.args.flatMap((argument) => follow(argument, withoutIndex(keys)));
  if (PICKS_A_MEMBER.test(call.name)) return follow(first, [undefined, ...keys]);
  if (call.name === 'lookup')
    return follow(first, [second?.kind === 'literal' ? String(second.value) : undefined, ...keys]);
  if (call.name === 'join' && first?.kind === 'literal' && first.value === '') return follow(second, []);
  return asCode(search, context, call, keys);
}

function inBinding(search: Search, { collection, context, part }: Binding, keys: readonly Key[]): Origin[] {
  const [read, rest] = part === 'entry' ? [keys[0], keys.slice(1)] : [part, keys];
  const isSet = collection.kind === 'call' && collection.name === 'toset';
  if (read === 'key' && !isSet) return asCode(search, context, collection, ['key']);
  return trace(search, context, collection, [undefined, ...rest]);
}

function inVariable(search: Search, { scope, declaration }: Declared, keys: readonly Key[]): Origin[] {
  const { caller } = scope;
  if (!caller) return [symbol(declaration.address, keys)];
  const passed = caller.call.block.attributes.get(declaration.name);
  const holder = passed ? { scope: caller.scope, declaration: caller.call } : { scope, declaration };
  const value = (passed ?? declaration.block.attributes.get('default'))?.value;
  return value ? trace(search, unbound(holder), value, keys) : [];
}

/** The instance that the first key picks, and the keys after it. */
function splitInstance({ declaration }: Declared, keys: readonly Key[]): [Key, readonly Key[]] {
  return repetitionArgument(declaration.block) ? [keys[0], keys.slice(1)] : [undefined, keys];
}

function inModule(search: Search, call: Declared, keys: readonly Key[]): Origin[] {
  const [key, [output, ...rest]] = splitInstance(call, keys);
  const scope = call.scope.children.get(call.declaration.name);
  const declaration = scope?.module?.declarations.get(`output.${output ?? ''}`);
  if (!scope || !declaration?.value) {
    const instance = typeof key === 'string' ? [key] : [];
    return [symbol(call.scope.prefix + call.declaration.address, [...instance, output, ...rest])];
  }
  return trace(search, unbound({ scope, declaration }), declaration.value.value, rest);
}

/** An attribute that is also an argument has that argument's value, and so points at what the argument does. */
function inObject(search: Search, declared: Declared, keys: readonly Key[]): Origin[] {
  const { scope, declaration } = declared;
  const node = search.configuration.graph.byId.get(scope.prefix + declaration.address);
  const [key, [attribute, ...rest]] = splitInstance(declared, keys);
  if (!node) return [];
  const object: Origin = { kind: 'object', object: { node, scope, declaration }, key };
  const argument = declaration.block.attributes.get(String(attribute));
  if (!argument) return [object, symbol(node.id, [typeof key === 'string' ? key : '', attribute, ...rest])];
  return [object, ...trace(search, unbound(declared), argument.value, rest)];
}

function inDeclaration(search: Search, scope: Scope, reference: NameReference, outer: readonly Key[]): Origin[] {
  const { address, rest } = splitReference(reference);
  const keys = [...keysOf(rest), ...outer];
  const declaration = scope.module?.declarations.get(address);
  if (!declaration) return [symbol(scope.prefix + address, keys)];
  const declared = { scope, declaration };
  if (declaration.value) return trace(search, unbound(declared), declaration.value.value, keys);
  if (declaration.kind === 'variable') return inVariable(search, declared, keys);
  return declaration.kind === 'module' ? inModule(search, declared, keys) : inObject(search, declared, keys);
}

function inReference(search: Search, context: Context, reference: NameReference, keys: readonly Key[]): Origin[] {
  const { root, steps } = reference;
  const forEach = root === 'each' ? context.declaration.block.attributes.get('for_each') : undefined;
  const each: Binding | undefined = forEach && {
    collection: forEach.value,
    context: unbound(context),
    part: 'entry',
  };
  const binding = context.bindings.get(root) ?? each;
  if (binding) return inBinding(search, binding, [...keysOf(steps), ...keys]);
  if (root === 'count') return asCode(search, context, reference, keys);
  return inDeclaration(search, context.scope, reference, keys);
}

function inLoop(search: Search, context: Context, loop: Expression & { kind: 'for' }, keys: readonly Key[]): Origin[] {
  const { collection, keyName, valueName } = loop;
  const bindings = new Map(context.bindings).set(valueName, { collection, context, part: 'value' });
  if (keyName) bindings.set(keyName, { collection, context, part: 'key' });
  // A name after a splat is read from each member.
  const rest = loop.shape === 'tuple' && typeof keys[0] === 'string' ? keys : keys.slice(1);
  return trace(search, { ...context, bindings }, loop.value, rest);
}

function trace(search: Search, context: Context, expression: Expression, keys: readonly Key[]): Origin[] {
  if (search.steps++ > MOST_STEPS) return [];
  const [key, ...rest] = keys;
  const follow = (part: Expression, path = keys): Origin[] => trace(search, context, part, path);
  switch (expression.kind) {
    case 'literal':
      return expression.value === null ? [] : [text(String(expression.value))];
    case 'template':
      return inTemplate(search, context, expression.parts);
    case 'reference':
      return inReference(search, context, expression, keys);
    case 'access':
      return follow(expression.source, [...keysOf(expression.steps), ...keys]);
    case 'parentheses':
      return follow(expression.inner);
    case 'conditional':
      return [...follow(expression.whenTrue), ...follow(expression.whenFalse)];
    case 'call':
      return inCall(search, context, expression, keys);
    case 'for':
      return inLoop(search, context, expression, keys);
    case 'tuple': {
      const items = typeof key === 'number' ? expression.items.slice(key, key + 1) : expression.items;
      return items.flatMap((item) => follow(item, typeof key === 'string' ? keys : rest));
    }
    case 'object': {
      const fits = (name: Expression): boolean => key === undefined || name.kind !== 'literal' || name.value === key;
      return expression.items.flatMap((item) => (fits(item.key) ? follow(item.value, rest) : []));
    }
    case 'operation':
    case 'unary':
      return asCode(search, context, expression, keys);
  }
}

/** Of a collection, those of all its members. `keys` lead into the value first. */
export function originsOf(
  configuration: Configuration,
  context: Context,
  expression: Expression,
  keys: readonly Key[],
): Origin[] {
  return trace({ configuration, steps: 0 }, context, expression, keys);
}
