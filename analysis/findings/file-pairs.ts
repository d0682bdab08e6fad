// Which steps write where a reader of files reads.
import { joinPath, reachable, type GraphNode } from '../../parser/index.js';
import { sourceText } from '../editing/index.js';
import { ARCHIVE, PACKAGES_FOLDER } from '../knowledge/index.js';
import { timingOf } from '../predict/index.js';
import { fileReaders, type FileReader } from './file-readers.js';
import { archiveLookups, fileWriters, type FileWriter } from './file-writers.js';
import type { RuleContext } from './rule.js';
import { hasUnknownPart, startsElsewhere } from './shell-effects.js';

const contains = (folder: string, path: string): boolean =>
  path === folder ||
  (folder !== '.' && path.startsWith(`${folder}/`)) ||
  (folder === '.' && !path.startsWith('..') && !startsElsewhere(path));

/** A function reads one file. A data source may also pack a folder, or read from one that a build fills. */
export function touches({ path, call, excluded = [] }: FileReader, { paths }: FileWriter): boolean {
  const isPacked = (written: string): boolean => !excluded.some((part) => contains(joinPath(path, part), written));
  return paths
    .filter(isPacked)
    .some((written) =>
      call ? written === path : contains(path, written) || (written !== '.' && contains(written, path)),
    );
}

/** Whether a function may open the archive's file before the data source has made it. */
function runsAhead({ configuration, firstApply }: RuleContext, reader: FileReader, archive: FileWriter): boolean {
  if (timingOf(firstApply, archive.node).read === 'apply') return true;
  if (!reachable([reader.node], 'needs').has(archive.node)) return true;
  // Validation comes before any read, and opens each path that is written out.
  return /^\w+\(\s*"(\$\{path\.\w+\}|[^$"])*"\s*\)$/.test(sourceText(configuration.files, reader.span));
}

export interface FileAccess {
  readonly readers: readonly FileReader[];
  readonly writers: readonly FileWriter[];
  /** The archives that are data sources, as what writes a file and as what reads some. */
  readonly archives: readonly FileWriter[];
  readonly packers: readonly FileReader[];
  /** The builds in a folder that no archive packs. Their results must go somewhere. */
  readonly unclaimed: ReadonlySet<FileWriter>;
}

export function fileAccessIn(context: RuleContext): FileAccess {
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

export function readersOfArchive(access: FileAccess, instances: readonly FileReader[]): FileReader[] {
  const readers = access.readers.filter(({ call, path }) => call && instances.some(({ output }) => output === path));
  return readers.filter((each) => archivesBehind(access, each).some(({ node }) => node === instances[0]?.node));
}

/** What writes, or may write, where the reader reads. */
export function candidatesFor(context: RuleContext, access: FileAccess, reader: FileReader): FileWriter[] {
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
