// What the open roots take from each other.
import { derivedOf, relativePath, remembered, type Module } from '../../../../parser/index.js';
import {
  closureOf,
  outputsTaken,
  stateIntake,
  variableIntakes,
  type Intake,
  type RootMove,
} from '../../../editing/index.js';
import type { OutputRead } from '../../../roots/index.js';
import type { Original } from '../../other-roots.js';

const readsByConfiguration = (): Map<string, readonly OutputRead[]> => new Map();

function stateReadsOf({ configuration, repository, run }: Original): readonly OutputRead[] {
  return remembered(derivedOf(configuration, readsByConfiguration), '', () => repository.stateReads(run.given.runtime));
}

/** What the root in `taker` takes from the outputs of the one in `giver`. */
export function intakesOf(before: Original, taker: string, giver: string): Intake[] {
  const module = before.configuration.loader.load(taker);
  if (!module) return [];
  const ofState = stateReadsOf(before).flatMap((read) => {
    if (read.kind !== 'state' || read.from !== taker || read.to !== giver) return [];
    const source = module.declarations.get(/^module\.[^.]+/.exec(read.lookup)?.[0] ?? read.lookup);
    const outputs = read.uses.map(({ output }) => output);
    return source ? stateIntake(module, source, outputs) : [];
  });
  return [...variableIntakes(module, relativePath(taker, giver)), ...ofState];
}

/** For each output of the root, by address, the other roots that take it. `destination` is left out. */
export function takersOfOutputs(before: Original, module: Module, destination: string): Map<string, Set<string>> {
  const takers = new Map<string, Set<string>>();
  for (const root of before.repository.openRoots.filter((each) => each !== module.folder && each !== destination))
    for (const { address } of intakesOf(before, root, module.folder).flatMap((each) => outputsTaken(module, each)))
      remembered(takers, address, () => new Set()).add(root);
  return takers;
}

/** The roots that `root` takes values from, directly or not. What `apart` takes is not followed. */
export function rootsBelow(before: Original, root: string, apart?: string): Set<string> {
  const giversOf = (taker: string): string[] =>
    before.repository.openRoots.filter((giver) => giver !== taker && intakesOf(before, taker, giver).length);
  const direct = giversOf(root).filter((giver) => giver !== apart);
  return closureOf(direct, (taker) => (taker === apart ? [] : giversOf(taker)));
}

/** The third roots that what moves takes values from. */
export function giversOfArrivals(before: Original, { folder: own }: Module, move: RootMove): string[] {
  const thirds = before.repository.openRoots.filter((root) => root !== own && root !== move.relocation.root);
  return thirds.filter((root) => intakesOf(before, own, root).some(({ source }) => move.written.has(source)));
}
