import {
  childrenOf,
  derivedOf,
  isMetaBlock,
  nestedBlockType,
  remembered,
  scopesBelow,
  type Attribute,
  type Block,
  type Configuration,
  type Declaration,
  type Declared,
  type Expression,
  type NameReference,
  type Scope,
} from '../../../parser/index.js';
import { argumentOf, argumentsBehind } from './arguments-behind.js';
import { ownArchives } from './own-archives.js';
import { isModuleFolder, originOf } from './path-origins.js';
import { holdsPath, readsPath } from './paths.js';

/** A resource's argument that holds a path from the working directory, and so has another value in another root. */
export interface StoredPath {
  readonly address: string;
  readonly holder: Declared;
  /** The names of the blocks around the argument, and its own. */
  readonly names: readonly string[];
}

/** The declaration itself, or all that are inside a module call. */
export function declarationsIn(
  { root }: Configuration,
  unit: Declaration,
): { scope: Scope; declaration: Declaration }[] {
  if (unit.kind !== 'module') return [{ scope: root, declaration: unit }];
  return scopesBelow(root.children.get(unit.name)).flatMap((scope) =>
    [...(scope.module?.declarations.values() ?? [])].map((declaration) => ({ scope, declaration })),
  );
}

/** The references whose text may end up in the value, which that of a file that is read does not. */
export function keptReferences(expression: Expression): NameReference[] {
  if (expression.kind === 'reference') return [expression];
  const kept =
    expression.kind === 'call' && readsPath(expression.name) ? expression.args.slice(1) : childrenOf(expression);
  return kept.flatMap(keptReferences);
}

export function hasPath(holder: Declared, first: Attribute): boolean {
  const waiting = argumentOf(holder, first);
  const seen = new Set<Expression>();
  for (const argument of waiting) {
    const { scope, declaration, attribute, value } = argument;
    if (seen.has(value)) continue;
    seen.add(value);
    const references = keptReferences(value);
    const isKept = !scope.caller && !!scope.module && ownArchives(scope.module).has(attribute);
    const isRelative = holdsPath(declaration, attribute) === 'yes' && originOf(argument, value) !== 'other';
    if (!isKept && (isRelative || references.some(isModuleFolder))) return true;
    // What another object gives stays as it is.
    for (const behind of references.flatMap((reference) => argumentsBehind(argument, reference)))
      if (behind.declaration.kind !== 'resource' || behind.attribute.name === 'for_each') waiting.push(behind);
  }
  return false;
}

/** The arguments of a block and of the blocks in it, each with the names that lead to it. */
function namedAttributesIn(block: Block, outer: readonly string[]): { attribute: Attribute; names: string[] }[] {
  const own = [...block.attributes.values()].map((attribute) => ({ attribute, names: [...outer, attribute.name] }));
  const nested = block.blocks.flatMap((inner) =>
    namedAttributesIn(inner, block.type === 'dynamic' ? outer : [...outer, nestedBlockType(inner)]),
  );
  return [...own, ...nested];
}

const pathsByUnit = (): Map<Declaration, readonly StoredPath[]> => new Map();

/** In a resource, or in the resources of a module call. */
export function storedPathsIn(configuration: Configuration, unit: Declaration): readonly StoredPath[] {
  return remembered(derivedOf(configuration, pathsByUnit), unit, () => findStoredPaths(configuration, unit));
}

function findStoredPaths(configuration: Configuration, unit: Declaration): StoredPath[] {
  return declarationsIn(configuration, unit).flatMap(({ scope, declaration }) => {
    const { kind, address, block } = declaration;
    if (kind !== 'resource') return [];
    const stored = namedAttributesIn({ ...block, blocks: block.blocks.filter((inner) => !isMetaBlock(inner)) }, []);
    return stored
      .filter(({ attribute }) => hasPath({ scope, declaration }, attribute))
      .map(({ attribute, names }) => ({
        address: `${scope.prefix}${address}.${attribute.name}`,
        holder: { scope, declaration },
        names,
      }));
  });
}
