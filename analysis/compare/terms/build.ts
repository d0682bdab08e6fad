// Expressions and blocks as terms. Nothing is looked up yet.
import {
  addToGroup,
  asReference,
  joinPath,
  nestedBlockType,
  relativePath,
  remembered,
  stepKey,
  textOf,
  THREE_PART_ROOTS,
  type Block,
  type Call,
  type Declaration,
  type Expression,
  type For,
  type NameReference,
  type ObjectLiteral,
  type Scope,
  type Step,
} from '../../../parser/index.js';
import { readsPath, repetitionArgument } from '../../editing/index.js';
import {
  call,
  constant,
  FROM_FOLDER,
  idOf,
  item,
  keysOf,
  NULL,
  TEMPLATE,
  TRUE,
  type Frame,
  type Instance,
  type Side,
  type Term,
} from './term.js';

export interface Place {
  readonly frame: Frame;
  readonly names: ReadonlyMap<string, Term>;
  readonly isCaught: boolean;
  /** In a provisioner that runs on destruction. No state holds its text, so a path counts by where it leads. */
  readonly followsPaths?: boolean;
}

/** These say when and whether to act, and are no values. */
const NOT_VALUES = new Set(['depends_on', 'ignore_changes']);

export const inModule = (frame: Frame): Place => ({ frame, names: new Map(), isCaught: false });

const createFrame = (side: Side, scope: Scope, at: Instance | undefined): Frame => ({
  side,
  scope,
  call: at,
  definitions: new Map(),
  children: new Map(),
});

export const rootFrame = (side: Side): Frame => createFrame(side, side.run.configuration.root, undefined);

/** The module that one instance of a call brings in. Undefined when its source is missing. */
export function calledFrame(instance: Instance): Frame | undefined {
  const { frame, declaration, key } = instance;
  const scope = frame.scope.children.get(declaration.name);
  if (!scope?.module) return undefined;
  const byKey = remembered(frame.children, declaration, () => new Map<Term | undefined, Frame>());
  return remembered(byKey, key, () => createFrame(frame.side, scope, instance));
}

/** What `count` or `for_each` goes through. */
export function repetitionOf(frame: Frame, declaration: Declaration): Term | undefined {
  return frame.side.oldRepetition?.(frame, declaration) ?? writtenRepetition(frame, declaration);
}

export function writtenRepetition(frame: Frame, { block }: Declaration): Term | undefined {
  const argument = repetitionArgument(block);
  const term = argument && termOf(argument.value, inModule(frame));
  return term && argument.name === 'count' ? call('range', term) : term;
}

/** Stands for each instance of the declaration. */
export function anyInstance(frame: Frame, declaration: Declaration): Instance {
  const source = repetitionOf(frame, declaration);
  const id = idOf({ kind: 'named', frame, declaration });
  const name = `key of ${frame.side.newId?.(id) ?? id}`;
  return { kind: 'instance', frame, declaration, key: source && { kind: 'symbol', name, among: keysOf(source) } };
}

/** Stands for each instance of the module at `scope`. */
export function anyFrame(root: Frame, { caller }: Scope, known = new Map<Scope, Frame>()): Frame {
  if (!caller) return root;
  const outer = remembered(known, caller.scope, () => anyFrame(root, caller.scope, known));
  return calledFrame(anyInstance(outer, caller.call)) ?? outer;
}

function keyAndValue(source: Term, key: Term): Term {
  return { kind: 'object', fields: new Map<string, Term>().set('key', key).set('value', item(source, key)) };
}

export function inInstance(instance: Instance): Place {
  const { frame, declaration, key } = instance;
  const names = new Map<string, Term>([['self', instance]]);
  const source = repetitionOf(frame, declaration);
  if (source && key) {
    names.set('each', keyAndValue(source, key));
    names.set('count', { kind: 'object', fields: new Map([['index', key]]) });
  }
  return { frame, names, isCaught: false };
}

