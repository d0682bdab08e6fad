import { addToGroup, isJsonPath, type Configuration, type Module } from '../../parser/index.js';
import { placedMoves } from '../cycles/index.js';
import { addMovedBlocks, createEditBuilder, fileForMoves, replace, type EditBuilder } from '../editing/index.js';
import { keyOfStatement, type MissingMove, type Statement } from '../review/index.js';
import { RISK, type Proposal } from './proposal.js';
import { unfit } from './unfit.js';

function distinctStatements(moves: readonly MissingMove[]): Statement[] {
  const statements = moves.flatMap(({ statement }) => statement ?? []);
  return [...new Map(statements.map((each) => [keyOfStatement(each), each])).values()];
}

/**
 * Corrects a block that Terraform would refuse beside the new one, and says whether that makes the new one needless.
 * `oldStarts` are the addresses that the old revision moved objects from, which a state may still have.
 */
function correctRival(builder: EditBuilder, { module, from, to }: Statement, oldStarts: ReadonlySet<string>): boolean {
  const editable = module.moves.filter((move) => !isJsonPath(move.to.site.file));
  const backwards = editable.find((move) => move.from.address === to && move.to.address === from);
  const rival = backwards ?? editable.find((move) => move.to.address === to && move.from.address !== from);
  if (!rival) return false;
  if (rival !== backwards && oldStarts.has(rival.from.address)) {
    replace(builder, rival.to.site, from);
    return false;
  }
  replace(builder, rival.from.site, from);
  if (backwards) replace(builder, rival.to.site, to);
  return true;
}

/** Writes the `moved` blocks that keep these objects. */
export function addMoved(old: Configuration, { files }: Configuration, moves: readonly MissingMove[]): Proposal {
  const statements = distinctStatements(moves);
  const [first, another] = statements;
  if (!first) return unfit('the keys cannot be told from the source. Give the variables with `--var-file`');
  const builder = createEditBuilder(files);
  const byBlock = new Map<Statement['near'], Statement[]>();
  const byModule = new Map<Module, Statement[]>();
  const oldStarts = new Set(placedMoves(old).map(({ from }) => from.address));
  const lacking = statements.filter((statement) => !correctRival(builder, statement, oldStarts));
  for (const statement of lacking)
    if (fileForMoves(builder, statement.module)) addToGroup(byModule, statement.module, statement);
    else addToGroup(byBlock, statement.near, statement);
  for (const group of [...byModule.values(), ...byBlock.values()])
    if (group[0]) addMovedBlocks(builder, group[0].module, group, [group[0].near]);
  const isSure = moves.every((move) => move.isSure);
  const [verb, article] = lacking.length ? ['Add', 'a'] : ['Correct', 'the'];
  return {
    kind: 'add-moved',
    subject: moves[0]?.node ?? '',
    builder,
    risk: isSure ? RISK.sameValues : RISK.unproved,
    safety: isSure ? 'safe' : 'unverified',
    title: another
      ? `${verb} ${statements.length} \`moved\` blocks`
      : `${verb} ${article} \`moved\` block${lacking.length ? '' : ' to lead'} from \`${first.from}\` to \`${first.to}\``,
    summary: 'Terraform then keeps what exists, under the new address.',
    costs: isSure ? [] : ['Which old object is which new one is a guess. Check each pair.'],
    migration: { steps: [], plan: 'The next plan must show these objects as moved, and destroy none of them.' },
  };
}
