// Writes what a module's `required_providers` gains.
import { isJsonPath, spanOf, textOf, type Attribute, type Block } from '../../../../parser/index.js';
import { addAttribute } from '../../declarations.js';
import { replace, type EditBuilder } from '../../edit-builder.js';
import { blockText, quote } from '../../source-text.js';
import { settingsBlocks } from '../backend.js';
import { refuse } from '../relocation.js';
import { editableFiles } from './habits.js';
import type { Home } from './homes.js';
import { printProviderKey } from './provider-lookup.js';
import { pairsInsertion } from './providers.js';
import type { Gains } from './rewiring.js';

const aliasesLine = (aliases: readonly string[]): string => `configuration_aliases = [${aliases.join(', ')}]`;

function addAliases(builder: EditBuilder, entry: Attribute, aliases: readonly string[]): void {
  const { file, value } = entry;
  if (isJsonPath(file)) refuse(`the requirement for \`${entry.name}\` is written in JSON`, entry);
  const version = textOf(value);
  if (version !== undefined)
    return replace(builder, spanOf(file, value), `{\nversion = ${quote(version)}\n${aliasesLine(aliases)}\n}`);
  const items = value.kind === 'object' ? value.items : [];
  const list = items.find(({ key }) => textOf(key) === 'configuration_aliases')?.value;
  const last = list?.kind === 'tuple' ? list.items.at(-1) : undefined;
  if (last) return replace(builder, { file, start: last.end, end: last.end }, `, ${aliases.join(', ')}`);
  if (list) return replace(builder, spanOf(file, list), `[${aliases.join(', ')}]`);
  const insertion = pairsInsertion(entry, builder.files.get(file) ?? '', [aliasesLine(aliases)]);
  replace(builder, insertion, insertion.text);
}

const listsIn = (settings: readonly Block[]): Block[] =>
  settings.flatMap(({ blocks }) => blocks.filter(({ type }) => type === 'required_providers'));

/** Gives a `terraform` block where the module has none to add to. Its callers' constraints on versions hold for it too. */
export function writeRequirements(builder: EditBuilder, { module, path }: Home, gains: Gains): string | undefined {
  const aliasesOf = (name: string): string[] => gains.aliases.filter((key) => key.name === name).map(printProviderKey);
  const all = listsIn(settingsBlocks(module));
  for (const entry of all.flatMap(({ attributes }) => [...attributes.values()]))
    if (aliasesOf(entry.name).length) addAliases(builder, entry, aliasesOf(entry.name));

  const entries = [...gains.requirements].map(([name, address]) => {
    const source = `source = ${quote(address.replace(/^registry\.terraform\.io\//, ''))}`;
    return blockText(`${name} =`, aliasesOf(name).length ? [source, aliasesLine(aliasesOf(name))] : [source]);
  });
  if (!entries.length) return undefined;
  const settings = editableFiles(module).flatMap(({ parsed }) =>
    parsed.blocks.filter(({ type }) => type === 'terraform'),
  );
  const [list] = listsIn(settings);
  if (!list && all[0])
    refuse(`the requirements of \`${path || module.folder}\` are generated, overridden or in JSON`, all[0]);
  const code = blockText('required_providers', entries);
  if (list) addAttribute(builder, list, entries.join('\n'));
  else if (settings[0]) addAttribute(builder, settings[0], code);
  else return blockText('terraform', [code]);
  return undefined;
}
