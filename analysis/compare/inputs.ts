// Whether each call still gives its module what that asks for.
import { inputFaultsOf, type Configuration, type Scope } from '../../parser/index.js';
import type { Difference } from './difference.js';

function faultsOfCall(scope: Scope): Extract<Difference, { kind: `${string}-input` }>[] {
  const { missing, unknown } = inputFaultsOf(scope);
  const id = scope.path;
  return [
    ...missing.map(({ name }) => ({ kind: 'missing-input', id, argument: name }) as const),
    ...unknown.map(({ name }) => ({ kind: 'unknown-input', id, argument: name }) as const),
  ];
}

export function* inputDifferences(before: Configuration, after: Configuration): Iterable<Difference> {
  for (const scope of after.scopes.values()) {
    const old = before.scopes.get(scope.path);
    if (old?.module === scope.module && old?.caller?.call === scope.caller?.call) continue;
    const known = new Set(old ? faultsOfCall(old).map(({ argument }) => argument) : []);
    yield* faultsOfCall(scope).filter(({ argument }) => !known.has(argument));
  }
}
