import { addToGroup, type Configuration, type Module } from '../../parser/index.js';
import { addMovedBlocks, createEditBuilder, fileForMoves } from '../editing/index.js';
import { keyOfStatement, type MissingMove, type Statement } from '../review/index.js';
import { RISK, unfit, type Proposal } from './proposal.js';

function distinctStatements(moves: readonly MissingMove[]): Statement[] {
  const statements = moves.flatMap(({ statement }) => statement ?? []);
  return [...new Map(statements.map((each) => [keyOfStatement(each), each])).values()];
}

/** Writes the `moved` blocks that keep these objects. */
export function addMoved({ files }: Configuration, moves: readonly MissingMove[]): Proposal {
  const statements = distinctStatements(moves);
  const [first, another] = statements;
  if (!first) return unfit('the keys cannot be told from the source. Give the variables with `--var-file`');
  const builder = createEditBuilder(files);
  const byBlock = new Map<Statement['near'], Statement[]>();
  const byModule = new Map<Module, Statement[]>();
  for (const statement of statements)
    if (fileForMoves(builder, statement.module)) addToGroup(byModule, statement.module, statement);
    else addToGroup(byBlock, statement.near, statement);
  for (const group of [...byModule.values(), ...byBlock.values()])
    if (group[0]) addMovedBlocks(builder, group[0].module, group, [group[0].near]);
  const isSure = moves.every((move) => move.isSure);
  return {
    kind: 'add-moved',
    subject: moves[0]?.node ?? '',
    builder,
    risk: isSure ? RISK.sameValues : RISK.unproved,
    safety: isSure ? 'safe' : 'unverified',
    title: another
      ? `Add ${statements.length} \`moved\` blocks`
      : `Add a \`moved\` block from \`${first.from}\` to \`${first.to}\``,
    summary: 'Terraform then keeps what exists, under the new address.',
    costs: isSure ? [] : ['Which old object is which new one is a guess. Check each pair.'],
    migration: { steps: [], plan: 'The next plan must show these objects as moved, and destroy none of them.' },
  };
}
