// What moves must find its providers as it left them, and change none for what is there.
import {
  isJsonPath,
  providerAddress,
  type Configuration,
  type Declaration,
  type Module,
} from '../../../../parser/index.js';
import { addAttribute } from '../../declarations.js';
import type { EditBuilder } from '../../edit-builder.js';
import { blockText } from '../../source-text.js';
import type { Arrival } from '../arrival.js';
import { settingsBlocks } from '../backend.js';
import { refuse } from '../relocation.js';
import { callsUnseen, lineOf, needsProvider, providersOf } from '../selection.js';
import { encryptionOf, requirementsOf } from '../settings.js';
import type { ExistingRoot } from './existing-root.js';

const defaultId = (module: Module, name: string): string => `provider["${providerAddress(module, name)}"]`;

/** The `provider` blocks without an alias that set something, and have no namesake in `other`. */
function unmatchedDefaults(units: Iterable<Declaration>, other: Module): Declaration[] {
  const isConfigured = ({ block: { attributes, blocks } }: Declaration): boolean =>
    !attributes.has('alias') && attributes.size + blocks.length > 0;
  return [...units].filter(
    (unit) => unit.kind === 'provider' && isConfigured(unit) && !other.declarations.has(unit.address),
  );
}

/** A provider without a block is configured too, from the environment. */
function checkDefaults(
  configuration: Configuration,
  module: Module,
  existing: ExistingRoot,
  arriving: ReadonlySet<Declaration>,
): void {
  const { folder, configuration: theirs } = existing;
  const mayUseAny = existing.module.calls.some((call) => callsUnseen(theirs, call));
  for (const unit of unmatchedDefaults(arriving, existing.module))
    if (mayUseAny || theirs.graph.byId.has(defaultId(module, unit.name)))
      refuse(
        `the settings of the \`${unit.name}\` provider would also hold for what \`${folder}\` has, which uses it without any. Make the two alike, or give one an alias`,
        lineOf(unit),
      );

  const used = new Set([...arriving].flatMap((unit) => providersOf(configuration, unit)).map(({ id }) => id));
  const bringsUnseen = [...arriving].some((unit) => callsUnseen(configuration, unit));
  for (const unit of unmatchedDefaults(existing.module.declarations.values(), module))
    if (bringsUnseen || used.has(defaultId(existing.module, unit.name)))
      refuse(
        `\`${folder}\` has settings for the \`${unit.name}\` provider, and this root has none. Make the two alike, or give one an alias`,
        lineOf(unit),
      );
}

function checkSources(
  configuration: Configuration,
  module: Module,
  existing: ExistingRoot,
  arriving: ReadonlySet<Declaration>,
): void {
  const theirs = [...existing.module.declarations.values()];
  for (const [name, { span }] of [...module.requirements, ...existing.module.requirements]) {
    if (providerAddress(module, name) === providerAddress(existing.module, name)) continue;
    const isKnownThere =
      existing.module.requirements.has(name) ||
      theirs.some((unit) => needsProvider(existing.configuration, unit, name));
    if (isKnownThere && [...arriving].some((unit) => needsProvider(configuration, unit, name)))
      refuse(`\`${name}\` is the name of another provider in \`${existing.folder}\``, span);
  }
}

export function checkProviders(
  configuration: Configuration,
  module: Module,
  existing: ExistingRoot,
  arriving: ReadonlySet<Declaration>,
): void {
  checkSources(configuration, module, existing, arriving);
  checkDefaults(configuration, module, existing, arriving);
  const [encryption] = encryptionOf(module);
  if (encryption && !encryptionOf(existing.module).length)
    refuse(`this root's state is encrypted, and that of \`${existing.folder}\` is not`, encryption);
}

/** Adds the requirements that the second root lacks. Returns a `terraform` block for them, where it has none. */
export function addRequirements(
  builder: EditBuilder,
  configuration: Configuration,
  module: Module,
  { folder, module: theirs }: ExistingRoot,
  arriving: ReadonlySet<Declaration>,
): Arrival[] {
  const missing = [...requirementsOf(configuration, module, arriving)].filter(
    ([name]) => !theirs.requirements.has(name),
  );
  const entries = missing.map(([, entry]) => entry);
  if (!entries.length) return [];
  const settings = settingsBlocks(theirs);
  const list = settings.flatMap(({ blocks }) => blocks).find(({ type }) => type === 'required_providers');
  if (list && isJsonPath(list.file)) refuse(`the providers of \`${folder}\` are required in JSON`, list);
  const whole = blockText('required_providers', entries);
  const holder = list ?? settings.find(({ file }) => !isJsonPath(file));
  if (!holder) return [{ type: 'terraform', text: blockText('terraform', [whole]), file: 'versions.tf' }];
  addAttribute(builder, holder, list ? entries.join('\n') : whole);
  return [];
}
