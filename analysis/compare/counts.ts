// Whether every `count` and `for_each` can still be planned.
import { hasType, reachable, type Declared, type Edge, type GraphNode } from '../../parser/index.js';
import type { Examined } from '../cycles/index.js';
import type { Doubt } from '../evaluate/index.js';
import { mayHaveDoubtfulInstances, repetitionAttribute, repetitionsOf, type Run } from '../predict/index.js';
import type { Difference, Setting } from './difference.js';
import { declaredAs } from './reach.js';

const isSure = ({ kind, likely }: Doubt): boolean => kind === 'unknown' || likely === true;

/** The repeated blocks whose instances may depend on the nodes: by a value, or by a read that they defer. */
export function repeatedAfter({ configuration }: Examined, nodes: Iterable<GraphNode>): GraphNode[] {
  const carries = ({ kind, from, to }: Edge): boolean =>
    kind === 'implicit' || (kind !== 'provider' && (from.kind === 'data' || to.role === 'expand'));
  return [...reachable(nodes, 'neededBy', carries)].filter(({ kind, role, index }) => {
    const declared = configuration.declared[index];
    const isRepeatable = hasType(kind) || (kind === 'module' && role !== 'close');
    return isRepeatable && !!declared && !!repetitionAttribute(declared.declaration);
  });
}

function doubtsAbout(run: Run, declared: Declared): Doubt[] {
  if (!mayHaveDoubtfulInstances(run, declared)) return [];
  return repetitionsOf(run, declared).flatMap(({ doubt }) => doubt ?? []);
}

/** With `hadCycles`, an old doubt of any kind may have hidden one that was there all along. */
export function* countDifferences(
  [before, after]: readonly [Run, Run],
  nodes: readonly GraphNode[],
  setting: Setting,
  hadCycles: boolean,
): Iterable<Difference> {
  for (const { id, index } of nodes) {
    const [old, current] = [declaredAs(before.configuration, id), after.configuration.declared[index]];
    const doubts = current ? doubtsAbout(after, current) : [];
    if (!doubts.length) continue;
    const oldDoubts = old ? doubtsAbout(before, old) : [];
    if (oldDoubts.some((doubt) => hadCycles || isSure(doubt))) continue;
    if (doubts.some(isSure)) yield { kind: 'unknown-count', id, setting };
    else if (!oldDoubts.length && doubts.some(({ hasUnknownPart }) => hasUnknownPart))
      yield { kind: 'may-not-plan', id };
  }
}
