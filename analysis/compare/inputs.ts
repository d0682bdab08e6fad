// Whether each call still gives its module what that asks for.
import { isMetaArgument, type Configuration, type Scope } from '../../parser/index.js';
import type { Difference } from './difference.js';

const OF_THE_CALL = new Set(['source', 'version', 'providers']);

function faultsOfCall({ path: id, module, caller }: Scope): Extract<Difference, { kind: `${string}-input` }>[] {
  if (!module || !caller) return [];
  const given = caller.call.block.attributes;
  const variables = [...module.declarations.values()].filter(({ kind }) => kind === 'variable');
  const missing = variables.filter(({ name, block }) => !given.has(name) && !block.attributes.has('default'));
  const isInput = (name: string): boolean => !isMetaArgument(name) && !OF_THE_CALL.has(name);
  const unknown = [...given.keys()].filter((name) => isInput(name) && !module.declarations.has(`var.${name}`));
  return [
    ...missing.map(({ name }) => ({ kind: 'missing-input', id, argument: name }) as const),
    ...unknown.map((name) => ({ kind: 'unknown-input', id, argument: name }) as const),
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
