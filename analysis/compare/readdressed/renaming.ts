// Which node of one revision is which of the other, once blocks have other addresses.
import { addToGroup, type Configuration, type GraphNode, type Graph, type Scope } from '../../../parser/index.js';

export type Readdresses = ReadonlyMap<string, string>;

export interface Renaming {
  readonly readdresses: Readdresses;
  readonly newId: (old: string) => string;
  /** Empty for a node that only takes over the id of one that has left. */
  readonly formerId: (current: string) => string;
}

/** A module call takes all that is in it along. */
function translated(addresses: Readdresses, id: string): string {
  const suffix = id.indexOf(' (');
  for (let end = suffix < 0 ? id.length : suffix; end > 0; end = id.lastIndexOf('.', end - 1)) {
    const other = addresses.get(id.slice(0, end));
    if (other !== undefined) return other + id.slice(end);
  }
  return id;
}

export function renamingOf(readdresses: Readdresses): Renaming {
  const backwards = new Map([...readdresses].map(([from, to]) => [to, from]));
  const newId = (old: string): string => translated(readdresses, old);
  const formerId = (current: string): string => {
    const old = translated(backwards, current);
    return newId(old) === current ? old : '';
  };
  return { readdresses, newId, formerId };
}

/** The nearest module that holds both addresses. */
function holderOf({ scopes, root }: Configuration, from: string, to: string): Scope {
  for (let end = from.lastIndexOf('.'); end > 0; end = from.lastIndexOf('.', end - 1)) {
    const scope = scopes.get(from.slice(0, end));
    if (scope && to.startsWith(scope.prefix)) return scope;
  }
  return root;
}

/** The same for every call of the modules that hold both ends, in `root`. `readdresses` is given in `origin`. */
export function readdressesIn(root: Configuration, origin: Configuration, readdresses: Readdresses): Readdresses {
  const byFolder = new Map<string, [string, string][]>();
  for (const [from, to] of readdresses) {
    const holder = holderOf(origin, from, to);
    const { length } = holder.prefix;
    addToGroup(byFolder, holder.module?.folder ?? '', [from.slice(length), to.slice(length)]);
  }
  const all = new Map<string, string>();
  for (const { module, prefix } of root.scopes.values())
    for (const [from, to] of (module && byFolder.get(module.folder)) ?? []) all.set(prefix + from, prefix + to);
  return all;
}

/** By the index of each node of `graph`, the same node in `other`. */
export function twinsIn(other: Graph, graph: Graph, idThere: (id: string) => string): (GraphNode | undefined)[] {
  return graph.nodes.map(({ id }) => other.byId.get(idThere(id)));
}
