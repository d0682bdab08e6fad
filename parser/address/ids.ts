import { declarationOf, insideModule, withRole, withShortProvider, type Role } from './address.js';
import { parseAddress } from './parse.js';
import { printAddress, printModule } from './print.js';

/** The id of another vertex of the same object: `module.a (close)` for `module.a`. */
export function vertexId(id: string, role: Exclude<Role, 'other'>): string {
  return printAddress(withRole(parseAddress(id), role));
}

export function withoutInstanceKeys(id: string): string {
  if (!id.includes('[')) return id;
  const address = parseAddress(id);
  return printAddress({ ...declarationOf(address), role: address.role, suffix: address.suffix });
}

/** A provider without its registry address: `provider.aws.west`. */
export function withoutRegistry(id: string): string {
  return id.includes('provider[') ? printAddress(withShortProvider(parseAddress(id))) : id;
}

/** The module call that holds a vertex, without instance keys. A call holds its own vertices. */
export function modulePathOf(id: string): string {
  return printModule(declarationOf(parseAddress(id)).module);
}

/** The call that holds a module call: `module.a` for `module.a.module.b`, and empty for `module.a`. */
export function parentModule(path: string): string {
  return printModule(parseAddress(path).module.slice(0, -1));
}

/** Whether the module path `inner` is `outer`, or lies below it. */
export function isWithinModule(inner: string, outer: string): boolean {
  return !outer || inner === outer || inner.startsWith(`${outer}.`);
}

/** An id as it is written inside the module at `path`, which holds it. */
export function idInside(path: string, id: string): string {
  return printAddress(insideModule(parseAddress(id), parseAddress(path).module.length));
}

/** The node id of each printed vertex: `(expand)` stays only where it tells two vertices apart. */
export function nodeIdsOf(vertices: readonly string[]): Map<string, string> {
  const unrooted = (vertex: string): string => vertex.replace(/^\[root\] /, '');
  const objects = new Set(vertices.map((vertex) => withoutInstanceKeys(unrooted(vertex))));
  const idOf = (name: string): string => {
    const address = parseAddress(name);
    if (address.role !== 'expand' || address.kind === 'module') return name;
    const bare = printAddress(withRole(address, 'object'));
    return address.kind !== 'variable' && objects.has(bare) ? name : bare;
  };
  return new Map(vertices.map((vertex) => [vertex, idOf(unrooted(vertex))]));
}
