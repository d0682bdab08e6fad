import { createHost, offeredSplits, shellWord, type Split } from '../analysis/index.js';
import { InputError, joinPath } from '../parser/index.js';
import { analyseTarget, analyseWithRest } from './open-path.js';
import { targetOf, type InputFlags } from './target.js';
import { penFor } from './terminal.js';
import { splitLines } from './text/splits.js';

interface SplitFlags extends InputFlags {
  readonly json?: boolean;
}

/** `root` is the root's folder from PATH, where that of `--into-root` starts too. */
function moveCommand(path: string, flags: SplitFlags, root: string, { addresses, intoRoot }: Split): string {
  const files = (flags.variables ?? []).flatMap((setting) => ('file' in setting ? setting.file : []));
  const given = [
    ...(flags.root === undefined ? [] : ['--root', flags.root]),
    ...files.flatMap((file) => ['--var-file', file]),
    ...(flags.schema ?? []).flatMap((file) => ['--schema', file]),
    ...(flags.get ? ['--get'] : []),
  ];
  return ['unknot', 'move', path, ...given, ...addresses, '--into-root', joinPath(root, intoRoot)]
    .map(shellWord)
    .join(' ');
}

export async function split(path: string, flags: SplitFlags): Promise<void> {
  const target = await targetOf(path, flags);
  if (target.kind === 'file')
    throw new InputError(`A cut runs through all of a root, so give the whole folder: ${target.base}`);
  const host = createHost();
  const analysis = await analyseWithRest(target, await analyseTarget(target, flags, host), host);
  const { splits, reason } = offeredSplits(analysis);
  const offers = splits.map((each) => ({ ...each, command: moveCommand(path, flags, analysis.root, each) }));
  if (flags.json) console.log(JSON.stringify({ splits: offers, reason }, undefined, 2));
  else console.log(splitLines(penFor(process.stdout), offers, reason).join('\n'));
}
