import { connect, type GraphNode } from '../../graph/index.js';
import { derivedOf, remembered } from '../../source/index.js';
import type { Declaration, Module, Scope } from '../model.js';
import { addDeclared, type Build } from './build.js';

const idsByPrefix = (): Map<string, string[]> => new Map();

/** Joining and hashing ids is a fifth of a build, so they are kept for the next. */
function idsIn(module: Module, prefix: string): string[] {
  const byPrefix = derivedOf(module, idsByPrefix);
  return remembered(byPrefix, prefix, () => Array.from(module.declarations.keys(), (address) => prefix + address));
}

function addVerticesOf(build: Build, scope: Scope, declaration: Declaration, id: string): GraphNode | undefined {
  const { kind, name, block } = declaration;
  if (kind === 'provider') return undefined;
  const declared = { scope, declaration };
  if (kind === 'module') {
    if (!scope.children.get(name)?.module) return addDeclared(build, id, kind, id, declared, 'source');
    const expand = addDeclared(build, `${id} (expand)`, kind, id, declared);
    addDeclared(build, `${id} (close)`, kind, id, declared);
    return expand;
  }
  const node = addDeclared(build, id, kind, scope.path, declared);
  if (kind === 'variable' && block.blocks.some(({ type }) => type === 'validation')) {
    const validation = addDeclared(build, `${id} (validation)`, kind, scope.path, declared);
    connect(build.graph, validation, node, 'structure');
  }
  return node;
}

/** One vertex for each declaration in each module call, never one for each instance. Providers come when used. */
export function addVertices(build: Build): void {
  for (const scope of build.scopes.values()) {
    const nodes: (GraphNode | undefined)[] = [];
    const ids = scope.module ? idsIn(scope.module, scope.prefix) : [];
    scope.module?.declarations.forEach((declaration) =>
      nodes.push(addVerticesOf(build, scope, declaration, ids[declaration.index] ?? '')),
    );
    build.nodesByScope.set(scope, nodes);
  }
}
