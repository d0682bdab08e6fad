// The pending moves. A plan records none for a data source, although a targeted run must take those in too.
import { parseAddress, printAddress, printModule, type Address, type ModuleStep } from '../../parser/index.js';
import { isConfigured, type ApplyRun } from './run.js';

type Move = readonly [from: string, to: string];

const ownPartOf = (address: Address): string => printAddress({ ...address, module: [] });

/** The calls that two paths begin with, where they end in the same calls. */
function movedCalls(from: readonly ModuleStep[], to: readonly ModuleStep[]): [ModuleStep[], ModuleStep[]] {
  const [before, after] = [[...from], [...to]];
  while (before.length > 1 && after.length > 1 && printModule(before.slice(-1)) === printModule(after.slice(-1))) {
    before.pop();
    after.pop();
  }
  return [before, after];
}

/** By the new path of each module instance that was moved as a whole, its old one. */
function movedModules({ instances }: ApplyRun): Map<string, readonly ModuleStep[]> {
  const moved = new Map<string, readonly ModuleStep[]>();
  const inhabited = new Set(instances.filter(isConfigured).map(({ moduleInstance }) => moduleInstance));
  for (const { parsed, movedFrom } of instances) {
    const old = movedFrom === undefined ? undefined : parseAddress(movedFrom);
    if (!old?.module.length || !parsed.module.length || ownPartOf(old) !== ownPartOf(parsed)) continue;
    if (inhabited.has(printModule(old.module))) continue;
    const [from, to] = movedCalls(old.module, parsed.module);
    moved.set(printModule(to), from);
  }
  return moved;
}

/** A data source moves with the module that holds it. */
function movesOfLookups(run: ApplyRun): Move[] {
  const moved = movedModules(run);
  return (moved.size ? run.lookups : []).flatMap((address): Move[] => {
    const parsed = parseAddress(address);
    for (let depth = parsed.module.length; depth > 0; depth--) {
      const from = moved.get(printModule(parsed.module.slice(0, depth)));
      if (from) return [[printAddress({ ...parsed, module: [...from, ...parsed.module.slice(depth)] }), address]];
    }
    return [];
  });
}

export function pendingMoves(run: ApplyRun): Move[] {
  const recorded = run.instances.flatMap(({ address, movedFrom }): Move[] => (movedFrom ? [[movedFrom, address]] : []));
  return recorded.length ? [...recorded, ...movesOfLookups(run)] : [];
}
