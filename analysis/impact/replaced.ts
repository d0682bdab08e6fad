// The resources that a scenario replaces, and those that may bear on them.
import {
  derivedOf,
  nodesOfKind,
  providerNodeOf,
  remembered,
  type Declaration,
  type GraphNode,
} from '../../parser/index.js';
import { changeOf, chosenNodes, downstreamOf, instancesOfNode, type Instance, type Run } from '../predict/index.js';

export interface Resource {
  readonly node: GraphNode;
  readonly instance: Instance;
}

export const isReplaced = (run: Run, { instance }: Resource): boolean => changeOf(run, instance).action === 'replace';

/** Unset where the provider may take the new value in place. */
export function isSurelyReplaced(run: Run, instance: Instance): boolean {
  const { action, cause } = changeOf(run, instance);
  const isOnlyLikely = cause?.cause.kind === 'changes' && cause.cause.likely === 'replace';
  return action === 'replace' && !isOnlyLikely;
}

function instancesAmong(run: Run, nodes: readonly GraphNode[], isWanted: (each: Declaration) => boolean): Resource[] {
  const verdicts = new Map<Declaration, boolean>();
  return nodes.flatMap((node) => {
    const declaration = run.configuration.declared[node.index]?.declaration;
    if (!declaration || !remembered(verdicts, declaration, () => isWanted(declaration))) return [];
    return instancesOfNode(run, node).map((instance) => ({ node, instance }));
  });
}

function findReached(run: Run): GraphNode[] {
  const reached = downstreamOf(run.configuration, chosenNodes(run), () => false);
  return [...reached].filter(({ kind }) => kind === 'resource');
}

/** The instances of some types that are replaced, by the choice or as a result of it. */
export function replacedOfTypes(run: Run, isWanted: (type: string) => boolean): Resource[] {
  const reached = instancesAmong(run, derivedOf(run, findReached), ({ type }) => isWanted(type));
  return reached.filter((each) => isReplaced(run, each));
}

/** Anywhere in the configuration, since an equal name ties two objects without an edge. */
export function resourcesWhere(run: Run, isWanted: (declaration: Declaration) => boolean): Resource[] {
  return instancesAmong(run, nodesOfKind(run.configuration.graph, 'resource'), isWanted);
}

/** A provider's module and alias. Those of a cluster's several providers are usually alike. */
const aliasOf = (node: GraphNode): string | undefined => providerNodeOf(node)?.id.replace(/provider\[[^\]]*\]/, '');

/** Whether a name means the same to both, as far as their providers tell. */
export const shareProvider = (a: GraphNode, b: GraphNode): boolean => aliasOf(a) === aliasOf(b);
