import { connect, type GraphNode } from '../../graph/index.js';
import { addDeclared, type Build } from './build.js';

/** One vertex for each declaration in each module call, never one for each instance. Providers come when used. */
export function addVertices(build: Build): void {
  for (const scope of build.scopes.values()) {
    const nodes = new Map<string, GraphNode>();
    build.nodesByScope.set(scope, nodes);
    for (const declaration of scope.module?.declarations.values() ?? []) {
      const { kind, address, name, block } = declaration;
      const id = scope.prefix + address;
      const declared = { scope, declaration };
      if (kind === 'provider') continue;
      if (kind === 'module') {
        const hasSource = scope.children.get(name)?.module;
        nodes.set(
          address,
          hasSource
            ? addDeclared(build, `${id} (expand)`, kind, id, declared)
            : addDeclared(build, id, kind, id, declared, 'source'),
        );
        if (hasSource) addDeclared(build, `${id} (close)`, kind, id, declared);
        continue;
      }
      const node = addDeclared(build, id, kind, scope.path, declared);
      nodes.set(address, node);
      if (kind === 'variable' && block.blocks.some(({ type }) => type === 'validation')) {
        const validation = addDeclared(build, `${id} (validation)`, kind, scope.path, declared);
        nodes.set(`${address} (validation)`, validation);
        connect(build.graph, validation, node, 'structure');
      }
    }
  }
}
