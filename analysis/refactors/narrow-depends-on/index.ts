import { type Edge } from '../../../parser/index.js';
import { knottedWriter } from '../drop-depends-on.js';
import { type Candidate, type Knot } from '../proposal.js';
import { waitForPart } from './wait-for-part.js';
import { waitInside } from './wait-inside.js';

export { waitInside };

const goalOf = ({ from }: Edge): string => `narrow the wait of \`${from.id}\``;

export function* narrowToPart(knot: Knot): Iterable<Candidate> {
  for (const edge of knot.edges)
    if (edge.kind === 'explicit' && edge.to.role === 'close')
      yield { goal: goalOf(edge), attempt: () => waitForPart(knot, edge) };
}

export function* narrowDependsOn(knot: Knot): Iterable<Candidate> {
  for (const edge of knot.edges) {
    yield* narrowToPart({ ...knot, edges: [edge] });
    if (edge.kind === 'explicit' && edge.from.kind === 'module')
      yield { goal: goalOf(edge), attempt: () => waitInside(knot.configuration, knottedWriter(knot, edge), [edge]) };
  }
}
