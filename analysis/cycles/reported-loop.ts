// The loop that an error's members allow, where modules on it are opaque.
import { parseAddress, referencesOf, type Edge, type GraphNode, type Reference } from '../../parser/index.js';
import { certainCycleAmong, type Cycle } from './find.js';

/** The vertices of an opaque module that the error names: `variable x`, `output y`, `expand` and `close`. */
function bordersNamed(members: readonly string[], { id }: GraphNode): Set<string> {
  const calls = parseAddress(id).module.map(({ name }) => name);
  const own = members.map(parseAddress).filter(({ module }) => module.map(({ name }) => name).join() === calls.join());
  return new Set(own.map(({ kind, name, role }) => (kind === 'module' ? role : `${kind} ${name}`)));
}

/** Terraform has seen inside the missing modules, so a loop over the inputs and outputs that it names is real. */
export function loopAllowedBy(members: readonly string[], nodes: readonly GraphNode[]): Cycle | undefined {
  const opaque = nodes.filter(({ missing }) => missing === 'source');
  const borders = new Map(opaque.map((node) => [node, bordersNamed(members, node)]));
  const allows = ({ from, to }: Edge, { role, holder, output }: Reference): boolean => {
    const entry = role === 'argument' ? `variable ${holder.name}` : 'expand';
    const exit = output === undefined ? 'close' : `output ${output}`;
    return (borders.get(from)?.has(entry) ?? true) && (borders.get(to)?.has(exit) ?? true);
  };
  const allowedSites = (edge: Edge): Reference[] => referencesOf(edge).filter((site) => allows(edge, site));
  const cycle = certainCycleAmong(nodes, (edge) => !referencesOf(edge).length || allowedSites(edge).length > 0);
  const narrowed = (edge: Edge): Edge => {
    const sites = allowedSites(edge);
    return sites.length === referencesOf(edge).length ? edge : { ...edge, sites, cause: { kind: 'references', sites } };
  };
  return cycle && { ...cycle, loop: cycle.loop.map(narrowed) };
}
