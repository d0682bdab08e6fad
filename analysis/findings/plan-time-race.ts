import { codeSpan, joinPath, reachable, type GraphNode } from '../../parser/index.js';
import { listed, sourceText } from '../editing/index.js';
import { ARCHIVE, PACKAGES_FOLDER } from '../knowledge/index.js';
import { timingOf } from '../predict/index.js';
import { outcomeOf, Unfit, type Attempt } from '../refactors/index.js';
import { hashOf, useOwnHash } from './archive-hashes.js';
import { archiveLookups, fileReaders, fileWriters, type FileReader, type FileWriter } from './file-access.js';
import { hashesIn, turnIntoResource, waitForWriters, type Race } from './race-fixes.js';
import type { Observation, Rule, RuleContext } from './rule.js';
import { hasUnknownPart, startsElsewhere } from './shell-effects.js';

const MOST_PAIRS = 200_000;
const contains = (folder: string, path: string): boolean =>
  path === folder ||
  (folder !== '.' && path.startsWith(`${folder}/`)) ||
  (folder === '.' && !path.startsWith('..') && !startsElsewhere(path));

/** A function reads one file. A data source may also pack a folder, or read from one that a build fills. */
function touches({ path, call, excluded = [] }: FileReader, { paths }: FileWriter): boolean {
  const isPacked = (written: string): boolean => !excluded.some((part) => contains(joinPath(path, part), written));
  return paths
    .filter(isPacked)
    .some((written) =>
      call ? written === path : contains(path, written) || (written !== '.' && contains(written, path)),
    );
}

/** Throws `Unfit` where a fix could be expected, and none is sound. */
function attemptsAt(context: RuleContext, access: FileAccess, race: Race): Attempt[] {
  const { configuration } = context;
  const { reader, writers } = race;
  if (!reader.call) {
    hashesIn(configuration, race);
    return [() => waitForWriters(configuration, race), () => turnIntoResource(configuration, race)];
  }
  const [archive, another] = writers;
  if (archive?.declaration.type !== ARCHIVE.type || another) return [];
  const hash = hashOf(configuration, reader, archive);
  const racesAlike = (other: FileReader): boolean => {
    if (other.node !== reader.node || other.span.start === reader.span.start || !other.call) return false;
    const [writer, second] = candidatesFor(context, access, other);
    return writer?.node === archive.node && !second;
  };
  return [() => useOwnHash(context, hash, access.readers.filter(racesAlike), archive)];
}

/** Whether a function may open the archive's file before the data source has made it. */
function runsAhead({ configuration, firstApply }: RuleContext, reader: FileReader, archive: FileWriter): boolean {
  if (timingOf(firstApply, archive.node).read === 'apply') return true;
  if (!reachable([reader.node], 'needs').has(archive.node)) return true;
  // Validation comes before any read, and opens each path that is written out.
  return /^\w+\(\s*"(\$\{path\.\w+\}|[^$"])*"\s*\)$/.test(sourceText(configuration.files, reader.span));
}

interface FileAccess {
  readonly readers: readonly FileReader[];
  readonly writers: readonly FileWriter[];
  /** The archives that are data sources, as what writes a file and as what reads some. */
  readonly archives: readonly FileWriter[];
  readonly packers: readonly FileReader[];
  /** The builds in a folder that no archive packs. Their results must go somewhere. */
  readonly unclaimed: ReadonlySet<FileWriter>;
}

function fileAccessIn(context: RuleContext): FileAccess {
  const [writers, archives] = [fileWriters(context), archiveLookups(context)];
  const readers = writers.length || archives.length ? fileReaders(context) : [];
  const packers = readers.filter(({ declaration, call }) => !call && declaration.type === ARCHIVE.type);
  const unclaimed = writers.filter(
    (writer) => writer.mayWriteOutside && !packers.some((each) => touches(each, writer)),
  );
  return { readers, writers, archives, packers, unclaimed: new Set(unclaimed) };
}

/** Each call of a module may make the same file. A function then means the archive of its own call. */
function archivesBehind({ archives }: FileAccess, reader: FileReader): FileWriter[] {
  const all = archives.filter((each) => touches(reader, each));
  const own = all.filter(({ scope }) => scope === reader.scope);
  return own.length ? own : all;
}

function readersOfArchive(access: FileAccess, instances: readonly FileReader[]): FileReader[] {
  const readers = access.readers.filter(({ call, path }) => call && instances.some(({ output }) => output === path));
  return readers.filter((each) => archivesBehind(access, each).some(({ node }) => node === instances[0]?.node));
}

/** What writes, or may write, where the reader reads. */
function candidatesFor(context: RuleContext, access: FileAccess, reader: FileReader): FileWriter[] {
  const others = access.writers.filter(({ node }) => node !== reader.node);
  const sure = others.filter((writer) => touches(reader, writer));
  if (reader.call)
    return [...sure, ...archivesBehind(access, reader).filter((each) => runsAhead(context, reader, each))];
  if (reader.declaration.type !== ARCHIVE.type) return sure;
  const mayMeet = (writer: FileWriter): boolean =>
    writer.buildsElsewhere ||
    (access.unclaimed.has(writer) && !sure.length) ||
    (hasUnknownPart(reader.path) && writer.paths.some((written) => written.endsWith(PACKAGES_FOLDER)));
  return others.filter((writer) => sure.includes(writer) || (writer.scope === reader.scope && mayMeet(writer)));
}

