import {
  codeSpan,
  nodesOfKind,
  parseAddress,
  providerNames,
  providerNodeOf,
  withoutRegistry,
  type GraphNode,
  type PrintedError,
} from '../../../../parser/index.js';
import { timingOf } from '../../../predict/index.js';
import type { Analysis, Evaluated } from '../../analysis.js';
import { declarationAt, findingsOn, wayTo } from './evidence.js';
import { UNEXPLAINED, type Explanation } from './explanation.js';
import { cycleThrough } from './loops.js';

/** The error's own, or where it names no block that is here, each that it may be. */
function providersOf({ graph }: Analysis, error: PrintedError, nodes: readonly GraphNode[]): GraphNode[] {
  const own = nodes.flatMap((node) => (node.kind === 'provider' ? node : (providerNodeOf(node) ?? [])));
  if (own.length) return own;
  const { kind, type } = parseAddress(error.address ?? error.block ?? '');
  const name = error.provider ?? (kind === 'provider' ? providerNames(type).short : type.split('_')[0]);
  const isNamed = ({ id }: GraphNode): boolean => !name || providerNames(parseAddress(id).type).short === name;
  return nodesOfKind(graph, 'provider').filter((provider) => provider.role === 'object' && isNamed(provider));
}

function describeSettings(analysis: Analysis, { firstApply }: Evaluated, provider: GraphNode): Explanation {
  const name = codeSpan(withoutRegistry(provider.id));
  if (!declarationAt(analysis, provider.id))
    return {
      sentence: `No block configures ${name}, so it has only its defaults and the environment.`,
      remedy: 'Add a `provider` block, or pass the right one to the module.',
    };
  const chain = wayTo(provider, ({ kind, missing }) => kind === 'data' || kind === 'ephemeral' || !!missing);
  const source = analysis.graph.byId.get(chain?.at(-1)?.node ?? '');
  const { span } = provider;
  if (!source)
    return {
      span,
      sentence: `${name} is configured from no resource or lookup, so order is not the cause.`,
      remedy: 'Check its settings, and the variables behind them.',
    };
  const isDeferred = source.kind === 'data' && timingOf(firstApply, source).read === 'apply';
  const when = isDeferred ? ', which is read only during apply' : '. Check that this gives it a value during plan';
  return { span, chain, sentence: `${name} is configured from ${codeSpan(source.id)}${when}.` };
}

/** `nodes` may be empty, since a provider's error often names no block. Undefined where its block and provider are gone. */
export function explainProvider(
  analysis: Analysis,
  evaluated: Evaluated,
  error: PrintedError,
  nodes: readonly GraphNode[],
): Explanation | undefined {
  const providers = providersOf(analysis, error, nodes);
  const [finding] = providers.flatMap((provider) => findingsOn(analysis, provider, 'provider-from-resource'));
  if (finding) return { finding };
  const [cycle] = providers.flatMap((provider) => cycleThrough(analysis, provider) ?? []);
  if (cycle) return { cycle };
  const [provider] = providers;
  if (!provider && (error.address ?? error.block)) return undefined;
  const isNamed = nodes.length > 0 || !!(error.provider ?? error.address ?? error.block);
  return provider && isNamed ? describeSettings(analysis, evaluated, provider) : { sentence: UNEXPLAINED };
}
