import { connect } from '../../graph/index.js';
import { addDeclared, declaredNode, type Build } from './build.js';

/** A check waits for its scoped data source, and both wait for the check's report vertex. */
export function connectChecks(build: Build): void {
  const { graph } = build;
  for (const node of graph.nodes.filter(({ kind }) => kind === 'check' || kind === 'data')) {
    const declared = build.declared[node.index];
    const name = node.kind === 'check' ? declared?.declaration.name : declared?.declaration.check;
    const check = declared && name !== undefined ? declaredNode(build, declared.scope, `check.${name}`) : undefined;
    const checkDeclared = check && build.declared[check.index];
    if (!checkDeclared) continue;
    connect(graph, node, addDeclared(build, `${check.id} (report)`, 'check', check.module, checkDeclared), 'structure');
    if (node !== check) connect(graph, check, node, 'structure');
  }
}