/** The steps that write where a block reads, whether or not they are ordered with it, and those that may write anywhere. */
export function writersFor(context: RuleContext, node: GraphNode): { sure: GraphNode[]; possible: GraphNode[] } {
  const { readers, writers } = fileAccessIn(context);
  // As a folder, so that `fileset` counts too.
  const own = readers.filter((reader) => reader.node === node).map((reader) => ({ ...reader, call: undefined }));
  const others = writers.filter((writer) => writer.node !== node);
  return {
    sure: others.filter((writer) => own.some((reader) => touches(reader, writer))).map((writer) => writer.node),
    possible: others.filter((writer) => writer.buildsElsewhere || writer.mayWriteOutside).map((writer) => writer.node),
  };
}

function describe(context: RuleContext, access: FileAccess, race: Race, isSure: boolean, atPlan: boolean): Observation {
  const { reader, writers } = race;
  const id = codeSpan(reader.node.id);
  const path = reader.isSensitive ? 'a sensitive path' : codeSpan(reader.path);
  const others = listed(writers.map(({ node }) => node.id));
  const [has, writes] = writers.length > 1 ? ['have', 'write'] : ['has', 'writes'];
  const when = atPlan ? `during plan, before ${others} ${has} run` : `with nothing ordering it after ${others}`;
  const isOfLookup = writers.every(
    ({ node }) => node.kind === 'data' && timingOf(context.firstApply, node).read !== 'apply',
  );
  const outcome = outcomeOf(() => attemptsAt(context, access, race));
  const message = reader.call
    ? `\`${reader.call}()\` in ${id} reads ${path}, which ${others} ${writes} ${isOfLookup ? 'only when it is read' : 'during apply'}. A function call cannot be deferred, not even by \`depends_on\`. Use an attribute of the resource, or a data source that waits for it.`
    : isSure
      ? `${id} reads ${path} ${when}, which ${writes} there. It gets old files, or none.`
      : `${id} packs ${path} ${when}. A script or a build may write anywhere, so it may be packing too early.`;
  return {
    node: reader.node.id,
    span: reader.span,
    message: outcome instanceof Unfit ? `${message} There is no patch, because ${outcome.message}.` : message,
    attempts: outcome instanceof Unfit ? [] : outcome,
    chain: [
      { node: reader.node.id, span: reader.span },
      ...writers.map(({ node }) => ({ node: node.id, span: node.span })),
    ],
  };
}

export const planTimeRace: Rule = {
  name: 'plan-time-race',
  about: 'A file is read before the step that writes it has run',
  remedy: 'Make the read wait for the build with `depends_on`.',
  details: [
    '`archive_file`, `local_file` or a `file*()` call reads a path that a `local-exec` provisioner or a file resource writes, and nothing orders the two. A script or a build tool may write anywhere, even one that is run in another folder, so an archive beside one is reported with less certainty. Commands are parsed, never run.',
    "Fixes: `add-depends-on` makes the read wait, and `data-to-resource` turns an archive into a resource. A function call cannot be deferred, but where it hashes an archive, `archive-hash` reads the archive's own hash instead.",
  ],
  severity: 'warning',
  isFixExpected: true,
  *check(context) {
    const access = fileAccessIn(context);
    const { readers, writers, archives } = access;
    for (const reader of readers.slice(0, MOST_PAIRS / Math.max(writers.length + archives.length, 1))) {
      const { node, call } = reader;
      const candidates = candidatesFor(context, access, reader);
      if (!candidates.length || context.onCycles.has(node)) continue;
      const read = call ? 'plan' : timingOf(context.firstApply, node).read;
      const [before, after] = [reachable([node], 'needs'), reachable([node], 'neededBy')];
      // A step that uses the result is meant to come second.
      const races = (writer: FileWriter): boolean =>
        !after.has(writer.node) && (read === 'plan' || !before.has(writer.node));
      const racing = candidates.filter(races);
      const sure = racing.filter((writer) => touches(reader, writer));
      const isOrderedAfterABuild = read !== 'plan' && writers.some((writer) => before.has(writer.node));
      if (!sure.length && (isOrderedAfterABuild || !racing.length)) continue;
      // Another instance of the archive may race with another step, and one `depends_on` serves them all.
      const instances = call ? [] : access.packers.filter((each) => each.node === node);
      const ofAll = writers.filter((writer) => races(writer) && instances.some((each) => touches(each, writer)));
      const outputReaders = readersOfArchive(access, instances);
      const race = { reader, writers: [...new Set([...sure, ...racing, ...ofAll])], outputReaders };
      yield describe(context, access, race, sure.length > 0, read === 'plan');
    }
  },
};
