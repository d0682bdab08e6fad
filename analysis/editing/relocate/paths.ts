import {
  joinPath,
  stepKey,
  textOf,
  visitExpressions,
  visitReferences,
  type Attribute,
  type Declaration,
  type Expression,
} from '../../../parser/index.js';
import {
  FILE_FUNCTION,
  FILENAME,
  PATH_ARGUMENT,
  PATH_IF_RELATIVE,
  SOURCE_IS_PATH,
  STATE_NAMES,
  STATE_READERS,
} from '../../knowledge/index.js';
import type { Replacement } from '../source-text.js';
import { attributesIn, referencesIn } from '../syntax.js';

export const ownAttributes = ({ kind, block, value }: Declaration): Attribute[] =>
  kind === 'local' && value ? [value] : attributesIn(block);

/** `perhaps` where only the name suggests a path: a local or a module's input may be put to any use. */
export function holdsPath({ kind, type, block }: Declaration, attribute: Attribute): 'yes' | 'perhaps' | 'no' {
  const { name, value } = attribute;
  if (name === 'source' && SOURCE_IS_PATH.test(type)) return 'yes';
  const isWrittenRelative = PATH_IF_RELATIVE.test(name) && startsWithDots(value);
  if (!isWrittenRelative && name !== FILENAME.argument && !PATH_ARGUMENT.test(name)) return 'no';
  if (kind === 'module') return name === 'source' ? 'yes' : 'perhaps';
  if (kind === 'local') return 'perhaps';
  if (name !== FILENAME.argument) return 'yes';
  return FILENAME.isPathIn.test(type) && block.attributes.get(name) === attribute ? 'yes' : 'perhaps';
}

const SCRIPT = /^(\.\.?\/\S+|[\w./-]+\.(sh|py|js|rb|ps1))$/;

/** A lookup names a script in its command line, or among a backend's settings a state's file or one with credentials. */
function innerPaths({ kind, type, block }: Declaration, { name, value }: Attribute): Expression[] {
  if (kind === 'data' && name === 'program' && value.kind === 'tuple' && !block.attributes.has('working_dir'))
    return value.items.filter((item) => SCRIPT.test(textOf(item) ?? ''));
  if (value.kind !== 'object' || !STATE_READERS.test(type)) return [];
  const { paths = [] } = STATE_NAMES.get(textOf(block.attributes.get('backend')?.value) ?? '') ?? {};
  return value.items.filter(({ key }) => paths.includes(textOf(key) ?? '')).map((item) => item.value);
}

/** The expressions of an argument that Terraform or a provider reads as a path from the working directory. */
export function pathsIn(declaration: Declaration, attribute: Attribute): Expression[] {
  const { value } = attribute;
  const paths = holdsPath(declaration, attribute) === 'yes' ? [value] : innerPaths(declaration, attribute);
  visitExpressions(value, (call) => {
    if (call.kind === 'call' && readsPath(call.name)) paths.push(...call.args.slice(0, 1));
  });
  return paths;
}

/** Whether the function's result is the same however its first argument spells a path. */
export const readsPath = (name: string): boolean =>
  FILE_FUNCTION.test(name) || name === 'fileexists' || name === 'abspath';

/** The literal text that a path starts with, if it does. */
const leadingText = (path: Expression): string | undefined => textOf(path.kind === 'template' ? path.parts[0] : path);

export const startsWithDots = (path: Expression): boolean => /^\.\.?\//.test(leadingText(path) ?? '');

export const isRelativeText = (text: string | undefined): boolean => !!text && !/^([/~]|\w:)/.test(text);

export const isWrittenRelative = (path: Expression): boolean => isRelativeText(leadingText(path));

/** The paths of a declaration, as seen from a folder from which `back` leads to where it was, but for those `kept`. */
export function movedPaths(declaration: Declaration, back: string, kept: ReadonlySet<Attribute>): Replacement[] {
  const replacements: Replacement[] = [];
  for (const attribute of ownAttributes(declaration).filter((each) => !kept.has(each))) {
    for (const path of pathsIn(declaration, attribute).filter(isWrittenRelative)) {
      const start = path.start + 1;
      const [dots = ''] = /^(\.\.?\/)*/.exec(leadingText(path) ?? '') ?? [];
      // A module's source is local only if it starts with a dot.
      const text = `${joinPath(back, dots)}/`.replace(/^(?!\.\.?\/)/, './');
      replacements.push({ start, end: start + dots.length, text });
    }
    visitReferences(attribute.value, ({ root, steps, start, end }) => {
      if (root !== 'path') return;
      const name = stepKey(steps[0]) ?? 'module';
      // `path.cwd` is where Terraform was started, which with `-chdir` is not the root's folder.
      const text = name === 'cwd' ? `abspath("\${path.root}/${back}")` : `"\${path.${name}}/${back}"`;
      replacements.push({ start, end, text });
    });
  }
  return replacements;
}

/** The arguments of a lookup that only say where a file is. */
export function locatingArguments(unit: Declaration): string[] {
  const locates = (attribute: Attribute): boolean =>
    holdsPath(unit, attribute) === 'yes' || innerPaths(unit, attribute).length > 0;
  const own = unit.kind === 'data' ? [...unit.block.attributes.values()] : [];
  return own.filter(locates).map(({ name }) => `${unit.address}.${name}`);
}

/** Whether it has a command, what may or may not be a path, or a path that may or may not be relative. */
export function hasDoubtfulPath(declaration: Declaration): boolean {
  const isAnchored = (path: Expression): boolean => referencesIn(path).some(({ root }) => root === 'path');
  const isComputed = (path: Expression): boolean => !leadingText(path) && !isAnchored(path);
  return ownAttributes(declaration).some((attribute) => {
    if (attribute.name === 'command' || attribute.name === 'program') return true;
    if (holdsPath(declaration, attribute) === 'perhaps' && !isAnchored(attribute.value)) return true;
    return pathsIn(declaration, attribute).some(isComputed);
  });
}

/** `"${"${path.module}/.."}/charts"` reads better as `"${path.module}/../charts"`. */
export function simplifyPaths(code: string): string {
  return code.replace(/\$\{"(\$\{path\.\w+\}\/[\w./-]+)"\}/g, '$1');
}
