import {
  EVERY_INSTANCE,
  isJsonPath,
  isWithinModule,
  printKey,
  type Block,
  type Configuration,
  type Declaration,
  type MoveEnd,
  type MoveStep,
  type Scope,
} from '../../parser/index.js';
import { carriedBy, depthOf, isPartOf, isWhole, placedMoves, type PlacedMove } from '../cycles/index.js';
import { counted, createEditBuilder, listed, removeWithComments, replace } from '../editing/index.js';
import { RISK, type Candidate, type Knot, type Proposal } from './proposal.js';
import { inapplicable, unfit } from './unfit.js';

const isSameStep = (a: MoveStep, b: MoveStep | undefined): boolean => a.name === b?.name && a.key === b.key;

/** Where `wider` takes the objects that `move` is about, in every call of the module that holds `move`. */
function carriedWith(wider: PlacedMove, move: PlacedMove): MoveStep[] | undefined {
  const isWider = isWithinModule(wider.scope.path, move.scope.path) && isPartOf(move.from, wider.from);
  return isWider ? carriedBy(wider, move.from.steps) : undefined;
}

function repeats(move: PlacedMove, wider: PlacedMove): boolean {
  const carried = carriedWith(wider, move);
  return carried?.length === move.to.steps.length && carried.every((step, i) => isSameStep(step, move.to.steps[i]));
}

function fitsKey({ attributes }: Block, key: MoveStep['key']): boolean {
  if (key === EVERY_INSTANCE) return true;
  if (attributes.has('count')) return typeof key === 'number';
  return attributes.has('for_each') ? typeof key === 'string' : key === undefined;
}

/** Whether the source declares what an end names, with keys of that type. Which keys it has is not looked at. */
function isDeclared({ root }: Configuration, { steps }: MoveEnd): boolean {
  let scope: Scope | undefined = root;
  for (const { name, key } of steps) {
    const declaration: Declaration | undefined = scope?.module?.declarations.get(name);
    if (!declaration || !fitsKey(declaration.block, key)) return false;
    scope = scope?.children.get(declaration.name);
  }
  return true;
}

const MIGRATION = { steps: [], plan: 'The next plan may move objects, and must destroy none because of this edit.' };

function requireEditable({ scope, block }: PlacedMove): void {
  if (scope.downloaded || isJsonPath(block.file)) unfit('the code is downloaded or in JSON');
}

function dropping({ files }: Configuration, moves: readonly PlacedMove[], summary: string): Proposal {
  const [first] = moves;
  if (!first) return inapplicable();
  moves.forEach(requireEditable);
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
    migration: MIGRATION,
    title: `Remove ${which} in ${listed(places, 2)}`,
    summary,
    costs: [],
  };
}

function entersOpaque({ scopes }: Configuration, { steps }: MoveEnd): boolean {
  const calls = steps.slice(0, -1).map(({ name }) => name);
  return calls.some((_, i) => {
    const scope = scopes.get(calls.slice(0, i + 1).join('.'));
    return scope && !scope.module;
  });
}

const printStep = ({ name, key }: MoveStep): string =>
  key === undefined || key === EVERY_INSTANCE ? name : `${name}${printKey(key)}`;

/** A move inside a renamed module call takes its objects from where that rename leaves them. */
function followRename(configuration: Configuration, moves: readonly PlacedMove[]): Proposal {
  const builder = createEditBuilder(configuration.files);
  const followed = moves.flatMap((move) => {
    const isAround = ({ scope, from, to }: PlacedMove): boolean =>
      scope === move.scope &&
      from.steps.length < move.from.steps.length &&
      isPartOf(move.from, from) &&
      isPartOf(move.to, to);
    const [wider, another] = moves.filter(isAround);
    const carried = wider && !another ? carriedWith(wider, move) : undefined;
    if (!wider || !carried) return [];
    requireEditable(move);
    if (repeats(move, wider)) removeWithComments(builder, move.block);
    else if (isDeclared(configuration, { ...move.from, steps: carried }))
      unfit('one would start from a declared address');
    else replace(builder, move.from.site, carried.slice(depthOf(move.scope)).map(printStep).join('.'));
    return [wider];
  });
  const [rename] = followed;
  if (!rename || moves.every((move) => followed.includes(move) || repeats(move, rename))) return inapplicable();
  return {
    kind: 'chain-moved',
    subject: rename.id,
    builder,
    risk: RISK.sameValues,
    safety: 'safe',
    migration: MIGRATION,
    title: `Start ${counted(followed.length, 'move')} from \`${rename.to.address}\``,
    summary: `\`${rename.from.address}\` moves first, with all that is in it. A move inside it then finds its objects under the new name.`,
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
  const isPlain = moves.every(({ scope, from }) => scope === first?.scope && isWhole(from) === isWhole(first.from));
  const [undone, another] = moves.filter(({ from }) => isDeclared(configuration, from));
  if (!isRing || !isPlain || !undone || another) return inapplicable();
  // What a module without source holds may be declared too.
  if (moves.some(({ from }) => entersOpaque(configuration, from))) return inapplicable();
  const summary = `\`${undone.from.address}\` is declared, so objects must end there. The rest of the loop brings them back.`;
  return dropping(configuration, [undone], summary);
}

export function* mendMoves(knot: Knot): Iterable<Candidate> {
  const members = new Set(knot.cycle.members);
  const moves = placedMoves(knot.configuration).filter(({ id }) => members.has(id));
  yield { goal: 'remove the moves that are said twice', attempt: () => dropRepeated(knot.configuration, moves) };
  yield { goal: 'start the moves from the new name', attempt: () => followRename(knot.configuration, moves) };
  yield { goal: 'remove the move that was taken back', attempt: () => dropUndone(knot, moves) };
}
