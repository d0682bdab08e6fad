import { addNode, EXECUTE_CHECKS, type GraphNode } from '../../../parser/index.js';
import { isCreator, type ApplyBuild } from '../build.js';

/** The data source of a `check` block is read after every resource, but need not wait for a destroy. */
export function connectChecks({ actions, vertices, waits }: ApplyBuild): void {
  const all = [...actions.values()].filter((action) => isCreator(action) || action.does === 'check');
  const lookups = all.filter(({ instance }) => instance.isInCheck);
  if (!lookups.length) return;
  const gate = addNode(vertices, EXECUTE_CHECKS, 'other', '');
  const wait = (from: GraphNode, to: GraphNode): void => {
    waits.push({ from: [from], to: [to], kind: 'structure', cause: { kind: 'check' } });
  };
  for (const { node } of lookups) wait(node, gate);
  for (const { node } of all) if (node.kind === 'resource') wait(gate, node);
}
