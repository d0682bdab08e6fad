import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  chosenMove,
  createHost,
  describeMove,
  filesAfterMove,
  refusalIfUnproved,
  type Analysis,
  type MoveRequest,
  type RefusedMove,
} from '../analysis/index.js';
import { InputError, isConfigurationPath } from '../parser/index.js';
import { checkWritablePath, checkWritableTarget, isInPath, patchFor, writeSteps } from './deliver.js';
import { analyseWithRest, analyseTarget } from './open-path.js';
import { isInside, portablePath } from './paths.js';
import { targetOf, type InputFlags, type Target } from './target.js';
import { penFor, printable } from './terminal.js';
import { OUTSIDE_PATH } from './text/fixing.js';
import { movedLines, refusalLines } from './text/moving.js';

interface MoveFlags extends InputFlags {
  readonly to?: string;
  readonly into?: string;
  readonly intoRoot?: string;
  readonly write?: boolean;
  readonly unsafe?: boolean;
  readonly json?: boolean;
}

/** What `--into` calls the root module. */
const ROOT_MODULE = 'root';

function checkFlags(path: string, addresses: readonly string[], { to, into, intoRoot, write }: MoveFlags): void {
  if ((to ?? into ?? intoRoot) === undefined)
    throw new InputError('Say where to: --to ADDRESS, --into MODULE or --into-root FOLDER.');
  if (to !== undefined && addresses.length > 1)
    throw new InputError('--to takes one address. Use --into to move several into a module.');
  if (into === '') throw new InputError(`--into needs a module, such as \`module.network\`, or \`${ROOT_MODULE}\`.`);
  if (write) checkWritablePath(path);
  if (isConfigurationPath(path) && statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`Other files may refer to what moves, so give the whole folder: ${dirname(path)}`);
}

function folderHolding(folder: string, other: string): string {
  return isInside(folder, other) || dirname(folder) === folder ? folder : folderHolding(dirname(folder), other);
}

/** A second root that is named may lie beside PATH. Paths then start at the folder that holds both. */
async function targetWith(path: string, flags: MoveFlags): Promise<Target> {
  const second = resolve(path, flags.intoRoot ?? '.');
  if (!existsSync(path) || isInside(path, second)) return targetOf(path, flags);
  const base = folderHolding(resolve(path), second);
  return targetOf(path, flags, { base });
}

function requestOf(path: string, addresses: string[], flags: MoveFlags, { base }: Target, root: string): MoveRequest {
  const { to, into = '', intoRoot } = flags;
  if (to !== undefined) return { address: addresses[0] ?? '', to };
  if (intoRoot === undefined) return { addresses, into: into === ROOT_MODULE ? '' : into };
  return { addresses, intoRoot: portablePath(resolve(base, root), resolve(path, intoRoot)) };
}

function printRefusal({ files }: Analysis, refused: RefusedMove, { json }: MoveFlags): void {
  if (json) console.log(JSON.stringify(refused, undefined, 2));
  else console.error(refusalLines(penFor(process.stderr), refused, ({ file }) => files.get(file)).join('\n'));
  process.exitCode = 1;
}

export async function move(path: string, addresses: string[], flags: MoveFlags): Promise<void> {
  checkFlags(path, addresses, flags);
  const own = await targetWith(path, flags);
  if (flags.write) checkWritableTarget(own);
  const host = createHost();
  const alone = await analyseTarget(own, flags, host);
  const second = flags.intoRoot === undefined ? [] : [portablePath(own.base, resolve(path, flags.intoRoot))];
  const folders = [...(own.request.folders ?? []), ...second];
  const target = own.kind === 'folder' ? { ...own, request: { ...own.request, folders } } : own;
  const analysis = await analyseWithRest(target, alone, host);

  const result = chosenMove(analysis, requestOf(path, addresses, flags, target, analysis.root));
  if ('refusal' in result) return printRefusal(analysis, result, flags);
  const { files } = analysis;
  const isAllowed = target.kind === 'copy' || result.fix.edits.every(({ file }) => isInPath(target, files, file));
  if (!isAllowed) throw new InputError(`This move ${OUTSIDE_PATH}`);
  const unproved = flags.unsafe ? undefined : refusalIfUnproved(result, '`--unsafe`');
  if (unproved) return printRefusal(analysis, unproved, flags);

  const edited = filesAfterMove(files, result.fix);
  const patch = patchFor(target, files, edited);
  const written = flags.write ? writeSteps(target, files, edited, [result.fix]) : [];
  if (flags.json) return console.log(JSON.stringify({ patch, ...describeMove(result) }, undefined, 2));
  if (!flags.write) process.stdout.write(patch);
  const start =
    target.request.folder === '.' || target.kind === 'copy' ? [] : [`Paths start at ${printable(target.base)}.`];
  console.error([...movedLines(penFor(process.stderr), result, written), ...start].join('\n'));
}
