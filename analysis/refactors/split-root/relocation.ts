import {
  spanOf,
  stepKey,
  textOf,
  visitReferences,
  type Declaration,
  type Files,
  type Module,
} from '../../../parser/index.js';
import { blockText, quote, sourceText, type Replacement } from '../editing/index.js';
import { attributesIn } from '../syntax.js';

/** Paths that were relative to the first root, as seen from a folder inside it. */
export function movedPaths({ kind, block, value }: Declaration): Replacement[] {
  const replacements: Replacement[] = [];
  for (const attribute of kind === 'local' && value ? [value] : attributesIn(block)) {
    const source = kind === 'module' && attribute.name === 'source' ? textOf(attribute.value) : undefined;
    if (source?.startsWith('.'))
      replacements.push({ ...attribute.value, text: quote(`../${source.replace(/^\.\//, '')}`) });
    visitReferences(attribute.value, ({ root, steps, start, end }) => {
      if (root === 'path') replacements.push({ start, end, text: `"\${path.${stepKey(steps[0]) ?? 'module'}}/.."` });
    });
  }
  return replacements;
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
