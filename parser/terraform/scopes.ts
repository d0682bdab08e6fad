// Ways around a call tree that is built.
import { distinct } from '../source/index.js';
import type { Declaration, DeclarationKind, Declared, Module, Scope } from './model.js';

/** The scope and those that call it, the root last. */
export function lineageOf(scope: Scope): Scope[] {
  return scope.caller ? [scope, ...lineageOf(scope.caller.scope)] : [scope];
}

/** The `module` block that leads to a scope, in the scope that holds it. */
export function callLeadingTo({ caller }: Scope): Declared | undefined {
  return caller && { scope: caller.scope, declaration: caller.call };
}

/** The modules of a call tree, each once however often it is called. */
export function modulesOf(scopes: ReadonlyMap<string, Scope>): Module[] {
  return distinct([...scopes.values()].flatMap(({ module }) => module ?? []));
}

/** None where the module's source is missing. */
export function declarationsOfKind(module: Module | undefined, kind: DeclarationKind): Declaration[] {
  return [...(module?.declarations.values() ?? [])].filter((declaration) => declaration.kind === kind);
}

/** The scope and all that it calls, directly or not. */
export function scopesBelow(scope: Scope | undefined): Scope[] {
  return scope ? [scope, ...[...scope.children.values()].flatMap(scopesBelow)] : [];
}

/** Whether the source of its module, or of one that it calls, is missing. */
export function lacksSource({ module, children }: Scope): boolean {
  return !module || [...children.values()].some(lacksSource);
}
