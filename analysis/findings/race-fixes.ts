import { callLeadingTo, distinct, within, type Configuration, type Declared } from '../../parser/index.js';
import {
  addAttribute,
  addToList,
  blockText,
  createEditBuilder,
  lifecycleOf,
  listed,
  prefixOf,
  repetitionArgument,
  replace,
  type EditBuilder,
} from '../editing/index.js';
import { ARCHIVE } from '../knowledge/index.js';
import { assuming, editable, NO_MIGRATION, referencesTo, RISK, unfit, type Proposal } from '../refactors/index.js';
import { hashOf, readHash, type ArchiveHash } from './archive-hashes.js';
import type { FileReader } from './file-readers.js';
import type { FileWriter } from './file-writers.js';

/** A read of files, and the steps that it may run ahead of. */
export interface Race {
  readonly reader: FileReader;
  readonly writers: readonly FileWriter[];
  /** The function calls that read the archive which the reader makes. */
  readonly outputReaders: readonly FileReader[];
}

/** The writer as the reader's module can name it: itself, or the call that holds it. */
function visibleName({ scope }: FileReader, writer: FileWriter): string {
  let place: Declared = writer;
  while (place.scope !== scope) place = callLeadingTo(place.scope) ?? unfit('the step is in another module');
  return place.declaration.address;
}

/** Once the archive waits, its file does not exist during plan, when functions run. Throws `Unfit` where one must. */
export function hashesIn(configuration: Configuration, { reader, outputReaders }: Race): ArchiveHash[] {
  return outputReaders.map((other) => hashOf(configuration, other, reader));
}

/** Returns the new costs. */
function hashFromArchive(
  configuration: Configuration,
  builder: EditBuilder,
  hashes: readonly ArchiveHash[],
  archive: string,
): string[] {
  const versionCosts = hashes.flatMap((hash) => readHash(configuration, builder, hash, archive));
  const users = distinct(hashes.map(({ reader }) => reader.declaration.address));
  if (!users.length) return [];
  return [
    `The hash in ${listed(users)} now comes from the archive, whose file is not there during plan.`,
    ...distinct(versionCosts),
  ];
}

export function waitForWriters(configuration: Configuration, race: Race): Proposal {
  const { reader, writers } = race;
  const { block, address } = editable(reader).declaration;
  const builder = createEditBuilder(configuration.files);
  const names = distinct(writers.map((writer) => visibleName(reader, writer)));
  const hashes = hashesIn(configuration, race);
  addToList(builder, block, 'depends_on', names);
  const proposal: Proposal = {
    kind: 'add-depends-on',
    within: reader.scope,
    subject: address,
    builder,
    rebuilds: hashes.map(({ call }) => call),
    risk: RISK.sameValues,
    safety: 'safe',
    migration: NO_MIGRATION,
    title: `Make \`${address}\` wait for ${listed(names)}`,
    summary: 'A data source that waits for a resource with a pending change is read during apply, after it.',
    costs: [
      `Whenever ${names.length > 1 ? 'one of them' : listed(names)} changes, what uses the result shows "(known after apply)". When it does not, the files must still be there, which on a fresh checkout they may not be.`,
      ...hashFromArchive(configuration, builder, hashes, address),
    ],
  };
  return assuming(proposal, distinct(hashes.flatMap(({ assumptions }) => assumptions)));
}

export function turnIntoResource(configuration: Configuration, race: Race): Proposal {
  const { declaration, module, scope } = editable(race.reader);
  const { block, type, name, address, check } = declaration;
  const resource = `${type}.${name}`;
  if (type !== ARCHIVE.type || module.declarations.has(resource) || check || lifecycleOf(block))
    unfit('no resource can take its place');
  const canFollow = (writer: FileWriter): boolean =>
    writer.scope === scope && !repetitionArgument(writer.declaration.block);
  if (block.attributes.has('depends_on') || !race.writers.every(canFollow)) unfit('it cannot follow the step');
  const triggers = race.writers.map((writer) => writer.declaration.address);
  const builder = createEditBuilder(configuration.files);
  replace(builder, { file: block.file, start: block.start, end: block.start + 'data'.length }, 'resource');
  addAttribute(builder, block, blockText('lifecycle', [`replace_triggered_by = [${triggers.join(', ')}]`]));
  const hashes = hashesIn(configuration, race);
  const costs = hashFromArchive(configuration, builder, hashes, resource);
  for (const use of referencesTo(module, address)) {
    editable({ scope, declaration: use.declaration });
    const isRewritten = hashes.some(({ span }) => span.file === use.reference.file && within(use.reference, span));
    if (!isRewritten) replace(builder, prefixOf(use.reference), resource);
  }
  const proposal: Proposal = {
    kind: 'data-to-resource',
    within: scope,
    subject: address,
    builder,
    rebuilds: hashes.map(({ call }) => call),
    becomes: { from: address, to: resource },
    risk: RISK.needsImport,
    safety: 'safe',
    title: `Turn \`${address}\` into a resource`,
    summary: `The archive is then made during apply, after ${listed(triggers)}, and again after each later run.`,
    costs: ['Its hash is not known until the first apply.', ...costs],
    migration: {
      steps: [],
      plan: `The next plan must create \`${resource}\`, so its hash is unknown there even if no file has changed. What uses the hash is updated, or destroyed and created again where that argument forces replacement.`,
    },
  };
  return assuming(proposal, distinct(hashes.flatMap(({ assumptions }) => assumptions)));
}
