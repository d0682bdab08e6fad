// Looks for values of the variables under which the revisions differ.
import { hasType, type Edge, type GraphNode } from '../../parser/index.js';
import { instancesOfNode, type Run } from '../predict/index.js';
import { countDifferences, repeatedAfter } from './counts.js';
import { deferrableBy } from './deferrable.js';
import type { Difference, Intent, Revisions } from './difference.js';
import { declaredAs, standsForDeclaration, type Reach } from './reach.js';
import { runUnder, variablesBehind, variationsOf, withUnset, type Variation } from './settings.js';
import type { Sides } from './sides.js';
import { refutedStandIns } from './stand-ins.js';
import { failsAnywhere, missingArgument, valueDifferences } from './values.js';

/** All that is known of an edit before anything is evaluated. */
export interface Comparison {
  readonly revisions: Revisions;
  readonly intent: Intent;
  readonly reach: Reach;
  readonly sides: Sides;
  readonly gainedEdges: readonly Edge[];
  /** The ids of the nodes whose expressions were not shown to be the same. */
  readonly unproved: ReadonlySet<string>;
}

const runsUnder = ({ before, after }: Revisions, variation: Variation): [Run, Run] => [
  runUnder(before.run, variation),
  runUnder(after.run, variation),
];

/** An error that the old code had under the same values has only moved. */
function* newFailures(
  { reach, intent }: Comparison,
  [before, after]: readonly [Run, Run],
  added: readonly GraphNode[],
  { setting }: Variation,
): Iterable<Difference> {
  const fails = (run: Run, { id }: GraphNode): boolean => {
    const declared = declaredAs(run.configuration, id);
    return !!declared && failsAnywhere(run, declared);
  };
  const failing = added.find((node) => fails(after, node));
  if (!failing) return;
  const { byId } = after.configuration.graph;
  const departed = intent.relocation ? before.configuration.graph.nodes.filter(({ id }) => !byId.has(id)) : [];
  if (![...reach.affected, ...departed].some((node) => fails(before, node)))
    yield { kind: 'fails', id: failing.id, setting };
}

/** Null may have meant "none" where a value stood before. */
function* missingArguments(
  { requires = [] }: Intent,
  after: Run,
  added: readonly GraphNode[],
  { setting }: Variation,
): Iterable<Difference> {
  for (const { id, kind, index } of added) {
    const declared = kind === 'resource' ? after.configuration.declared[index] : undefined;
    const argument = declared && missingArgument(after, declared, requires);
    if (argument) yield { kind: 'fails', id, argument, setting };
  }
}

/** A value that is lifted out of a block is evaluated even when that has no instance, and its inputs are unset. */
function* failuresWhenOff(
  comparison: Comparison,
  before: Run,
  added: readonly GraphNode[],
  variation: Variation,
): Iterable<Difference> {
  const { revisions, reach } = comparison;
  const lifted = added.filter(({ kind }) => !hasType(kind));
  const isOff = ({ id }: GraphNode): boolean => {
    const old = before.configuration.graph.byId.get(id);
    return !!old && !instancesOfNode(before, old).length;
  };
  const variables =
    lifted.length && [...reach.rewritten].some(isOff) ? variablesBehind(revisions.after.run, lifted) : [];
  for (const unset of variables.length ? withUnset(revisions.after.run, variation, variables) : [])
    yield* newFailures(comparison, runsUnder(revisions, unset), lifted, unset);
}

export function* evaluatedDifferences(comparison: Comparison): Iterable<Difference> {
  const { revisions, intent, reach, sides, gainedEdges, unproved } = comparison;
  const old = revisions.before.configuration.graph;
  const nodes = [...reach.affected].filter(standsForDeclaration);
  const added = nodes.filter(({ id }) => !old.byId.has(id));
  const repeated = repeatedAfter(revisions.after, [...reach.rewritten, ...deferrableBy(revisions, gainedEdges)]);
  const excused = (node: GraphNode): readonly string[] => (reach.rewritten.has(node) && intent.moves) || [];
  const isProved = ({ id }: GraphNode): boolean => !unproved.has(id);
  const variables = [
    ...variablesBehind(revisions.after.run, [...nodes, ...repeated]),
    ...variablesBehind(revisions.before.run, [
      ...nodes.flatMap(({ id }) => old.byId.get(id) ?? []),
      ...sides.standIns.keys(),
    ]),
  ];
  // What another root hands in has the value that it had, and no other.
  const handed = new Set(intent.relocation?.handovers.map(({ variable }) => variable));
  const free = variables.filter(({ name }) => !handed.has(name));
  const distinct = [...new Map(free.map((variable) => [variable.name, variable])).values()];

  for (const variation of variationsOf(revisions.after.run, distinct, revisions.variableFiles)) {
    const { setting } = variation;
    const runs = runsUnder(revisions, variation);
    const [before, after] = runs;
    for (const node of nodes) yield* valueDifferences({ before, after, setting, excused, isProved }, node);
    yield* newFailures(comparison, runs, added, variation);
    yield* missingArguments(intent, after, added, variation);
    yield* failuresWhenOff(comparison, before, added, variation);
    yield* countDifferences(runs, repeated, setting, revisions.before.cycles.length > 0);
    yield* refutedStandIns(sides, before, setting);
  }
}
