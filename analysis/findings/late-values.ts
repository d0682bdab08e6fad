// Follows the result of a deferred read to where it does more harm than a "(known after apply)" in the plan.
import { referencesOf, type Edge, type GraphNode } from '../../parser/index.js';
import { doubtOf } from '../evaluate/index.js';
import { effectOfChange, isReplacing, UPDATED_IN_PLACE } from '../knowledge/index.js';
import { argumentsOf, instancesOfNode, isIgnored, type Instance, type Run } from '../predict/index.js';

export interface Harm {
  readonly read: GraphNode;
  /** A sentence. */
  readonly outcome: string;
}

function mayReplace(run: Run, instance: Instance, path: readonly string[]): boolean {
  const { declaration, module } = instance;
  const [argument = ''] = path;
  const value = argumentsOf(instance).get(argument);
  if (isIgnored(declaration.block, argument) || (value && !doubtOf(value))) return false;
  const effect = effectOfChange(run.given.runtime.schemas, { scope: module.scope, declaration }, path);
  return effect ? isReplacing(effect) || effect === 'by-member' : !UPDATED_IN_PLACE.test(argument);
}

function outcomeAt(run: Run, edge: Edge): string | undefined {
  const { id, kind, missing, module } = edge.from;
  const instances = instancesOfNode(run, edge.from);
  if (!instances.length) return undefined;
  if (kind === 'provider') return 'A provider may then plan with unknown settings.';
  for (const { role, attribute } of referencesOf(edge)) {
    const path = attribute.split('.');
    const [argument = ''] = path;
    if (role === 'repetition')
      return `The \`${argument}\` of \`${kind === 'module' ? module : id}\` may then be unknown, which stops the plan.`;
    if (role !== 'argument') continue;
    if (missing === 'source') return `\`${id}\` then gets an unknown \`${argument}\`, which may replace what it holds.`;
    if (kind === 'resource' && instances.some((instance) => mayReplace(run, instance, path)))
      return `\`${id}\` may then be replaced, since its \`${argument}\` is "(known after apply)".`;
  }
  return undefined;
}

/** A reference to a whole module reads its outputs. */
const carriesValue = ({ kind, from, to }: Edge): boolean =>
  kind === 'implicit' || (from.role === 'close' && to.kind === 'output');

/** The nearest harm that any of these reads does. Undefined where they reach only outputs and updates in place. */
export function harmOfDeferring(run: Run, reads: readonly GraphNode[]): Harm | undefined {
  const origins = new Map(reads.map((read) => [read, read]));
  for (const [node, read] of origins) {
    for (const edge of node.neededBy.filter(carriesValue)) {
      const outcome = outcomeAt(run, edge);
      if (outcome) return { read, outcome };
      const passesOn = edge.from.kind !== 'resource' && !origins.has(edge.from);
      if (passesOn) origins.set(edge.from, read);
    }
  }
  return undefined;
}
