import { derivedOf, providerNodeOf, type GraphNode } from '../../parser/index.js';
import { doubtOf, evaluate, through, type Doubt } from '../evaluate/index.js';
import { argumentsOf } from './arguments.js';
import { chosenNodes, comesFromChoice, downstreamOf, enclosing } from './choices.js';
import { instanceEnvironment, nodeIdOf } from './instances.js';
import { memoised, type Cell } from './memo.js';
import type { Instance, Run } from './model.js';
import { instancesOfNode } from './queries.js';

const noCells = (): Map<GraphNode, Cell<Doubt | undefined>> => new Map();
const withinReach = (run: Run): Set<GraphNode> => downstreamOf(run.configuration, chosenNodes(run), () => true);

function findNewSettings(run: Run, provider: GraphNode): Doubt | undefined {
  const way = provider.needs.find(({ to }) => derivedOf(run, withinReach).has(to));
  if (!way) return undefined;
  const settings = instancesOfNode(run, provider).flatMap((instance) => [...argumentsOf(instance).values()]);
  const doubts = settings.flatMap((value) => doubtOf(value) ?? []);
  const [other] = doubts;
  const hiding = other && { ...other, trail: { node: way.to.id, span: way.sites[0] } };
  return doubts.find((doubt) => comesFromChoice(run, doubt)) ?? hiding;
}

/** Why the scenario's choices may configure a provider otherwise, if they may. */
export function newSettingsOf(run: Run, provider: GraphNode): Doubt | undefined {
  return memoised(run.memo, derivedOf(run, noCells), provider, undefined, () => findNewSettings(run, provider));
}

/** OpenTofu picks one of a provider's instances by a key, in the block or in a module call around it. */
function newKeyAt(run: Run, instance: Instance): Doubt | undefined {
  const keys = enclosing(instance).flatMap((level) =>
    level.declaration.references
      .filter(({ role }) => role === 'provider')
      .flatMap(({ syntax, file }) => doubtOf(evaluate(syntax, { ...instanceEnvironment(level), file })) ?? []),
  );
  return keys.find((doubt) => comesFromChoice(run, doubt));
}

export interface Reconfiguration {
  readonly provider: GraphNode;
  readonly doubt: Doubt;
}

/** Set when the provider of a resource or a data source may get new settings. */
export function reconfigurationOf(run: Run, instance: Instance): Reconfiguration | undefined {
  if (!chosenNodes(run).size) return undefined;
  const provider = providerNodeOf(run.configuration.graph.byId.get(nodeIdOf(instance)));
  const doubt = provider && (newSettingsOf(run, provider) ?? newKeyAt(run, instance));
  return doubt && { provider, doubt };
}

/** The same, as a doubt whose trail leads through the provider. */
export function doubtFromProvider(run: Run, instance: Instance): Doubt | undefined {
  const found = reconfigurationOf(run, instance);
  return found && through(found.doubt, { node: found.provider.id, span: found.provider.span });
}
