import type { Configuration, GraphNode } from '../../../parser/index.js';
import { Immovable, relocateIntoRoot, type RootMove } from '../../editing/index.js';
import { WORKLOAD_PROVIDER } from '../../knowledge/index.js';
import type { Given } from '../../predict/index.js';
import { freeFolder, MOST_VALUES, rootProposal } from '../move/root/index.js';
import type { Proposal } from '../proposal.js';
import { unfit } from '../unfit.js';
import { leavingWith } from './partition.js';

function moveFor(configuration: Configuration, provider: GraphNode, given: Given, folder: string): RootMove {
  try {
    return relocateIntoRoot(configuration, given.runtime.schemas, leavingWith(configuration, provider), folder);
  } catch (error) {
    if (error instanceof Immovable) unfit(error.message);
    throw error;
  }
}

/** Moves a provider's resources, and what depends on them, to a root of their own. A loop may need a value to flow backwards. */
export function splitAtProvider(configuration: Configuration, provider: GraphNode, given: Given): Proposal {
  const { name, address } = configuration.declared[provider.index]?.declaration ?? unfit('the provider has no block');
  const label = address.slice('provider.'.length);
  const wanted = (WORKLOAD_PROVIDER.test(name) ? 'workloads' : name) + label.slice(name.length).replace('.', '-');
  const move = moveFor(configuration, provider, given, freeFolder(configuration, given, wanted));
  if (move.values.length > MOST_VALUES)
    unfit(`${move.values.length} values would cross between the two roots. \`unknot split\` looks for a better cut`);
  return {
    ...rootProposal(configuration, given, move),
    kind: 'split-root',
    subject: label,
    summary: `The \`${label}\` provider is then configured from the first root's outputs, after what it needs exists.`,
  };
}
