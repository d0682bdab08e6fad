// Where a path that is computed starts, which decides whether it still finds its file from another root's folder.
import {
  stepKey,
  textOf,
  type Attribute,
  type Declared,
  type Expression,
  type NameReference,
} from '../../../parser/index.js';
import type { Replacement } from '../source-text.js';
import { unwrap } from '../syntax.js';
import { argumentsBehind, type Argument } from './arguments-behind.js';
import { holdsPath, isRelativeText, isWrittenRelative, ownAttributes, pathsIn } from './paths.js';

/**
 * `written` is relative whatever the variables say. `given` is relative too, but by a default, in one branch, or in an
 * object that stays behind. `other` is absolute, follows the move by itself, or is not told.
 */
type Origin = 'written' | 'given' | 'other';

const MOST_STEPS = 20;

function commonOrigin(origins: readonly Origin[]): Origin {
  if (origins.every((origin) => origin === 'other')) return 'other';
  return origins.every((origin) => origin === 'written') ? 'written' : 'given';
}

/** That of the members of a set that `for_each` takes. */
function originOfMembers(holder: Declared, set: Expression | undefined, steps: number): Origin {
  if (!set || steps > MOST_STEPS) return 'other';
  if (set.kind === 'tuple') return commonOrigin(set.items.map((item) => originOf(holder, item, steps + 1)));
  if (set.kind === 'call' && set.name === 'fileset') return 'written';
  if (set.kind === 'call' && set.name === 'toset') return originOfMembers(holder, set.args[0], steps + 1);
  const [behind] = set.kind === 'reference' && set.root === 'local' ? argumentsBehind(holder, set) : [];
  return behind ? originOfMembers(behind, behind.value, steps + 1) : 'other';
}

function originOfArgument(argument: Argument, steps: number): Origin {
  const { scope, declaration, attribute, value } = argument;
  const { kind } = declaration;
  const origin = originOf(argument, value, steps);
  if (attribute.name === 'for_each') return origin;
  // A lookup goes along, and its own path is spelt anew.
  if (kind === 'data' || (kind === 'resource' && holdsPath(declaration, attribute) !== 'yes')) return 'other';
  if (kind === 'resource' || kind === 'output') return startsAtModule(value) || origin !== 'other' ? 'given' : 'other';
  return origin === 'written' && kind === 'variable' && !scope.caller ? 'given' : origin;
}

function originOfReference(holder: Declared, reference: NameReference, steps: number): Origin {
  const behind = argumentsBehind(holder, reference);
  if (behind.length) return commonOrigin(behind.map((argument) => originOfArgument(argument, steps)));
  const isMember = reference.root === 'each' && reference.steps.length === 1;
  return isMember
    ? originOfMembers(holder, holder.declaration.block.attributes.get('for_each')?.value, steps)
    : 'other';
}

/** `path.module` and `path.root`, which are relative to the working directory. */
export const isModuleFolder = ({ root, steps }: NameReference): boolean =>
  root === 'path' && stepKey(steps[0]) !== 'cwd';

function startsAtModule(path: Expression): boolean {
  const start = path.kind === 'template' ? path.parts[0] : path;
  return start?.kind === 'reference' && isModuleFolder(start);
}

export function originOf(holder: Declared, expression: Expression, steps = 0): Origin {
  const path = unwrap(expression);
  const from = (part: Expression | undefined): Origin => (part ? originOf(holder, part, steps + 1) : 'other');
  const text = textOf(path);
  if (text !== undefined) return isRelativeText(text) ? 'written' : 'other';
  if (steps > MOST_STEPS) return 'other';
  if (path.kind === 'template') return from(path.parts[0]);
  if (path.kind === 'conditional') return commonOrigin([from(path.whenTrue), from(path.whenFalse)]);
  return path.kind === 'reference' ? originOfReference(holder, path, steps + 1) : 'other';
}

/** The paths of a declaration that get their start from elsewhere, or from a choice. */
export function computedPaths({ declaration }: Declared): { attribute: Attribute; path: Expression }[] {
  return ownAttributes(declaration).flatMap((attribute) =>
    pathsIn(declaration, attribute).flatMap((path) => (isWrittenRelative(path) ? [] : { attribute, path })),
  );
}

/** Puts `back` before each computed path that is surely relative. The value behind it may have other uses. */
export function prefixedPaths(holder: Declared, back: string, kept: ReadonlySet<Attribute>): Replacement[] {
  const insertion = (at: number, text: string): Replacement => ({ start: at, end: at, text });
  return computedPaths(holder).flatMap(({ attribute, path }) => {
    if (kept.has(attribute) || originOf(holder, path) !== 'written') return [];
    if (path.kind === 'template') return [insertion(path.start + 1, `${back}/`)];
    return [insertion(path.start, `"${back}/\${`), insertion(path.end, '}"')];
  });
}
