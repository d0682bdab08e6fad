// Paths that no edit can spell anew for another root.
import {
  stepKey,
  type Attribute,
  type Configuration,
  type Declaration,
  type Declared,
  type NameReference,
  type Span,
} from '../../../parser/index.js';
import { referencesIn } from '../syntax.js';
import { computedPaths, isModuleFolder, originOf } from './path-origins.js';
import { isWrittenRelative, ownAttributes, pathsIn, startsWithDots } from './paths.js';
import { declarationsIn, hasPath, keptReferences } from './stored-paths.js';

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

/** The inputs of a call whose source is missing, which may put them to any use. */
function unseenInputs({ scope, declaration: { kind, name, block } }: Declared): Attribute[] {
  if (kind !== 'module' || scope.children.get(name)?.module) return [];
  return [...block.attributes.values()].filter((attribute) => attribute.name !== 'source');
}

/** An argument that reads a file by a relative path which no edit of the unit can spell anew. */
export function fixedPathIn(configuration: Configuration, unit: Declaration): { id: string; span: Span } | undefined {
  const calls = unit.kind === 'module' ? [{ scope: configuration.root, declaration: unit }] : [];
  for (const holder of [...calls, ...declarationsIn(configuration, unit)]) {
    const { scope, declaration } = holder;
    const fixed = computedPaths(holder).find(({ path }) => {
      const origin = originOf(holder, path);
      return origin === 'given' || (origin === 'written' && !!scope.caller);
    });
    const input = unseenInputs(holder).find((each) => startsWithDots(each.value) || hasPath(holder, each));
    const span = fixed?.attribute ?? input;
    if (span) return { id: scope.prefix + declaration.address, span };
  }
  return undefined;
}

/** A command's own paths start in its `working_dir`, so they cannot be spelt anew together with that. */
export function pathUnderWorkingFolder({ block }: Declaration): Attribute | undefined {
  const running = [block, ...block.blocks].filter(({ attributes }) => attributes.has('working_dir'));
  const commands = running.flatMap(({ attributes }) => attributes.get('command') ?? attributes.get('program') ?? []);
  return commands.find(({ value }) => keptReferences(value).some(isModuleFolder));
}
