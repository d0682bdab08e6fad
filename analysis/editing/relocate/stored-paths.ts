import {
  childrenOf,
  derivedOf,
  isMetaBlock,
  nestedBlockType,
  remembered,
  stepKey,
  type Attribute,
  type Block,
  type Configuration,
  type Declaration,
  type Declared,
  type Expression,
  type NameReference,
  type Scope,
} from '../../../parser/index.js';
import { referencesIn, splitReference } from '../syntax.js';
import { holdsPath, isWrittenRelative, ownAttributes, pathsIn, readsPath } from './paths.js';

/** A resource's argument that holds a path from the working directory, and so has another value in another root. */
export interface StoredPath {
  readonly address: string;
  readonly holder: Declared;
  /** The names of the blocks around the argument, and its own. */
  readonly names: readonly string[];
}

const scopesBelow = (scope: Scope | undefined): Scope[] =>
  scope ? [scope, ...[...scope.children.values()].flatMap(scopesBelow)] : [];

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

/** The expression behind a local value or a root variable's default, and else the expression itself. */
function definitionOf({ module, caller }: Scope, expression: Expression): Expression {
  if (expression.kind !== 'reference' || expression.steps.length !== 1) return expression;
  const target = module?.declarations.get(`${expression.root}.${stepKey(expression.steps[0]) ?? ''}`);
  const written = target?.kind === 'variable' && !caller ? target.block.attributes.get('default') : target?.value;
  return written?.value ?? expression;
}

interface Argument {
  readonly scope: Scope;
  readonly declaration: Declaration;
  readonly attribute: Attribute | undefined;
}

/** The argument that a reference takes its value from. */
function argumentBehind(scope: Scope, reference: NameReference): Argument | undefined {
  const { address, rest } = splitReference(reference);
  const target = scope.module?.declarations.get(address);
  const name = rest.find((step) => step.kind === 'attribute')?.name ?? '';
  const { caller } = scope;
  if (target?.kind === 'local') return { scope, declaration: target, attribute: target.value };
  if (target?.kind === 'data') return { scope, declaration: target, attribute: target.block.attributes.get(name) };
  if (target?.kind !== 'variable' || !caller) return undefined;
  return { scope: caller.scope, declaration: caller.call, attribute: caller.call.block.attributes.get(target.name) };
}

/** The references whose text may end up in the value, which that of a file that is read does not. */
function keptReferences(expression: Expression): NameReference[] {
  if (expression.kind === 'reference') return [expression];
  const kept =
    expression.kind === 'call' && readsPath(expression.name) ? expression.args.slice(1) : childrenOf(expression);
  return kept.flatMap(keptReferences);
}

function hasPath(first: Argument): boolean {
  const waiting = [first];
  const seen = new Set<Attribute>();
  for (const { scope, declaration, attribute } of waiting) {
    if (!attribute || seen.has(attribute)) continue;
    seen.add(attribute);
    if (holdsPath(declaration, attribute) === 'yes' && isWrittenRelative(definitionOf(scope, attribute.value)))
      return true;
    for (const reference of keptReferences(attribute.value)) {
      if (reference.root === 'path' && stepKey(reference.steps[0]) !== 'cwd') return true;
      const behind = argumentBehind(scope, reference);
      if (behind) waiting.push(behind);
    }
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
      .filter(({ attribute }) => hasPath({ scope, declaration, attribute }))
      .map(({ attribute, names }) => ({
        address: `${scope.prefix}${address}.${attribute.name}`,
        holder: { scope, declaration },
        names,
      }));
  });
}

/** A declaration inside a module call that finds its files from the root's folder. No edit of the call can mend that. */
export function tiedToRootFolder(configuration: Configuration, call: Declaration): string | undefined {
  const namesRoot = ({ root, steps }: NameReference): boolean => root === 'path' && stepKey(steps[0]) !== 'module';
  const found = declarationsIn(configuration, call).find(({ declaration }) =>
    ownAttributes(declaration).some((argument) => {
      const isSource = declaration.kind === 'module' && argument.name === 'source';
      return (
        referencesIn(argument.value).some(namesRoot) ||
        (!isSource && pathsIn(declaration, argument).some(isWrittenRelative))
      );
    }),
  );
  return found && found.scope.prefix + found.declaration.address;
}
