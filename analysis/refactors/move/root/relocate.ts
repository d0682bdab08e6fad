import { joinPath, type Declaration, type Module } from '../../../../parser/index.js';
import {
  checkNoStoredPath,
  Immovable,
  isManaged,
  listed,
  refuse,
  relocateIntoRoot,
  type ExistingRoot,
  type RootMove,
} from '../../../editing/index.js';
import type { Original } from '../../other-roots.js';
import { backwardNeed, completionsOf, forwardNeed, tiesOf, withFollowers, type Ties } from './layers.js';
import { giversOfArrivals, rootsBelow, takersOfOutputs } from './neighbours.js';
import { obstacleTo } from './refusals.js';
import { checkSharedVariables } from './shared-variables.js';

export interface Relocated {
  readonly move: RootMove;
  /** The third roots that the second one now takes values from. */
  readonly givers: readonly string[];
  /** By the name of each output that leaves, the third roots that take it. */
  readonly takers: ReadonlyMap<string, ReadonlySet<string>>;
}

function checkOneWay(before: Original, { folder: own }: Module, move: RootMove, givers: readonly string[]): void {
  const { directions, values, relocation, existing, folder } = move;
  const { root } = relocation;
  const span = (values.find(({ direction }) => direction === 'backward') ?? values[0])?.reference;
  if (directions.size > 1) refuse('the two roots would need each other', span);
  if (!existing) return;
  const [lower, upper] = directions.has('forward') ? [own, root] : [root, own];
  if (directions.size && rootsBelow(before, lower, upper).has(upper))
    refuse(`this root and \`${folder}\` would need each other, by way of a third`, span);
  const giver = givers.find((each) => rootsBelow(before, each).has(root));
  if (giver !== undefined) refuse(`what moves takes values from the root in \`${giver}\`, which needs \`${folder}\``);
}

/** A data source owns no object, so where what stays reads it too, each root has one. */
function withLookups(ties: Ties, moved: Set<Declaration>, selected: readonly Declaration[]): Set<Declaration> {
  const all = new Set(moved);
  for (const lookup of selected.filter((unit) => !moved.has(unit))) {
    const isRead = ties.usedBy.get(lookup)?.some((unit) => !moved.has(unit));
    if (!isRead) all.add(lookup);
  }
  return all;
}

/** The objects among `selected`, and its lookups too unless the roots would then need each other. */
function leavingAmong(ties: Ties, selected: readonly Declaration[]): Set<Declaration> {
  const [all, objects] = [new Set(selected), new Set(selected.filter(isManaged))];
  return objects.size && forwardNeed(ties, all) && backwardNeed(ties, all) ? objects : all;
}

function attempt(before: Original, ties: Ties, selected: readonly Declaration[], to: ExistingRoot | string): Relocated {
  const { configuration, run } = before;
  const { module } = ties;
  const folder = typeof to === 'string' ? to : to.folder;
  const leaving = leavingAmong(ties, selected);
  const takers = takersOfOutputs(before, module, joinPath(module.folder, folder));
  const wanted = [...takers.keys()].flatMap((address) => module.declarations.get(address) ?? []);
  const moved = withLookups(ties, withFollowers(ties, leaving, wanted), selected);
  const move = relocateIntoRoot(configuration, run.given.runtime.schemas, moved, to);
  checkNoStoredPath(configuration, move.written);
  const givers = giversOfArrivals(before, module, move);
  checkOneWay(before, module, move, givers);
  checkSharedVariables(before, move);
  const gone = wanted.filter((output) => !move.first.has(output));
  return { move, givers, takers: new Map(gone.map(({ address, name }) => [name, takers.get(address) ?? new Set()])) };
}

/** The edits of a move after which one root needs the other at most. Throws `Immovable`, with advice that has been tried. */
export function relocateOneWay(
  before: Original,
  module: Module,
  selected: readonly Declaration[],
  to: ExistingRoot | string,
): Relocated {
  const [folder, existing] = typeof to === 'string' ? [to, undefined] : [to.folder, to];
  const ties = tiesOf(before.configuration, module, existing);
  const leaving = leavingAmong(ties, selected);
  const obstacle = obstacleTo(ties, leaving, folder);
  if (!obstacle) return attempt(before, ties, selected, to);

  const failures: string[] = [];
  for (const more of completionsOf(ties, leaving).filter(({ length }) => length)) {
    const addresses = more.map(({ address }) => address);
    try {
      attempt(before, ties, [...selected, ...more], to);
    } catch (error) {
      if (!(error instanceof Immovable)) throw error;
      failures.push(`. Nor can ${listed(addresses, 2)} move too, because ${error.message}`);
      continue;
    }
    refuse(obstacle.reason, obstacle.span, addresses);
  }
  return refuse(obstacle.reason + (failures[0] ?? ''), obstacle.span);
}
