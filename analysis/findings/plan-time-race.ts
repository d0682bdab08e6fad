import { codeSpan, distinct, reachable } from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { ARCHIVE } from '../knowledge/index.js';
import { timingOf } from '../predict/index.js';
import { outcomeOf, Unfit, type Attempt } from '../refactors/index.js';
import { hashOf, useOwnHash } from './archive-hashes.js';
import { candidatesFor, fileAccessIn, readersOfArchive, touches, type FileAccess } from './file-pairs.js';
import type { FileReader } from './file-readers.js';
import type { FileWriter } from './file-writers.js';
import { hashesIn, turnIntoResource, waitForWriters, type Race } from './race-fixes.js';
import type { Observation, Rule, RuleContext } from './rule.js';

const MOST_PAIRS = 200_000;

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
      const race = { reader, writers: distinct([...sure, ...racing, ...ofAll]), outputReaders };
      yield describe(context, access, race, sure.length > 0, read === 'plan');
    }
  },
};