function binding(place: Place, name: string | undefined, term: Term): Place {
  return name ? { ...place, names: new Map(place.names).set(name, term) } : place;
}

function withSteps(source: Term, steps: readonly Step[], place: Place): Term {
  let term = source;
  for (const [i, step] of steps.entries()) {
    if (step.kind === 'splat') return splat(term, step.dotted, steps.slice(i + 1), place);
    const key = step.kind === 'attribute' ? constant(step.name) : termOf(step.key, place);
    term = { kind: 'member', source: term, step: { key, isCaught: place.isCaught } };
  }
  return term;
}

function splat(source: Term, isDotted: boolean, later: readonly Step[], place: Place): Term {
  const bracket = later.findIndex((step) => step.kind === 'splat' || (step.kind === 'index' && !step.dotted));
  const reach = isDotted && bracket >= 0 ? bracket : later.length;
  const list = call('[*]', source);
  const pass = (key: Term): Term => withSteps(item(list, key), later.slice(0, reach), place);
  const each: Term = {
    kind: 'loop',
    shape: 'tuple',
    source: list,
    pass: (key) => ({ key: NULL, value: pass(key), condition: TRUE }),
  };
  return withSteps(each, later.slice(reach), place);
}

const folderOfRoot = ({ side }: Frame): string => side.run.configuration.root.module?.folder ?? '.';

const pathOfModule = (frame: Frame): string => relativePath(folderOfRoot(frame), frame.scope.module?.folder ?? '.');

