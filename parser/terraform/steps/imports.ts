import { modulePathOf } from '../../address/index.js';
import { addNode } from '../../graph/index.js';
import type { Build } from './build.js';
import { connectReference } from './references.js';

/** An import's references become its target's. The target need not be declared yet. */
export function connectImports(build: Build): void {
  for (const scope of build.scopes.values()) {
    for (const { block, to, references } of scope.module?.imports ?? []) {
      const id = scope.prefix + to;
      const target = addNode(build.graph, id, 'resource', modulePathOf(id), block);
      for (const reference of references) connectReference(build, scope, target, reference);
    }
  }
}
