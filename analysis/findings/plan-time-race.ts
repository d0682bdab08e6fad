import { codeSpan, joinPath, reachable } from '../../parser/index.js';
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
function attemptsAt({ configuration }: RuleContext, race: Race): Attempt[] {
  const { reader, writers } = race;
  if (!reader.call) {
    hashesIn(configuration, race);
    return [() => waitForWriters(configuration, race), () => turnIntoResource(configuration, race)];
  }
  const [archive, another] = writers;
  if (archive?.declaration.type !== ARCHIVE.type || another) return [];
  const hash = hashOf(configuration, reader, archive);
  return [() => useOwnHash(configuration, hash, archive)];
}

/** Whether a function may open the archive's file before the data source has made it. */
function runsAhead({ configuration, firstApply }: RuleContext, reader: FileReader, archive: FileWriter): boolean {
  if (timingOf(firstApply, archive.node).read === 'apply') return true;
  if (!reachable([reader.node], 'needs').has(archive.node)) return true;
  // Validation comes before any read, and opens each path that is written out.
  return /^\w+\(\s*"(\$\{path\.\w+\}|[^$"])*"\s*\)$/.test(sourceText(configuration.files, reader.span));
}

function describe(context: RuleContext, race: Race, isSure: boolean, atPlan: boolean): Observation {
  const { reader, writers } = race;
  const id = codeSpan(reader.node.id);
  const path = reader.isSensitive ? 'a sensitive path' : codeSpan(reader.path);
  const others = listed(writers.map(({ node }) => node.id));
  const [has, writes] = writers.length > 1 ? ['have', 'write'] : ['has', 'writes'];
  const when = atPlan ? `during plan, before ${others} ${has} run` : `with nothing ordering it after ${others}`;
  const isOfLookup = writers.every(
    ({ node }) => node.kind === 'data' && timingOf(context.firstApply, node).read !== 'apply',
  );
  const outcome = outcomeOf(() => attemptsAt(context, race));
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
  *check(context) {
    const writers = fileWriters(context);
    const archives = archiveLookups(context);
    const readers = writers.length || archives.length ? fileReaders(context) : [];
    const packers = readers.filter(({ declaration }) => declaration.type === ARCHIVE.type);
    // A build whose folder some archive packs is that archive's.
    const roaming = new Set(
      writers.filter((writer) => writer.mayWriteOutside && !packers.some((each) => touches(each, writer))),
    );
    for (const reader of readers.slice(0, MOST_PAIRS / Math.max(writers.length + archives.length, 1))) {
      const { node, call, declaration, path } = reader;
      const mayMeet = (writer: FileWriter): boolean =>
        !call &&
        declaration.type === ARCHIVE.type &&
        writer.scope === reader.scope &&
        (writer.buildsElsewhere ||
          (roaming.has(writer) && !writers.some((each) => touches(reader, each))) ||
          (hasUnknownPart(path) && writer.paths.some((written) => written.endsWith(PACKAGES_FOLDER))));
      const packing = call ? archives.filter((each) => touches(reader, each) && runsAhead(context, reader, each)) : [];
      const candidates = [...writers, ...packing].filter(
        (writer) => writer.node !== node && (touches(reader, writer) || mayMeet(writer)),
      );
      if (!candidates.length || context.onCycles.has(node)) continue;
      const read = call ? 'plan' : timingOf(context.firstApply, node).read;
      const [before, after] = [reachable([node], 'needs'), reachable([node], 'neededBy')];
      // A step that uses the result is meant to come second.
      const racing = candidates.filter(
        (writer) => !after.has(writer.node) && (read === 'plan' || !before.has(writer.node)),
      );
      const sure = racing.filter((writer) => touches(reader, writer));
      const isOrderedAfterABuild = read !== 'plan' && writers.some((writer) => before.has(writer.node));
      if (!sure.length && (isOrderedAfterABuild || !racing.length)) continue;
      const outputs = packers.filter((each) => each.node === node).map(({ output }) => output);
      const outputReaders = readers.filter((other) => other.call && outputs.includes(other.path));
      // Another instance of the archive may race with another step, and one `depends_on` serves them all.
      const twins = packers.filter((each) => each.node === node && each !== reader && !call);
      const ofTwins = writers.filter(
        (writer) =>
          !after.has(writer.node) &&
          (read === 'plan' || !before.has(writer.node)) &&
          twins.some((each) => touches(each, writer)),
      );
      const race = { reader, writers: [...new Set([...sure, ...racing, ...ofTwins])], outputReaders };
      yield describe(context, race, sure.length > 0, read === 'plan');
    }
  },
};
