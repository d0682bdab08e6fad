import { EVERY_INSTANCE, isJsonPath, isWithinModule, type Configuration, type MoveStep } from '../../parser/index.js';
import { isPartOf, placedMoves, type PlacedMove } from '../cycles/index.js';
import { counted, createEditBuilder, listed, removeWithComments } from '../editing/index.js';
import { inapplicable, RISK, unfit, type Candidate, type Knot, type Proposal } from './proposal.js';

const isSameStep = (a: MoveStep, b: MoveStep | undefined): boolean => a.name === b?.name && a.key === b.key;

/** Whether `wider` takes all that `move` does to the same place, in every call of the module that holds `move`. */
function repeats(move: PlacedMove, wider: PlacedMove): boolean {
  if (!isWithinModule(wider.scope.path, move.scope.path) || !isPartOf(move.from, wider.from)) return false;
  const { steps } = move.from;
  const { length } = wider.from.steps;
  const isCovered = wider.from.steps.every(({ key }, i) => key === EVERY_INSTANCE || key === steps[i]?.key);
  const last = wider.to.steps.length - 1;
  const carried = wider.to.steps.map((step, i): MoveStep =>
    step.key === EVERY_INSTANCE ? { ...step, key: steps[i === last ? length - 1 : i]?.key } : step,
  );
  const result = [...carried, ...steps.slice(length)];
  return (
    isCovered && result.length === move.to.steps.length && result.every((step, i) => isSameStep(step, move.to.steps[i]))
  );
}

/** Whether the source declares what an end names. Which keys it has is not looked at. */
function isDeclared({ graph, scopes }: Configuration, { steps }: PlacedMove['from']): boolean {
  const id = steps.map(({ name }) => name).join('.');
  return scopes.has(id) || graph.byId.get(id)?.span !== undefined;
}

function dropping({ files }: Configuration, moves: readonly PlacedMove[], summary: string): Proposal {
  const [first] = moves;
  if (!first) return inapplicable();
  if (moves.some(({ scope, block }) => scope.downloaded || isJsonPath(block.file)))
    unfit('the code is downloaded or in JSON');
  const builder = createEditBuilder(files);
  for (const { block } of moves) removeWithComments(builder, block);
  const places = [...new Set(moves.map(({ block }) => block.file))];
  const which = moves.length > 1 ? counted(moves.length, '`moved` block') : `the move from \`${first.from.address}\``;
  return {
    kind: 'drop-moved',
    subject: first.id,
    builder,
    risk: RISK.sameValues,
    safety: 'safe',
    migration: { steps: [], plan: 'The next plan may move objects, and must destroy none because of this edit.' },
    title: `Remove ${which} in ${listed(places, 2)}`,
    summary,
    costs: [],
  };
}

function dropRepeated(configuration: Configuration, moves: readonly PlacedMove[]): Proposal {
  const repeated = moves.filter((move) => moves.some((wider) => repeats(move, wider)));
  return dropping(configuration, repeated, 'A wider `moved` block already takes the same objects to the same place.');
}

/** A rename that was taken back: the chain has to end at the one address on the loop that is declared. */
function dropUndone({ configuration, cycle, edges }: Knot, moves: readonly PlacedMove[]): Proposal {
  const isRing =
    edges.length === cycle.nodes.size && edges.every(({ cause }) => cause.kind === 'move' && cause.isChained);
  const [first] = moves;
  const isPlain = moves.every(({ scope, from }) => scope === first?.scope && from.steps.at(-1)?.key === EVERY_INSTANCE);
  const [undone, another] = moves.filter(({ from }) => isDeclared(configuration, from));
  if (!isRing || !isPlain || !undone || another) return inapplicable();
  const summary = `\`${undone.from.address}\` is declared, so objects must end there. The rest of the loop brings them back.`;
  return dropping(configuration, [undone], summary);
}

export function* dropMoved(knot: Knot): Iterable<Candidate> {
  const members = new Set(knot.cycle.members);
  const moves = placedMoves(knot.configuration).filter(({ id }) => members.has(id));
  yield { goal: 'remove the moves that are said twice', attempt: () => dropRepeated(knot.configuration, moves) };
  yield { goal: 'remove the move that was taken back', attempt: () => dropUndone(knot, moves) };
}
