import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  changedPaths,
  describeFix,
  findFix,
  fixesOfCycle,
  toPatch,
  where,
  type Analysis,
  type Fix,
} from '../analysis/index.js';
import { analyseEdited, fixAll, type Fixing } from '../analysis/workbench/index.js';
import { InputError, isUtf8, type Files } from '../parser/index.js';
import { penFor, printable } from './terminal.js';
import { fixLines } from './fix-lines.js';
import { analyseWorkspace, openWorkspace, type InputFlags, type Workspace } from './workspace.js';
import { isInside, isMarkedReadOnly, withoutAliases, writeChanges } from './write-changes.js';

interface FixFlags extends InputFlags {
  readonly fix?: string;
  readonly write?: boolean;
}

async function applyOne(analysis: Analysis, id: string): Promise<Fixing> {
  const chosen = findFix(analysis, id);
  if (!chosen)
    throw new InputError(`There is no fix \`${id}\` that applies here. \`unknot check\` lists those that do.`);
  if (!chosen.edits.length) return { steps: [], result: analysis };
  return { steps: [chosen], result: await analyseEdited(analysis, chosen.edits) };
}

/** A patch is UTF-8, so `git apply` would refuse it for a file in any other encoding. */
function printPatch({ base, files, isComplete }: Workspace, path: string, edited: Files): void {
  const isOnDisk = path !== '-' && !isComplete;
  const after = isOnDisk ? withoutAliases(base, files, edited) : edited;
  process.stdout.write(toPatch(files, after));
  for (const file of isOnDisk ? changedPaths(files, after) : []) {
    const onDisk = join(base, file);
    if (existsSync(onDisk) && !isUtf8(readFileSync(onDisk), files.get(file) ?? ''))
      console.error(
        `${printable(file)} is not UTF-8, so the patch will not apply to it. Save it as UTF-8 first, which Terraform needs too.`,
      );
  }
}

function writtenLine({ base }: Workspace, file: string): string {
  const remark = isMarkedReadOnly(join(base, file)) ? ', which is marked read-only: this user may write any file' : '';
  return `Wrote ${printable(file)}${remark}`;
}

export async function fix(path: string, flags: FixFlags): Promise<void> {
  if (flags.write && path === '-') throw new InputError('--write needs a folder or a file, not standard input.');
  const workspace = await openWorkspace(path, 'tree', { ...flags, readsNamedFiles: true });
  if (flags.write && workspace.isComplete)
    throw new InputError('--write needs the files on disk. Leave it out to get a patch.');
  const analysis = await analyseWorkspace(workspace, flags);
  const syntaxError = analysis.diagnostics.find(({ severity }) => severity === 'error');
  if (syntaxError)
    throw new InputError(
      `${where(syntaxError.span && analysis.locate(syntaxError.span))}: ${syntaxError.message} Nothing is rewritten until that is mended.`,
    );

  const mayEdit = (file: string): boolean =>
    workspace.isFolder ? isInside(workspace.base, file) : file === [...workspace.files.keys()][0];
  const isAllowed = ({ edits }: Fix): boolean => edits.every(({ file }) => mayEdit(file));
  const { steps, result } =
    flags.fix === undefined ? await fixAll(analysis, { isAllowed }) : await applyOne(analysis, flags.fix);
  const outside =
    'edits a file outside PATH. Run it on a folder that holds both, and name the root module with --root.';
  if (!steps.every(isAllowed)) throw new InputError(`This fix ${outside}`);
  if (flags.write) writeChanges(workspace.base, workspace.files, result.files);
  else printPatch(workspace, path, result.files);

  const pen = penFor(process.stderr);
  const left = result.cycles.slice(0, 20).flatMap((cycle) => {
    const [best] = fixesOfCycle(result, cycle);
    const advice = !best
      ? []
      : isAllowed(best)
        ? fixLines(pen, describeFix(result, best), false)
        : [`Its fix ${outside}`];
    return [
      '',
      `${cycle.certain ? 'Still a cycle' : 'A possible cycle, left alone'}: ${printable(cycle.members.slice(0, 8).join(', '))}`,
      ...advice,
    ];
  });
  const written = flags.write
    ? changedPaths(workspace.files, result.files).map((file) => writtenLine(workspace, file))
    : [];
  const closing = result.cycles.length
    ? []
    : [
        result.diagnostics.some(({ hidesEdges }) => hidesEdges)
          ? 'Cannot tell whether there is a cycle. `unknot check` says why.'
          : 'No cycle is left.',
      ];
  console.error(
    [
      ...steps.flatMap((step) => [...fixLines(pen, describeFix(result, step), true), '']),
      ...written,
      ...left,
      ...closing,
    ].join('\n'),
  );
  process.exitCode = result.cycles.some(({ certain }) => certain) ? 1 : 0;
}
