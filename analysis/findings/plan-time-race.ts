import { joinPath, reachable, spanOf, type Configuration } from '../../parser/index.js';
import {
  addToList,
  createDraft,
  editable,
  NO_MIGRATION,
  prefixOf,
  referencesTo,
  repetitionArgument,
  replace,
  RISK,
  unfit,
  type Attempt,
  type Proposal,
} from '../refactors/index.js';
import { timingOf } from '../timing/index.js';
import { fileReaders, fileWriters, HIDDEN, type FileReader, type FileWriter } from './file-access.js';
import type { Observation, Rule, RuleContext } from './rule.js';

const MOST_PAIRS = 200_000;
const contains = (folder: string, path: string): boolean =>
  path === folder ||
  (folder !== '.' && path.startsWith(`${folder}/`)) ||
  (folder === '.' && !/^(\.\.|\/|\u2063)/.test(path));

/** A function reads one file. A data source may also pack a folder, or read from one that a build fills. */
function touches({ path, call, excluded = [] }: FileReader, { paths }: FileWriter): boolean {
  const isPacked = (written: string): boolean => !excluded.some((part) => contains(joinPath(path, part), written));
  return paths
    .filter(isPacked)
    .some((written) =>
      call ? written === path : contains(path, written) || (written !== '.' && contains(written, path)),
    );
}

/** The writer as the reader's module can name it: itself, or the call that holds it. */
function visibleName(reader: FileReader, writer: FileWriter): string {
  return writer.node.id.startsWith(reader.scope.prefix)
    ? writer.node.id.slice(reader.scope.prefix.length).replace(/^(module\.[^.]+)\..*/, '$1')
    : unfit('it is in another module');
}

function waitForWriter({ files }: Configuration, reader: FileReader, writer: FileWriter): Proposal {
  const draft = createDraft(files);
  const name = visibleName(reader, writer);
  addToList(draft, editable(reader).declaration.block, 'depends_on', [name]);
  return {
    kind: 'add-depends-on',
    subject: reader.node.id,
    draft,
    risk: RISK.sameValues,
    migration: NO_MIGRATION,
    title: `Make \`${reader.declaration.address}\` wait for \`${name}\``,
    summary: 'A data source that waits for a resource with a pending change is read during apply, after it.',
    costs: [
      `Whenever \`${name}\` changes, what uses the result shows "(known after apply)". When it does not, the files must still be there, which on a fresh checkout they may not be.`,
    ],
  };
}

function turnIntoResource({ files }: Configuration, reader: FileReader, writer: FileWriter): Proposal {
  const { declaration, module, scope } = editable(reader);
  const { block, type, name, address } = declaration;
  const resource = `${type}.${name}`;
  if (
    type !== 'archive_file' ||
    module.declarations.has(resource) ||
    declaration.check ||
    block.blocks.some((inner) => inner.type === 'lifecycle')
  )
    unfit('no resource can take its place');
  if (writer.scope !== scope || block.attributes.has('depends_on') || repetitionArgument(writer.declaration.block))
    unfit('it cannot follow the writer');
  const draft = createDraft(files);
  replace(draft, spanOf(block.file, { start: block.start, end: block.start + 'data'.length }), 'resource');
  const close = (files.get(block.file) ?? '').lastIndexOf('\n', block.end - 1) + 1;
  if (close <= block.bodyStart) unfit('the block is on one line');
  replace(
    draft,
    { file: block.file, start: close, end: close },
    `\nlifecycle {\nreplace_triggered_by = [${writer.declaration.address}]\n}\n`,
  );
  for (const use of referencesTo(module, address))
    replace(draft, prefixOf(use.reference), editable({ scope, declaration: use.declaration }) && resource);
  return {
    kind: 'data-to-resource',
    subject: reader.node.id,
    draft,
    risk: RISK.needsImport,
    title: `Turn \`${address}\` into a resource`,
    summary: `The archive is then made during apply, after \`${writer.declaration.address}\`, and again whenever that runs.`,
    costs: ['Its hash is not known until the first apply.'],
    migration: {
      steps: [],
      plan: `The next plan must create \`${resource}\`, and may update what uses its hash. It must destroy nothing.`,
    },
  };
}

function describe(
  { configuration }: RuleContext,
  reader: FileReader,
  writer: FileWriter,
  isSure: boolean,
  atPlan: boolean,
): Observation {
  const [id, other, path] = [
    `\`${reader.node.id}\``,
    `\`${writer.node.id}\``,
    `\`${reader.path.replaceAll(HIDDEN, '')}\``,
  ];
  const when = atPlan ? `during plan, before ${other} has run` : `with nothing ordering it after ${other}`;
  const message = reader.call
    ? `\`${reader.call}()\` in ${id} reads ${path}, which ${other} writes during apply. A function call cannot be deferred, not even by \`depends_on\`. Use an attribute of the resource, or a data source that waits for it.`
    : isSure
      ? `${id} reads ${path} ${when}, which writes there. It gets old files, or none.`
      : `${id} packs ${path} ${when}, which installs or builds something. The paths cannot be compared, so it may be packing too early.`;
  const attempts: Attempt[] = reader.call
    ? []
    : [() => waitForWriter(configuration, reader, writer), () => turnIntoResource(configuration, reader, writer)];
  return {
    severity: 'warning',
    node: reader.node.id,
    span: reader.span,
    message,
    attempts,
    chain: [
      { node: reader.node.id, span: reader.span },
      { node: writer.node.id, span: writer.node.span },
    ],
  };
}

export const planTimeRace: Rule = {
  name: 'plan-time-race',
  about: 'A file is read before the step that writes it has run',
  *check(context) {
    const writers = fileWriters(context);
    const readers = writers.length ? fileReaders(context) : [];
    for (const reader of readers.slice(0, MOST_PAIRS / Math.max(writers.length, 1))) {
      const { node, call, declaration, path } = reader;
      const mayMeet = (writer: FileWriter): boolean =>
        !call &&
        declaration.type === 'archive_file' &&
        writer.scope === reader.scope &&
        (writer.buildsElsewhere ||
          (path.includes(HIDDEN) && writer.paths.some((written) => /node_modules$/.test(written))));
      const candidates = writers.filter(
        (writer) => writer.node !== node && (touches(reader, writer) || mayMeet(writer)),
      );
      if (!candidates.length || context.onCycles.has(node)) continue;
      const read = call ? 'plan' : timingOf(context.firstApply, node).read;
      const [before, after] = [reachable([node], 'needs'), reachable([node], 'neededBy')];
      // A step that uses the result is meant to come second.
      const racing = candidates.filter(
        (writer) => !after.has(writer.node) && (read === 'plan' || !before.has(writer.node)),
      );
      const sure = racing.find((writer) => touches(reader, writer));
      const isOrderedAfterABuild = read !== 'plan' && writers.some((writer) => before.has(writer.node));
      const writer = sure ?? (isOrderedAfterABuild ? undefined : racing[0]);
      if (writer) yield describe(context, reader, writer, !!sure, read === 'plan');
    }
  },
};
