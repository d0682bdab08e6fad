import {
  declarationOf,
  parseAddress,
  printAddress,
  remark,
  withShortProvider,
  type Diagnostic,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { certainCycleAmong, phaseOf, type Cycle } from './find.js';

/** What error text and source agree on: no instance key, suffix or registry host. */
const objectOf = (id: string): string => printAddress(withShortProvider(declarationOf(parseAddress(id))));

/** The share of an error's members that are among some nodes, from 0 to 1. */
export function shareAmong(members: readonly string[], nodes: readonly GraphNode[]): number {
  const known = new Set(nodes.map(({ id }) => objectOf(id)));
  return members.filter((member) => known.has(objectOf(member))).length / members.length;
}

const note = (message: string): Diagnostic => remark('note', message);

/**
 * Joins pasted `Error: Cycle` components to the cycles of the graph. One that the graph has comes first. One that the
 * graph cannot show stands by itself, with members and no loop.
 */
export function withReportedCycles(
  graph: Graph,
  found: readonly Cycle[],
  components: readonly (readonly string[])[],
  hidesEdges: boolean,
): { cycles: readonly Cycle[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  if (!components.length) return { cycles: found, diagnostics };
  const known = new Set(graph.nodes.map(({ id }) => objectOf(id)));
  const opaque = graph.nodes.filter(({ missing, kind }) => missing && kind === 'module');
  const opaqueOwner = (object: string): string | undefined => opaque.find(({ id }) => object.startsWith(`${id}.`))?.id;
  const matched = new Map<Cycle, Cycle>();
  const standalone: Cycle[] = [];

  for (const members of components) {
    const phase = phaseOf(members);
    const named = new Set(members.map(objectOf).map((object) => opaqueOwner(object) ?? object));
    const isNamed = ({ id }: GraphNode): boolean => named.has(objectOf(id));
    const [match] = found
      .filter((cycle) => cycle.phase === phase)
      .map((cycle) => ({ cycle, shared: [...cycle.nodes].filter(isNamed) }))
      .filter(({ shared }) => shared.length)
      .sort((a, b) => b.shared.length - a.shared.length);
    const strangers = [...named].filter((object) => !known.has(object) && parseAddress(object).kind !== 'other');
    const isOutOfSight = hidesEdges || !graph.nodes.length || members.some((id) => opaqueOwner(objectOf(id)));

    if (match) {
      const { cycle, shared } = match;
      // Terraform has seen inside the missing modules, so the members that it names make a real loop.
      const settled = cycle.certain || strangers.length ? undefined : certainCycleAmong(shared);
      matched.set(cycle, { ...(settled ?? cycle), reported: true });
      if (strangers.length)
        diagnostics.push(
          note(
            `The error matches only in part: this source has no ${listed(strangers)}. It may come from another version of the source.`,
          ),
        );
    } else if (phase === 'apply' || isOutOfSight) {
      standalone.push({ members, nodes: new Set(), loop: [], certain: true, reported: true, phase });
    } else if (strangers.length) {
      diagnostics.push(
        note(
          `The error does not match this source, which has no ${listed(strangers)}. It comes from another root, or from files that are not here.`,
        ),
      );
    } else {
      diagnostics.push(
        note(
          `The error names a cycle through \`${members[0] ?? ''}\` that this source does not have. It is fixed here, or it comes from another root.`,
        ),
      );
    }
  }
  return { cycles: [...matched.values(), ...standalone, ...found.filter((cycle) => !matched.has(cycle))], diagnostics };
}