/** The whole steps of a path, at the start of a text. */
const PATH_STEPS = /^(\/[\w.-]+)+(?=[/\s"';])/;

/** The parts of a template, with each `path.module` and the steps after it as one shortest path. */
function partsWithPathsFollowed(parts: readonly Expression[], place: Place): Term[] {
  const terms = parts.map((part) => termOf(part, place));
  for (const [i, part] of parts.entries()) {
    const text = textOf(parts[i + 1]);
    if (part.kind !== 'reference' || part.root !== 'path' || stepKey(part.steps[0]) !== 'module' || !text) continue;
    const steps = PATH_STEPS.exec(i + 2 < parts.length ? text : `${text} `)?.[0] ?? '';
    terms[i] = constant(joinPath(pathOfModule(place.frame), `.${steps}`));
    terms[i + 1] = constant(text.slice(steps.length));
  }
  return terms;
}

function referenceTerm({ root, steps }: NameReference, place: Place): Term {
  const { frame, names } = place;
  const bound = names.get(root);
  if (bound) return withSteps(bound, steps, place);
  const addressSteps = THREE_PART_ROOTS.has(root) ? 2 : 1;
  const words = steps.slice(0, addressSteps).map(stepKey);
  const address = (root === 'resource' ? words : [root, ...words]).join('.');
  const declaration = frame.scope.module?.declarations.get(address);
  const rest = steps.slice(addressSteps);
  if (declaration) return withSteps({ kind: 'named', frame, declaration }, rest, place);
  if (address === 'path.module') return constant(pathOfModule(frame));
  return withSteps(address === 'path.root' ? constant('.') : { kind: 'symbol', name: address }, rest, place);
}

function objectTerm({ items }: ObjectLiteral, place: Place): Term {
  const fields = new Map<string, Term>();
  for (const { key, value } of items) {
    if (key.kind !== 'literal')
      return call('{}', ...items.flatMap((each) => [termOf(each.key, place), termOf(each.value, place)]));
    fields.set(String(key.value), termOf(value, place));
  }
  return { kind: 'object', fields };
}

function loopTerm(loop: For, outer: Place): Term {
  const source = termOf(loop.collection, outer);
  return {
    kind: 'loop',
    shape: loop.shape,
    source,
    pass(key) {
      const place = binding(binding(outer, loop.keyName, key), loop.valueName, item(source, key));
      return {
        key: loop.key ? termOf(loop.key, place) : NULL,
        value: termOf(loop.value, place),
        condition: loop.condition ? termOf(loop.condition, place) : TRUE,
      };
    },
  };
}

function callTerm({ name, args: written, expandsLast }: Call, outer: Place): Term {
  const place = name === 'try' || name === 'can' ? { ...outer, isCaught: true } : outer;
  const args = written.map((argument) => termOf(argument, place));
  const [path] = args;
  // What counts is which file is read, however its path is spelt.
  if (path && readsPath(name)) args[0] = call(FROM_FOLDER, path, constant(folderOfRoot(place.frame)));
  const type = place.frame.side.conversionBy && /^to(string|number|bool)$/.exec(name)?.[1];
  if (type) return call(`as ${type}`, ...args);
  return { kind: 'call', name: expandsLast ? `${name}...` : name, args };
}

export function termOf(expression: Expression, place: Place): Term {
  const inner = (part: Expression): Term => termOf(part, place);
  switch (expression.kind) {
    case 'literal':
      return constant(expression.value);
    case 'reference':
      return referenceTerm(expression, place);
    case 'access':
      return withSteps(inner(expression.source), expression.steps, place);
    case 'template': {
      const [only, another] = expression.parts;
      if (only && !another) return inner(only);
      const { parts } = expression;
      return call(TEMPLATE, ...(place.followsPaths ? partsWithPathsFollowed(parts, place) : parts.map(inner)));
    }
    case 'call':
      return callTerm(expression, place);
    case 'tuple':
      return { kind: 'tuple', items: expression.items.map(inner) };
    case 'object':
      return objectTerm(expression, place);
    case 'for':
      return loopTerm(expression, place);
    case 'conditional': {
      const { condition, whenTrue, whenFalse } = expression;
      return { kind: 'choice', test: inner(condition), whenTrue: inner(whenTrue), whenFalse: inner(whenFalse) };
    }
    case 'operation': {
      const { first, rest } = expression;
      const operands = rest.map(({ operand }) => inner(operand));
      return { kind: 'call', name: rest.map(({ operator }) => operator).join(), args: [inner(first), ...operands] };
    }
    case 'unary':
      return call(expression.operator, inner(expression.operand));
    case 'parentheses':
      return inner(expression.inner);
  }
}

function blockTerm(block: Block, outer: Place): Term {
  const content = block.type === 'dynamic' ? block.blocks.find(({ type }) => type === 'content') : undefined;
  const collection = block.attributes.get('for_each');
  if (!content || !collection) return { kind: 'object', fields: bodyTerms(block, outer) };
  const source = termOf(collection.value, outer);
  const iterator = asReference(block.attributes.get('iterator')?.value)?.root ?? nestedBlockType(block);
  const contentAt = (key: Term): Term => blockTerm(content, binding(outer, iterator, keyAndValue(source, key)));
  return {
    kind: 'loop',
    shape: 'tuple',
    source,
    pass: (key) => ({ key: NULL, value: contentAt(key), condition: TRUE }),
  };
}

/** Each argument and each type of nested block, by name. */
export function bodyTerms(block: Block, place: Place): Map<string, Term> {
  const terms = new Map<string, Term>();
  for (const { name, value } of block.attributes.values())
    if (!NOT_VALUES.has(name)) terms.set(name, termOf(value, place));
  const groups = new Map<string, Term[]>();
  for (const inner of block.blocks) {
    const followsPaths =
      inner.type === 'provisioner' && asReference(inner.attributes.get('when')?.value)?.root === 'destroy';
    const term = blockTerm(inner, followsPaths ? { ...place, followsPaths } : place);
    const isIdle = inner.type === 'lifecycle' && term.kind === 'object' && !term.fields.size;
    if (!isIdle) addToGroup(groups, nestedBlockType(inner), term);
  }
  for (const [type, items] of groups) terms.set(type, { kind: 'tuple', items });
  return terms;
}
