import { relativePath, type Configuration } from '../../../../parser/index.js';
import { isManaged, listed, type RootMove } from '../../../editing/index.js';
import type { Given } from '../../../predict/index.js';
import { folderOfRoot } from '../../other-roots.js';
import { RISK, type Proposal } from '../../proposal.js';
import { costsOf } from './costs.js';
import { migrationOf } from './migration.js';

/** With more values between them, two roots are one in all but name, and Unknot suggests no such cut. */
export const MOST_VALUES = 20;

/** All of a proposal that is the same whoever asks for the move. */
export function rootProposal(
  configuration: Configuration,
  given: Given,
  move: RootMove,
): Omit<Proposal, 'kind' | 'subject' | 'summary'> {
  const objects = [...move.written].filter(isManaged).map(({ address }) => address);
  const variableFiles = (given.variables ?? []).flatMap((setting) =>
    'file' in setting ? relativePath(folderOfRoot(configuration), setting.file) : [],
  );
  return {
    builder: move.builder,
    risk: RISK.splitsState,
    safety: 'moves-state',
    relocation: move.relocation,
    title: `Move ${listed(objects, 2) || 'the lookups'} to ${move.existing ? 'the root' : 'a second root,'} \`${move.folder}\``,
    costs: costsOf(move),
    migration: migrationOf(move, variableFiles),
  };
}
