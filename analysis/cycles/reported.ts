import { withoutInstanceKeys, withoutRegistry, type Diagnostic, type Graph } from '../../parser/index.js';
import { phaseOf, type Cycle } from './find.js';

/** What error text and source agree on: no instance key, suffix or registry host. */
const objectOf = (id: string): string => withoutRegistry(withoutInstanceKeys(id.replace(/ \([^()"]*\)$/, '')));

/**
 * Joins pasted `Error: Cycle` components to the cycles of the graph. One that the graph has comes first. One that the
 * graph cannot show stands by itself, with members and no loop.
 */
export function withReportedCycles(
  graph: Graph,
  found: readonly Cycle[],
  components: readonly (readonly string[])[],
): { cycles: readonly Cycle[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  if (!components.length) return { cycles: found, diagnostics };

  const opaque = graph.nodes.filter(({ missing, kind }) => missing && kind === 'module');
  const opaqueOwner = (object: string): string | undefined => opaque.find(({ id }) => object.startsWith(`${id}.`))?.id;
  const matched = new Set<Cycle>();
  const standalone: Cycle[] = [];
  for (const members of components) {
    const phase = phaseOf(members);
    const named = new Set(members.map(objectOf).map((object) => opaqueOwner(object) ?? object));
    const overlap = (cycle: Cycle): number => cycle.members.filter((id) => named.has(objectOf(id))).length;
    const [match] = found
      .filter((cycle) => cycle.phase === phase && overlap(cycle))
      .sort((a, b) => overlap(b) - overlap(a));
    const isOutOfSight = !graph.nodes.length || members.some((id) => opaqueOwner(objectOf(id)));
    if (match) matched.add(match);
    else if (phase === 'apply' || isOutOfSight)
      standalone.push({ members, nodes: new Set(), loop: [], certain: true, reported: true, phase });
    else
      diagnostics.push({
        severity: 'note',
        message: `The pasted error names a cycle through \`${members[0] ?? ''}\` that this source does not have. It is fixed here, or it comes from another root or from files that are not here.`,
      });
  }
  return {
    cycles: [
      ...[...matched].map((cycle) => ({ ...cycle, reported: true })),
      ...standalone,
      ...found.filter((cycle) => !matched.has(cycle)),
    ],
    diagnostics,
  };
}
