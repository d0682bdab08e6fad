// A function that hashes an archive's file runs during plan. The archive's own attribute has the same value, and waits.
import { ancestry, distinct, joinPath, spanOf, within, type Configuration, type Span } from '../../parser/index.js';
import {
  argumentText,
  attributesIn,
  createEditBuilder,
  listed,
  repetitionArgument,
  replace,
  sourceText,
  type EditBuilder,
} from '../editing/index.js';
import { ARCHIVE, ARCHIVE_HASHES, LATER_ARCHIVE_HASHES } from '../knowledge/index.js';
import { changeOf, instancesOfNode, timingOf } from '../predict/index.js';
import {
  assuming,
  costsOfNeeding,
  editable,
  NO_MIGRATION,
  outcomeOf,
  RISK,
  Unfit,
  unfit,
  type Proposal,
} from '../refactors/index.js';
import type { FileReader } from './file-readers.js';
import { spellingOf } from './known-text.js';
import type { DeclaredNode } from './own-nodes.js';
import type { RuleContext } from './rule.js';

/** A call that hashes an archive's file, and what can take its place. */
export interface ArchiveHash {
  readonly reader: FileReader;
  readonly span: Span;
  readonly call: string;
  /** The archive's instance, such as `[each.key]`. Empty where it has only one. */
  readonly index: string;
  readonly attribute: string;
  /** What it rests on, where the two paths are equal only by the present values of variables. */
  readonly assumptions: readonly string[];
}

/** `base64sha256(file(…))` is `filebase64sha256(…)`. */
function hashCall({ declaration, span, call = '' }: FileReader): { span: Span; call: string; attribute: string } {
  const holders = declaration.value ? [declaration.value] : attributesIn(declaration.block);
  const holder = holders.find((each) => each.file === span.file && within(span, each));
  const around = holder ? ancestry(holder.value, span) : [];
  if (around.some(({ kind }) => kind === 'for')) unfit('each pass of a `for` may hash another file');
  const outer = call === 'file' ? around.at(-2) : undefined;
  const name = outer?.kind === 'call' ? outer.name : call;
  const attribute = ARCHIVE_HASHES.get(outer?.kind === 'call' ? `file${name}` : call);
  if (!attribute) unfit(`\`${call}()\` reads the archive during plan, and no attribute of the archive gives the same`);
  return { span: outer ? spanOf(span.file, outer) : span, call: name, attribute };
}

function indexOf({ files }: Configuration, reader: FileReader, { declaration }: DeclaredNode): string {
  const repetition = repetitionArgument(declaration.block);
  if (!repetition) return '';
  const call = sourceText(files, reader.span);
  const path = call.slice(call.indexOf('(') + 1, -1).trim();
  const [before, after] = [declaration.address, `.${ARCHIVE.output}`];
  if (path.startsWith(`${before}[`) && path.endsWith(after)) return path.slice(before.length, -after.length);
  const repeatedBy = argumentText(files, reader.declaration.block, repetition.name);
  const followsArchive = repeatedBy === declaration.address && path === `each.value${after}`;
  const repeatsAlike = repeatedBy === argumentText(files, declaration.block, repetition.name);
  const isSamePath = path === argumentText(files, declaration.block, ARCHIVE.output);
  if (followsArchive || (repeatsAlike && isSamePath))
    return repetition.name === 'count' ? '[count.index]' : '[each.key]';
  return unfit(`the path in \`${reader.declaration.address}\` does not tell which instance of the archive it means`);
}

/** For an archive that has one instance. */
function assumptionsAbout({ files }: Configuration, reader: FileReader, archive: DeclaredNode): string[] {
  const { address, block } = archive.declaration;
  const output = block.attributes.get(ARCHIVE.output)?.value;
  const read = reader.argument && joinPath(spellingOf(files, reader, reader.argument));
  if (output && read === joinPath(spellingOf(files, archive, output))) return [];
  if (/\b(each|count)\./.test(read ?? ''))
    unfit(`each instance of \`${reader.declaration.address}\` may hash another file`);
  return [
    `It assumes that \`${reader.declaration.address}\` hashes the file of \`${address}\` for every value of the variables.`,
  ];
}

/** Throws `Unfit` where the archive has nothing to give in the function's place. */
export function hashOf(configuration: Configuration, reader: FileReader, archive: DeclaredNode): ArchiveHash {
  editable(reader);
  const hash = hashCall(reader);
  if (reader.scope !== archive.scope) unfit(`\`${reader.node.id}\` hashes the archive from another module`);
  const index = indexOf(configuration, reader, archive);
  return { reader, ...hash, index, assumptions: index ? [] : assumptionsAbout(configuration, reader, archive) };
}

/** Returns what it costs. `archive` is the address to read it from. */
export function readHash(
  configuration: Configuration,
  builder: EditBuilder,
  hash: ArchiveHash,
  archive: string,
): string[] {
  replace(builder, hash.span, `${archive}${hash.index}.${hash.attribute}`);
  if (!LATER_ARCHIVE_HASHES.attributes.test(hash.attribute)) return [];
  return costsOfNeeding(configuration, editable(hash.reader).module, LATER_ARCHIVE_HASHES.since);
}

/** `others` are the further calls in the same block that hash this archive too early. One patch mends them all. */
export function useOwnHash(
  { configuration, steady }: RuleContext,
  hash: ArchiveHash,
  others: readonly FileReader[],
  archive: DeclaredNode,
): Proposal {
  const { address } = archive.declaration;
  const { reader, attribute } = hash;
  const outcomes = others.map((other) => outcomeOf(() => hashOf(configuration, other, archive)));
  const hashes = [hash, ...outcomes.flatMap((outcome) => (outcome instanceof Unfit ? [] : outcome))];
  const attributes = distinct(hashes.map((each) => each.attribute));
  const builder = createEditBuilder(configuration.files);
  const proposal: Proposal = {
    kind: 'archive-hash',
    within: reader.scope,
    subject: `${reader.declaration.address} ${attribute}`,
    builder,
    rebuilds: distinct(hashes.map(({ call }) => call)),
    risk: RISK.sameValues,
    safety: 'safe',
    migration: NO_MIGRATION,
    title: `Read ${attributes.length > 1 ? `${attributes.length} hashes` : listed(attributes)} of \`${address}\` instead of its file`,
    summary: 'The archive gives the same hash, and what reads it waits until the file is made.',
    costs: distinct(hashes.flatMap((each) => readHash(configuration, builder, each, address))),
  };
  const isAlwaysPending =
    archive.node.kind === 'data'
      ? timingOf(steady, archive.node).read !== 'plan'
      : instancesOfNode(steady, archive.node).some((instance) => changeOf(steady, instance).action !== 'none');
  const assumption = `It assumes that what uses the hash may be updated or replaced on every apply, since \`${address}\` is made anew each time.`;
  const assumptions = distinct(hashes.flatMap((each) => each.assumptions));
  return assuming(proposal, [...assumptions, ...(isAlwaysPending ? [assumption] : [])]);
}
