import { distinct } from '../../../parser/index.js';
import type { Candidate, Knot } from '../proposal.js';
import { splitLocal, splitOutput } from './lift-parts.js';
import { splitVariable } from './split-variable.js';

export { partOf } from './parts.js';

const SPLITS = { local: splitLocal, output: splitOutput, variable: splitVariable };

export function* splitValue(knot: Knot): Iterable<Candidate> {
  for (const node of distinct(knot.edges.map(({ to }) => to))) {
    const { kind } = node;
    if (kind === 'local' || kind === 'output' || kind === 'variable')
      yield { goal: `split \`${node.id}\``, attempt: () => SPLITS[kind](knot, node) };
  }
}
