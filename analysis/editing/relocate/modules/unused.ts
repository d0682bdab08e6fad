// The variables, outputs and local values that a move leaves with no reader.
import { addToGroup, isJsonPath, type Declaration, type Module, type Reference } from '../../../../parser/index.js';
import { stepsAfter } from '../../syntax.js';
import type { Home } from './homes.js';
import { gainsOf, openHomes, type Rewiring } from './rewiring.js';
import { namedOutsideGraph } from './selection.js';

export const idIn = ({ path }: Home, address: string): string => (path ? `${path}.${address}` : address);

type Modules = ReadonlyMap<Home, Module>;

/** What each declaration reads, by their whole addresses. An argument of a call is read by its variable. */
function readsIn(modules: Modules): Map<string, string[]> {
  const byPath = new Map([...modules].map(([home, module]) => [home.path, { home, module }]));
  const reads = new Map<string, string[]>();
  for (const [home, module] of modules) {
    const read = (reader: string, reference: Reference): void => {
      const { target, output, role } = reference;
      const child = byPath.get(idIn(home, target));
      if (!child) return addToGroup(reads, reader, idIn(home, target));
      if (output !== undefined) return addToGroup(reads, reader, idIn(child.home, `output.${output}`));
      if (role === 'depends_on' && !stepsAfter(reference).length) return;
      for (const { kind, address } of child.module.declarations.values())
        if (kind === 'output') addToGroup(reads, reader, idIn(child.home, address));
    };
    for (const { address, references } of module.declarations.values()) {
      const id = idIn(home, address);
      for (const each of references)
        read(byPath.has(id) && each.role === 'argument' ? `${id}.var.${each.holder.name}` : id, each);
    }
    for (const each of module.imports.flatMap(({ references }) => references)) read('', each);
    for (const { address } of namedOutsideGraph(module)) addToGroup(reads, '', idIn(home, address));
  }
  return reads;
}

function mayGo(rewiring: Rewiring, home: Home, { kind, address, overridden, span, block }: Declaration): boolean {
  if (overridden || isJsonPath(span.file)) return false;
  if (kind === 'local') return true;
  if (home === rewiring.top || block.blocks.length) return false;
  const isNew = !home.module.declarations.has(address);
  if (kind === 'variable') return !gainsOf(rewiring, home).keptVariables.has(address);
  return kind === 'output' && (isNew || rewiring.seesCallersOf(home.module.folder));
}

/** Their whole addresses. What had no reader before stays, but for an output of something that has left. */
export function unusedAfter(rewiring: Rewiring, load: (folder: string) => Module | undefined): Set<string> {
  const homes = openHomes(rewiring);
  const after: Modules = new Map(homes.map((home) => [home, load(home.module.folder) ?? home.module]));
  const wasRead = new Set([...readsIn(new Map(homes.map((home) => [home, home.module]))).values()].flat());
  const isLeftOver = (home: Home, address: string): boolean => {
    const old = home.module.declarations.get(address);
    if (!old || wasRead.has(idIn(home, address))) return true;
    const targets = old.references.flatMap(({ target }) => home.module.declarations.get(target) ?? []);
    return (
      old.kind === 'output' &&
      targets.some((each) => rewiring.moved.has(each)) &&
      !rewiring.destination.path.startsWith(`${home.path}.`)
    );
  };
  const candidates = new Set<string>();
  for (const [home, module] of after)
    for (const each of module.declarations.values())
      if (mayGo(rewiring, home, each) && isLeftOver(home, each.address)) candidates.add(idIn(home, each.address));

  const reads = readsIn(after);
  const live = new Set([...reads.keys()].filter((id) => !candidates.has(id)));
  for (const id of live) for (const read of reads.get(id) ?? []) live.add(read);
  return new Set([...candidates].filter((id) => !live.has(id)));
}
