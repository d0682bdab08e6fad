import {
  childrenOf,
  isMetaBlock,
  stepKey,
  type Attribute,
  type Configuration,
  type Declaration,
  type Expression,
  type NameReference,
  type Scope,
} from '../../../parser/index.js';
import { effectOfChange } from '../../knowledge/index.js';
import { attributesIn, referencesIn, splitReference } from '../syntax.js';
import { holdsPath, isWrittenRelative, ownAttributes, pathsIn, readsPath } from './paths.js';

/** A resource's argument that holds a path from the working directory, and so has another value in another root. */
export interface StoredPath {
  readonly address: string;
  readonly isReplaced: boolean;
}

const scopesBelow = (scope: Scope | undefined): Scope[] =>
  scope ? [scope, ...[...scope.children.values()].flatMap(scopesBelow)] : [];

function declarationsIn({ root }: Configuration, unit: Declaration): { scope: Scope; declaration: Declaration }[] {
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

/** `seen` are the arguments that have been searched. */
function argumentHasPath(
  scope: Scope,
  declaration: Declaration,
  argument: Attribute | undefined,
  seen: Set<Attribute>,
): boolean {
  if (!argument || seen.has(argument)) return false;
  seen.add(argument);
  const isPath = holdsPath(declaration, argument) === 'yes' && isWrittenRelative(definitionOf(scope, argument.value));
  return isPath || hasPath(scope, argument.value, seen);
}

function referenceHasPath(scope: Scope, reference: NameReference, seen: Set<Attribute>): boolean {
  if (reference.root === 'path') return stepKey(reference.steps[0]) !== 'cwd';
  const { address, rest } = splitReference(reference);
  const target = scope.module?.declarations.get(address);
  const name = rest.find((step) => step.kind === 'attribute')?.name ?? '';
  const { caller } = scope;
  if (target?.kind === 'local') return argumentHasPath(scope, target, target.value, seen);
  if (target?.kind === 'data') return argumentHasPath(scope, target, target.block.attributes.get(name), seen);
  if (target?.kind !== 'variable' || !caller) return false;
  return argumentHasPath(caller.scope, caller.call, caller.call.block.attributes.get(target.name), seen);
}

function hasPath(scope: Scope, expression: Expression, seen: Set<Attribute>): boolean {
  if (expression.kind === 'reference') return referenceHasPath(scope, expression, seen);
  const kept =
    expression.kind === 'call' && readsPath(expression.name) ? expression.args.slice(1) : childrenOf(expression);
  return kept.some((child) => hasPath(scope, child, seen));
}

/** In a resource, or in the resources of a module call. */
export function storedPathsIn(configuration: Configuration, unit: Declaration): StoredPath[] {
  return declarationsIn(configuration, unit).flatMap(({ scope, declaration }) => {
    const { kind, type, address, block } = declaration;
    if (kind !== 'resource') return [];
    const stored = attributesIn({ ...block, blocks: block.blocks.filter((inner) => !isMetaBlock(inner)) });
    return stored
      .filter((argument) => argumentHasPath(scope, declaration, argument, new Set()))
      .map(({ name }) => ({
        address: `${scope.prefix}${address}.${name}`,
        isReplaced: effectOfChange(type, name) === 'replace',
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
