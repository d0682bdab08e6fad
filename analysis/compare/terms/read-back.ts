// An argument that is set reads back from its resource as it was written.
import type { Attribute, Block } from '../../../parser/index.js';
import { isNullLiteral } from '../../editing/index.js';
import { fieldAt, ID_ARGUMENT, NORMALISED, schemaOf, type Field } from '../../knowledge/index.js';
import { isIgnored } from '../../predict/index.js';
import { inInstance, termOf } from './build.js';
import { asStored } from './conversions.js';
import { textOf, type Reduce } from './reducer.js';
import type { Instance, Term } from './term.js';

/** An attribute of an object, by the names and indexes that lead to it. */
export interface AttributePath {
  readonly instance: Instance;
  readonly names: readonly string[];
}

/** Of a reduced term. */
export function attributePathOf(term: Term): AttributePath | undefined {
  if (term.kind === 'instance') return { instance: term, names: [] };
  if (term.kind !== 'member') return undefined;
  const [outer, name] = [attributePathOf(term.source), textOf(term.step.key)];
  return outer && name !== undefined ? { ...outer, names: [...outer.names, name] } : undefined;
}

export function fieldOf({ instance: { frame, declaration }, names }: AttributePath): Field | undefined {
  const schema = schemaOf(frame.side.run.given.runtime.schemas, { scope: frame.scope, declaration });
  return fieldAt(
    schema,
    names.filter((name) => !/^\d+$/.test(name)),
  );
}

function writtenAt(block: Block, [name = '', index, ...rest]: readonly string[]): Attribute | undefined {
  if (index === undefined) return block.attributes.get(name);
  const [only, another] = block.blocks.filter(({ type, labels }) => type === name || labels[0] === name);
  return only?.type === name && !another && index === '0' ? writtenAt(only, rest) : undefined;
}

/** The terms that it may come to. */
function outcomesOf(term: Term): readonly Term[] {
  if (term.kind === 'choice') return [term.whenTrue, term.whenFalse];
  if (term.kind === 'sensitive' || term.kind === 'provided') return [term.value];
  return term.kind === 'call' && /^(try|lookup)$/.test(term.name) ? term.args.slice(-1) : [];
}

/** Whether the source shows that it can be null. Branches often share their terms, so each is looked at once. */
function mayBeNull(written: Term, reduce: Reduce): boolean {
  const terms = new Set([reduce(written)]);
  for (const term of terms) {
    if (term.kind === 'constant' && term.value === null) return true;
    if (term.kind === 'symbol' && isNullLiteral(term.variable?.block.attributes.get('default')?.value)) return true;
    for (const outcome of outcomesOf(term)) terms.add(reduce(outcome));
  }
  return false;
}

/** Undefined where the provider has a say in the value. */
export function readBack(term: Term, reduce: Reduce): Term | undefined {
  const path = attributePathOf(term);
  if (path?.instance.declaration.kind !== 'resource') return undefined;
  const { type, block } = path.instance.declaration;
  const [first = '', ...rest] = path.names;
  const name = first === 'id' ? (ID_ARGUMENT[type] ?? first) : first;
  const written = writtenAt(block, [name, ...rest]);
  if (!written || NORMALISED.test(name) || isIgnored(block, name)) return undefined;

  const field = fieldOf({ ...path, names: [name, ...rest] });
  const value = termOf(written.value, inInstance(path.instance));
  const isFilledIn = !field || (!field.required && field.type.kind !== 'dynamic');
  if (field?.writeOnly || (isFilledIn && mayBeNull(value, reduce))) return undefined;
  const stored = asStored(field, value);
  return field?.sensitive ? { kind: 'sensitive', value: stored } : stored;
}
