import {
  allowsVersionFrom,
  isJsonPath,
  modulesOf,
  spanOf,
  textOf,
  type Block,
  type Configuration,
  type Declaration,
  type Module,
  type ProviderRequirement,
} from '../../../parser/index.js';
import { removeLines, type EditBuilder } from '../edit-builder.js';
import { blockText, quote, sourceText, withComments } from '../source-text.js';
import { settingsBlocks, type Backend } from './backend.js';
import { refuse } from './relocation.js';
import { callsUnseen, needsProvider, type Selection } from './selection.js';

const FIRST_WITH_REMOVED = '1.7.0';

/** Whether every `required_version` allows a release that has `removed` blocks. */
export function allowsRemoved({ scopes }: Configuration): boolean {
  const constraints = modulesOf(scopes)
    .flatMap(settingsBlocks)
    .map(({ attributes }) => attributes.get('required_version'));
  return constraints.every((constraint) => allowsVersionFrom(textOf(constraint?.value) ?? '', FIRST_WITH_REMOVED));
}

/** OpenTofu's. Without it, the new root would write in plain text what was encrypted. */
export const encryptionOf = (module: Module): Block[] =>
  settingsBlocks(module).flatMap(({ blocks }) => blocks.filter(({ type }) => type === 'encryption'));

function isRequired(configuration: Configuration, units: ReadonlySet<Declaration>, name: string): boolean {
  return [...units].some((unit) => callsUnseen(configuration, unit) || needsProvider(configuration, unit, name));
}

/** The root's requirements that these declarations have a use for, by name, each as an entry of `required_providers`. */
export function requirementsOf(
  configuration: Configuration,
  module: Module,
  units: ReadonlySet<Declaration>,
): Map<string, string> {
  const { files } = configuration;
  const entryOf = (name: string, { span, source, version }: ProviderRequirement): string => {
    if (!isJsonPath(span.file)) return sourceText(files, withComments(files, span));
    const fields = Object.entries({ source, version }).flatMap(([key, text]) =>
      text ? `${key} = ${quote(text)}` : [],
    );
    return blockText(`${name} =`, fields);
  };
  const required = [...module.requirements].filter(([name]) => isRequired(configuration, units, name));
  return new Map(required.map(([name, requirement]) => [name, entryOf(name, requirement)]));
}

/** The second root's `terraform` block, if it needs one. */
export function settingsText(
  configuration: Configuration,
  module: Module,
  { second }: Selection,
  backend: Backend | undefined,
): string[] {
  const { files } = configuration;
  const entries = [...requirementsOf(configuration, module, second).values()];
  const version = settingsBlocks(module).flatMap(({ attributes }) => attributes.get('required_version') ?? [])[0];
  const encryption = encryptionOf(module);
  const inJson = encryption.find(({ file }) => isJsonPath(file));
  if (inJson) refuse('the encryption of the state is set in JSON', inJson);
  const groups = [
    version ? [`required_version = ${sourceText(files, spanOf(version.file, version.value))}`] : [],
    entries.length ? [blockText('required_providers', entries)] : [],
    backend ? [backend.code] : [],
    encryption.map((block) => sourceText(files, block)),
  ];
  return groups.some(({ length }) => length) ? [blockText('terraform', ...groups)] : [];
}

/** Removes the requirements that only the second root has a use for, and the blocks that this leaves empty. */
export function dropRequirements(
  configuration: Configuration,
  builder: EditBuilder,
  module: Module,
  { first, second }: Selection,
): void {
  const { files } = builder;
  const isIdle = (name: string): boolean =>
    [...second].some((unit) => needsProvider(configuration, unit, name)) && !isRequired(configuration, first, name);
  for (const settings of settingsBlocks(module).filter(({ file }) => !isJsonPath(file))) {
    for (const block of settings.blocks.filter(({ type }) => type === 'required_providers')) {
      const idle = [...block.attributes.values()].filter(({ name }) => isIdle(name));
      const emptied = settings.attributes.size || settings.blocks.length > 1 ? block : settings;
      const gone = idle.length && idle.length === block.attributes.size ? [emptied] : idle;
      for (const span of gone) removeLines(builder, withComments(files, span));
    }
  }
}
