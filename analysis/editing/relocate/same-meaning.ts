// What would mean something else in another root, whatever is written there.
import type { Configuration, Declaration, Span } from '../../../parser/index.js';
import { effectOfChange, isReplacing, type Schemas } from '../../knowledge/index.js';
import { referencesIn } from '../syntax.js';
import { ownAttributes } from './paths.js';
import { refuse } from './relocation.js';
import { lineOf } from './selection.js';
import { storedPathsIn, tiedToRootFolder } from './stored-paths.js';

/** Why a declaration must keep the folder of its root, if it must. */
export function tieToFolder(
  configuration: Configuration,
  schemas: Schemas,
  unit: Declaration,
): { reason: string; span: Span } | undefined {
  const tied = unit.kind === 'module' ? tiedToRootFolder(configuration, unit) : undefined;
  if (tied) return { reason: `\`${tied}\` finds its files from the folder of the root module`, span: lineOf(unit) };
  const replaced = storedPathsIn(configuration, unit).find(({ holder, names }) =>
    isReplacing(effectOfChange(schemas, holder, names)),
  );
  if (!replaced) return undefined;
  const { declaration } = replaced.holder;
  return {
    reason: `\`${replaced.address}\` holds a relative path, and another one would replace the object`,
    span: declaration.block.attributes.get(replaced.names[0] ?? '') ?? lineOf(declaration),
  };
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
