// What is in doubt about an object's inputs in one run.
import type { GraphNode } from '../../parser/index.js';
import type { Doubt } from '../evaluate/index.js';
import { schemaOf } from '../knowledge/index.js';
import {
  argumentsOf,
  changeOf,
  comesFromChoice,
  doubtsOf,
  instancesOfNode,
  repetitionAttribute,
  repetitionsOf,
  type Change,
  type Run,
} from '../predict/index.js';
import type { Doubts } from './what-if.js';

export type DoubtsAt = (run: Run, node: GraphNode) => Doubts;

const GRAVITY: readonly Change['action'][] = ['replace', 'change', 'update', 'maybe', 'none'];

/** Gravest first. */
export function changesOf(run: Run, node: GraphNode): Change[] {
  return instancesOfNode(run, node)
    .map((instance) => changeOf(run, instance))
    .sort((a, b) => GRAVITY.indexOf(a.action) - GRAVITY.indexOf(b.action));
}

/** For each argument, the first instance's doubt that comes from the choice, or else the first. */
function merged(run: Run, ofInstances: readonly Iterable<readonly [string, Doubt]>[]): Doubts {
  const doubts = new Map<string, Doubt>();
  for (const [name, doubt] of ofInstances.flatMap((each) => [...each])) {
    const known = doubts.get(name);
    if (!known || (!comesFromChoice(run, known) && comesFromChoice(run, doubt))) doubts.set(name, doubt);
  }
  return doubts;
}

function ofChanges(run: Run, node: GraphNode, part: 'through' | 'ignored'): Doubts {
  const ofInstances = changesOf(run, node).map((change) => change[part]);
  return merged(run, ofInstances);
}

/** Of a resource, a data source or a module call without source. */
export function argumentDoubts(run: Run, node: GraphNode): Doubts {
  if (node.kind === 'resource') return ofChanges(run, node, 'through');
  if (node.kind === 'module' && !node.missing) return new Map();
  const ofInstances = instancesOfNode(run, node).map((instance) => {
    const values = argumentsOf(instance);
    if (node.kind === 'module') values.delete('providers');
    return doubtsOf(values);
  });
  return merged(run, ofInstances);
}

/** Those that `ignore_changes` holds back. */
export const ignoredDoubts: DoubtsAt = (run, node) => ofChanges(run, node, 'ignored');

/** Those about write-only arguments, which a plan does not compare. */
export function writeOnlyDoubts(run: Run, node: GraphNode): Doubts {
  const declared = run.configuration.declared[node.index];
  const schema = declared && schemaOf(run.given.runtime.schemas, declared);
  const ofInstances = instancesOfNode(run, node).map((instance) =>
    [...doubtsOf(argumentsOf(instance))].filter(([name]) => schema?.get(name)?.writeOnly),
  );
  return merged(run, ofInstances);
}

/** About which instances there are, under the name `count`, `for_each` or `enabled`. */
export function repetitionDoubts(run: Run, node: GraphNode): Doubts {
  const declared = run.configuration.declared[node.index];
  const attribute = declared && repetitionAttribute(declared.declaration);
  if (!attribute) return new Map();
  const doubts = repetitionsOf(run, declared).flatMap(({ doubt, decider }) => doubt ?? decider?.follows ?? []);
  return merged(run, [doubts.map((doubt) => [attribute.name, doubt])]);
}
