import {
  analyse,
  applyEdits,
  changedPaths,
  describeFix,
  findFix,
  fixAll,
  fixesOfCycle,
  toPatch,
  where,
  type Analysis,
  type Fix,
} from '../analysis/index.js';
import { InputError } from '../parser/index.js';
import { penFor, printable } from './terminal.js';
import { fixLines } from './text-report.js';
import { analyseWorkspace, readWorkspace, type InputFlags } from './workspace.js';
import { isInside, writeChanges } from './write-changes.js';

interface FixFlags extends InputFlags {
  readonly fix?: string;
  readonly write?: boolean;
}

async function applyOne(analysis: Analysis, id: string): Promise<{ steps: Fix[]; result: Analysis }> {
  const chosen = findFix(analysis, id);
  if (!chosen)
    throw new InputError(`There is no fix \`${id}\` that applies here. \`unknot check\` lists those that do.`);
  if (!chosen.edits.length) return { steps: [], result: analysis };
  return {
    steps: [chosen],
    result: await analyse(applyEdits(analysis.files, chosen.edits), analysis.options, analysis.modules),
  };
}

export async function fix(path: string, flags: FixFlags): Promise<void> {
  if (flags.write && path === '-') throw new InputError('--write needs a folder or a file, not standard input.');
  const workspace = readWorkspace(path, 'tree', flags.root);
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
    flags.fix === undefined ? await fixAll(analysis, isAllowed) : await applyOne(analysis, flags.fix);
  const outside =
    'edits a file outside PATH. Run it on a folder that holds both, and name the root module with --root.';
  if (!steps.every(isAllowed)) throw new InputError(`This fix ${outside}`);
  if (flags.write) writeChanges(workspace.base, workspace.files, result.files);
  else process.stdout.write(toPatch(workspace.files, result.files));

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
    ? changedPaths(workspace.files, result.files).map((file) => `Wrote ${printable(file)}`)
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
