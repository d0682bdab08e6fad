// The `moved` blocks that a branch lacks.
import { parseAddress, printModule } from '../../parser/index.js';
import { sourceText } from '../editing/index.js';
import { identityOf, printSteps } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import type { Change } from './change.js';
import { planAll, type Planned } from './changes.js';
import { levelsOf } from './existence.js';
import type { Relabelling } from './landing.js';
import type { Instance, Revision } from './model.js';
import { pairsIn, type Pair } from './pairing.js';
import { sidesOf, type Sides } from './sides.js';
import { keyOfStatement, statementsFor, type StatedPair, type Statement } from './statements.js';

export interface MissingMove {
  /** Addresses of one instance, and the ids of their blocks. */
  readonly from: string;
  readonly to: string;
  readonly oldNode: string;
  readonly node: string;
  /** Whether the two are the same in all that the source says, and like no other. */
  readonly isSure: boolean;
  /** Undefined where the keys cannot be told. */
  readonly statement: Statement | undefined;
}

/** Objects that differ only in what they read are told apart once that is paired, so each round may find more. */
const MOST_ROUNDS = 4;

const relabellingsIn = (pairs: readonly StatedPair[]): Relabelling[] => [
  ...new Map(
    pairs.flatMap(({ relabelling }) => (relabelling ? [[JSON.stringify(relabelling), relabelling] as const] : [])),
  ).values(),
];

/** The level at which one `for_each` key takes the place of another. That may be a new name, or another member. */
function rekeyedIn({ from, to }: Pair): Instance | undefined {
  if (pathOf(from.steps) !== pathOf(to.steps)) return undefined;
  return levelsOf(to).find(({ steps }, i) => {
    const [old, key] = [from.steps[i]?.key, steps[i]?.key];
    return typeof old === 'string' && typeof key === 'string' && old !== key;
  });
}

const readsItsValue = ({ module, declaration }: Instance): boolean =>
  sourceText(module.side.configuration.files, declaration.block).includes('each.value');

/** Keeps the pairs that the plan with their blocks bears out. */
function confirmed(pairs: readonly StatedPair[], changes: readonly Change[]): MissingMove[] {
  const byAddress = new Map(changes.map((change) => [change.address, change]));
  const replaced = changes.filter(({ action, cause }) => action === 'replace' && !cause.through);
  const aroundReplaced = new Set(replaced.flatMap(({ address }) => callsAround(address)));
  const moves = pairs.flatMap((pair): MissingMove[] => {
    const { from, to, isGuess, statement } = pair;
    const change = byAddress.get(printSteps(to.steps));
    const rekeyed = rekeyedIn(pair);
    // A block that keeps nothing is not missing.
    if (change?.action === 'replace' || (rekeyed && aroundReplaced.has(printSteps(rekeyed.steps)))) return [];
    const isUnedited = change?.action === 'move' || !!change?.cause.through || !!change?.reason.startsWith('provider');
    const isSure = !isGuess && !!statement && isUnedited && (!rekeyed || readsItsValue(rekeyed));
    const ends = { from: printSteps(from.steps), to: printSteps(to.steps) };
    return [{ ...ends, oldNode: pathOf(from.steps), node: pathOf(to.steps), isSure, statement }];
  });
  // One block may move many objects, and what is sure of one is sure of all.
  const sure = new Set(
    moves.flatMap(({ isSure, statement }) => (isSure && statement ? keyOfStatement(statement) : [])),
  );
  return moves.map((move) => ({ ...move, isSure: !!move.statement && sure.has(keyOfStatement(move.statement)) }));
}

function callsAround(address: string): string[] {
  const { module } = parseAddress(address);
  return module.map((_, i) => printModule(module.slice(0, i + 1)));
}

export function missingMovesOf(sides: Sides, revision: Revision, planned: Planned): MissingMove[] {
  const origins = new Map(planned.destroyed.map((landed) => [landed.old, landed]));
  const found = new Map<string, Pair>();
  let stated: StatedPair[] = [];
  let after = planned;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const taken = new Set([...found.values()].map(({ from }) => from.old));
    const left: Planned = {
      changes: [],
      destroyed: after.destroyed.filter(({ old }) => origins.has(old) && !taken.has(old)),
      created: after.created.filter(({ steps }) => !found.has(identityOf(steps))),
    };
    const sure = round < MOST_ROUNDS ? pairsIn(left, false) : [];
    const pairs = sure.length ? sure : pairsIn(left, true);
    if (!pairs.length) break;
    for (const pair of pairs)
      found.set(identityOf(pair.to.steps), { ...pair, from: origins.get(pair.from.old) ?? pair.from });
    stated = statementsFor(sides, [...found.values()]);
    after = planAll(sidesOf(sides.state.side, revision, relabellingsIn(stated)));
  }
  return confirmed(stated, after.changes);
}
