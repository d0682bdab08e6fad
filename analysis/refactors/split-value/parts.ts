import { stepKey, textOf, type Expression, type Reference, type Span } from '../../../parser/index.js';
import { prefixOf, stepsAfter, surroundings, unwrap } from '../../editing/index.js';

/** A member of a bundle, and the code that reads it. */
export interface PartRead {
  readonly keys: readonly string[];
  readonly part: Expression;
  readonly span: Span;
}

/** The expression behind one key of a literal object or list, or of a `merge` of literal objects. */
export function partOf(written: Expression, key: string | number): Expression | undefined {
  const bundle = unwrap(written);
  if (bundle.kind === 'tuple') return bundle.items[Number(key)];
  if (bundle.kind === 'object') {
    return bundle.items.every((item) => item.key.kind === 'literal')
      ? bundle.items.findLast((item) => item.key.kind === 'literal' && String(item.key.value) === String(key))?.value
      : undefined;
  }
  if (bundle.kind !== 'call' || bundle.name !== 'merge' || bundle.expandsLast) return undefined;
  // A later argument that is not spelled out may hold the key too.
  const lastHidden = bundle.args.findLastIndex((argument) => unwrap(argument).kind !== 'object');
  return bundle.args
    .slice(lastHidden + 1)
    .map((argument) => partOf(argument, key))
    .findLast(Boolean);
}

/** The innermost literal part of `bundle` that a reference reads, after `skipped` steps that only name the bundle. */
export function partRead(
  bundle: Expression,
  reference: Reference,
  skipped: number,
  deepest = Infinity,
): PartRead | undefined {
  const steps = stepsAfter(reference).slice(skipped, skipped + deepest);
  const [parent] = surroundings(reference);
  if (!steps.length && parent?.kind === 'call' && parent.name === 'lookup' && parent.args[0] === reference.syntax) {
    const key = textOf(parent.args[1]);
    const part = key === undefined ? undefined : partOf(bundle, key);
    return part && key !== undefined
      ? { keys: [key], part, span: { file: reference.file, start: parent.start, end: parent.end } }
      : undefined;
  }
  const keys: string[] = [];
  let part = bundle;
  for (const key of steps.map(stepKey)) {
    const inner = key === undefined ? undefined : partOf(part, key);
    if (!inner) break;
    keys.push(String(key));
    part = inner;
  }
  return keys.length ? { keys, part, span: prefixOf(reference, skipped + keys.length) } : undefined;
}
