import {
  spanOf,
  stepKey,
  textOf,
  visitExpressions,
  visitReferences,
  type Attribute,
  type Declaration,
  type Expression,
  type Files,
  type Module,
} from '../../../parser/index.js';
import { attributesIn, blockText, referencesIn, sourceText, type Replacement } from '../../editing/index.js';
import { FILE_FUNCTION, FILENAME, PATH_ARGUMENT, PATH_IF_RELATIVE } from '../../knowledge/index.js';

const ownAttributes = ({ kind, block, value }: Declaration): Attribute[] =>
  kind === 'local' && value ? [value] : attributesIn(block);

/** `perhaps` where only the name suggests a path: a local or a module's input may be put to any use. */
function holdsPath({ kind, type, block }: Declaration, attribute: Attribute): 'yes' | 'perhaps' | 'no' {
  const { name, value } = attribute;
  const isWrittenRelative = PATH_IF_RELATIVE.test(name) && /^\.\.?\//.test(textOf(value) ?? '');
  if (!isWrittenRelative && name !== FILENAME.argument && !PATH_ARGUMENT.test(name)) return 'no';
  if (kind === 'module') return name === 'source' ? 'yes' : 'perhaps';
  if (kind === 'local') return 'perhaps';
  if (name !== FILENAME.argument) return 'yes';
  return FILENAME.isPathIn.test(type) && block.attributes.get(name) === attribute ? 'yes' : 'perhaps';
}

/** The expressions of an argument that Terraform or a provider reads as a path from the working directory. */
function pathsIn(declaration: Declaration, attribute: Attribute): Expression[] {
  const { value } = attribute;
  const paths = holdsPath(declaration, attribute) === 'yes' ? [value] : [];
  visitExpressions(value, (call) => {
    if (call.kind === 'call' && FILE_FUNCTION.test(call.name)) paths.push(...call.args.slice(0, 1));
  });
  return paths;
}

/** The literal text that a path starts with, if it does. */
const leadingText = (path: Expression): string | undefined => textOf(path.kind === 'template' ? path.parts[0] : path);

/** Paths that were relative to the first root, as seen from a folder inside it. */
export function movedPaths(declaration: Declaration): Replacement[] {
  const replacements: Replacement[] = [];
  for (const attribute of ownAttributes(declaration)) {
    for (const path of pathsIn(declaration, attribute)) {
      const text = leadingText(path);
      const afterQuote = path.start + 1;
      if (text && !/^([/~]|\w:)/.test(text))
        replacements.push({ start: afterQuote, end: afterQuote + (text.startsWith('./') ? 2 : 0), text: '../' });
    }
    visitReferences(attribute.value, ({ root, steps, start, end }) => {
      if (root === 'path') replacements.push({ start, end, text: `"\${path.${stepKey(steps[0]) ?? 'module'}}/.."` });
    });
  }
  return replacements;
}

/** Whether it has a command, what may or may not be a path, or a path that may or may not be relative. */
export function hasDoubtfulPath(declaration: Declaration): boolean {
  const isAnchored = (path: Expression): boolean => referencesIn(path).some(({ root }) => root === 'path');
  const isComputed = (path: Expression): boolean => !leadingText(path) && !isAnchored(path);
  return ownAttributes(declaration).some((attribute) => {
    if (attribute.name === 'command') return true;
    if (holdsPath(declaration, attribute) === 'perhaps' && !isAnchored(attribute.value)) return true;
    return pathsIn(declaration, attribute).some(isComputed);
  });
}

/** `"${"${path.module}/.."}/charts"` reads better as `"${path.module}/../charts"`. */
export function simplifyPaths(code: string): string {
  return code.replace(/\$\{"(\$\{path\.\w+\}\/\.\.)"\}/g, '$1');
}

/** The second root's `terraform` block. It gets no backend: sharing the first root's would share its state. */
export function requirementsFor(files: Files, module: Module, providers: ReadonlySet<string>): string[] {
  const entries = [...module.requirements]
    .filter(([name]) => providers.has(name))
    .map(([, { span }]) => sourceText(files, span));
  const version = module.files
    .flatMap(({ parsed }) => parsed.blocks)
    .find(({ type, attributes }) => type === 'terraform' && attributes.has('required_version'))
    ?.attributes.get('required_version');
  if (!entries.length && !version) return [];
  const versionLine = version ? [`required_version = ${sourceText(files, spanOf(version.file, version.value))}`] : [];
  return [blockText('terraform', versionLine, entries.length ? [blockText('required_providers', entries)] : [])];
}
