// Module calls without source that probably create something in a replaced container.
import { groupBy, type GraphNode } from '../../parser/index.js';
import { instancesOfNode, valueIn, type Instance, type Run } from '../predict/index.js';
import { isNew, type Container } from './contents.js';
import { spellingAt, spellingOf } from './spelling.js';

export interface OpaqueContent {
  readonly call: GraphNode;
  readonly container: Container;
}

type ByName = ReadonlyMap<string | undefined, readonly Container[]>;

function containersGiven(run: Run, call: Instance, byName: ByName): Container[] {
  return [...call.declaration.block.attributes].flatMap(([input, { value }]) => {
    const named = byName.get(spellingOf(run, call, value)) ?? [];
    const meant = named.filter(({ row }) => row.inputs?.test(input));
    // Under a new name, the plan itself takes the contents to the new container.
    return meant.length && !isNew(run, valueIn(call, value)) ? meant : [];
  });
}

export function opaqueContentsOf(run: Run, containers: readonly Container[]): OpaqueContent[] {
  const byName = groupBy(
    containers.filter(({ row }) => row.inputs),
    (container) => spellingAt(run, container.instance, container.row.name),
  );
  byName.delete(undefined);
  if (!byName.size) return [];
  const calls = run.configuration.graph.nodes.filter(({ missing }) => missing === 'source');
  return calls.flatMap((call) => {
    const given = instancesOfNode(run, call).flatMap((instance) => containersGiven(run, instance, byName));
    return given.map((container) => ({ call, container }));
  });
}
