// What would mean something else in another root, whatever is written there.
import type { Configuration, Declaration, Span } from '../../../parser/index.js';
import { effectOfChange, isReplacing, type Schemas } from '../../knowledge/index.js';
import { referencesIn } from '../syntax.js';
import { fixedPathIn, pathUnderWorkingFolder, tiedToRootFolder } from './fixed-paths.js';
import { ownAttributes } from './paths.js';
import { refuse } from './relocation.js';
import { lineOf } from './selection.js';
import { storedPathsIn, type StoredPath } from './stored-paths.js';

interface Tie {
  readonly reason: string;
  readonly span: Span;
}

function storedPathTie({ address, holder: { declaration }, names }: StoredPath, effect: 'replace' | 'update'): Tie {
  return {
    reason: `\`${address}\` holds a relative path, and another one would ${effect} the object`,
    span: declaration.block.attributes.get(names[0] ?? '') ?? lineOf(declaration),
  };
}

/** Why a declaration must keep the folder of its root, if it must. */
export function tieToFolder(configuration: Configuration, schemas: Schemas, unit: Declaration): Tie | undefined {
  const tied = unit.kind === 'module' ? tiedToRootFolder(configuration, unit) : undefined;
  if (tied) return { reason: `\`${tied}\` finds its files from the folder of the root module`, span: lineOf(unit) };
  const replaced = storedPathsIn(configuration, unit).find(({ holder, names }) =>
    isReplacing(effectOfChange(schemas, holder, names)),
  );
  if (replaced) return storedPathTie(replaced, 'replace');
  const fixed = fixedPathIn(configuration, unit);
  if (fixed)
    return {
      reason: `\`${fixed.id}\` is given a relative path, which from another root would lead elsewhere or be spelt otherwise`,
      span: fixed.span,
    };
  const command = pathUnderWorkingFolder(unit);
  return command && { reason: `\`${unit.address}\` has a path that starts in its \`working_dir\``, span: command };
}

/** For a move that promises no change at all. The mending of a cycle may cost an update. */
export function checkNoStoredPath(configuration: Configuration, units: Iterable<Declaration>): void {
  const [stored] = [...units].flatMap((unit) => storedPathsIn(configuration, unit));
  if (!stored) return;
  const { reason, span } = storedPathTie(stored, 'update');
  refuse(reason, span);
}

export function checkSameMeaning(
  configuration: Configuration,
  schemas: Schemas,
  units: Iterable<Declaration>,
  hasOtherWorkspace: boolean,
): void {
  for (const unit of units) {
    const tie = tieToFolder(configuration, schemas, unit);
    if (tie) refuse(tie.reason, tie.span);
    const reader = ownAttributes(unit).find(({ value }) =>
      referencesIn(value).some(({ root }) => root === 'terraform'),
    );
    if (hasOtherWorkspace && reader)
      refuse(`\`${unit.address}\` reads the name of the workspace, which differs in another root`, reader);
  }
}
