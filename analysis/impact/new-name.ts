// What follows once each new object of a resource has a name of its own.
import type { GraphNode } from '../../parser/index.js';
import { fieldsOf, mapping, restOf } from '../evaluate/index.js';
import { changeOf, createRun, downstreamOf, instancesOfNode, memoised, type Run } from '../predict/index.js';

export interface NewNameImpact {
  /** Replaced with the resource, whatever its name. */
  readonly replacedAnyway: readonly string[];
  /** Replaced only because the name is new. */
  readonly replaced: readonly string[];
  /** The new name reaches them, and whether that replaces them cannot be told. */
  readonly mayBeReplaced: readonly string[];
}

type Fate = 'stays' | 'open' | 'replaced';

const replacing = ({ configuration, given }: Run, { id }: GraphNode): Run =>
  createRun(configuration, { start: 'steady', replace: [id] }, given);

/** The name is made unknown before anything reads it. */
function renaming(base: Run, node: GraphNode, argument: string): Run {
  const run = replacing(base, node);
  for (const instance of instancesOfNode(run, node)) {
    const change = changeOf(run, instance);
    const { value, cause } = change;
    if (value.kind !== 'mapping' || !cause) continue;
    const fields = new Map(fieldsOf(value)).set(argument, cause);
    const renamed = { ...change, value: mapping(fields, value.form, restOf(value)) };
    run.changes.delete(instance);
    memoised(run.memo, run.changes, instance, renamed, () => renamed);
  }
  return run;
}

function fateOf(run: Run, node: GraphNode): Fate {
  const changes = instancesOfNode(run, node).map((instance) => changeOf(run, instance));
  if (changes.some(({ action }) => action === 'replace')) return 'replaced';
  const isOpen = changes.some(({ action, cause }) => {
    const isLikelyUpdate = cause?.cause.kind === 'changes' && cause.cause.likely === 'update';
    return action === 'maybe' || (action === 'change' && !isLikelyUpdate);
  });
  return isOpen ? 'open' : 'stays';
}

/** Compares a replacement of the resource that keeps `argument` with one that gives it a new value. */
export function impactOfNewName(run: Run, node: GraphNode, argument: string): NewNameImpact {
  const [kept, renamed] = [replacing(run, node), renaming(run, node, argument)];
  const fates = [...downstreamOf(run.configuration, [node], () => false)]
    .filter((each) => each.kind === 'resource' && each !== node)
    .map((each) => ({ id: each.id, before: fateOf(kept, each), after: fateOf(renamed, each) }));
  const idsWhere = (holds: (before: Fate, after: Fate) => boolean): string[] =>
    fates.filter(({ before, after }) => holds(before, after)).map(({ id }) => id);
  return {
    replacedAnyway: idsWhere((before) => before === 'replaced'),
    replaced: idsWhere((before, after) => before !== 'replaced' && after === 'replaced'),
    mayBeReplaced: idsWhere((before, after) => before === 'stays' && after === 'open'),
  };
}
