import {
  headerSpan,
  modulesOf,
  nodesOfKind,
  parseAddress,
  providerNames,
  versionConstraintsIn,
  type Configuration,
  type GraphNode,
} from '../../parser/index.js';
import type { Observation, Rule, RuleContext } from './rule.js';

const BUILT_IN = 'terraform.io/builtin/terraform';

function* missingAliases({ configuration, isFragment, hasUnseenFiles }: RuleContext): Iterable<Observation> {
  // One declaration mends every use of an alias in a module.
  const firstUses = new Map(
    configuration.missingAliases.toReversed().map((use) => [`${use.node.module} ${use.provider}`, use]),
  );
  for (const { node, provider, span } of [...firstUses.values()].reverse()) {
    // Providers are what Terragrunt generates most.
    if (hasUnseenFiles && node.needs.some(({ to }) => to.kind === 'provider' && to.missing && !to.module)) continue;
    const remedy = node.module
      ? 'Pass it in the `providers` of the module call.'
      : 'Declare a `provider` block with that `alias`.';
    yield {
      severity: isFragment ? 'warning' : 'error',
      node: node.id,
      detail: provider,
      span,
      message: `\`${node.id}\` uses \`${provider}\`, and there is no such provider configuration. ${remedy}`,
    };
  }
}

function* unconstrainedProviders({ graph, declared, scopes }: Configuration): Iterable<Observation> {
  const isVersioned = ({ module, id }: GraphNode): boolean => !module && parseAddress(id).type !== BUILT_IN;
  const providers = nodesOfKind(graph, 'provider').filter(isVersioned);
  if (!providers.length) return;
  const constraints = modulesOf(scopes).flatMap(versionConstraintsIn);
  const settled = new Set(constraints.map(({ address }) => address));
  for (const node of providers) {
    const address = parseAddress(node.id).type;
    const block = (declared[node.index] ?? declared[node.neededBy[0]?.from.index ?? -1])?.declaration.block;
    if (settled.has(address) || !block) continue;
    settled.add(address);
    yield {
      node: node.id,
      span: headerSpan(block),
      message: `\`${providerNames(address).qualified}\` has no version constraint, so \`init -upgrade\` may bring a new major version. Give it one in \`required_providers\`.`,
    };
  }
}

export const providerVersion: Rule = {
  name: 'provider-version',
  about: 'A provider has no version constraint, or an alias does not exist',
  remedy: 'Give the provider a version in `required_providers`, and declare each alias that is used.',
  details: [
    "It is a note where a root's provider has no version constraint. That is never reported for a fragment.",
    'It is an error where a resource names a provider alias that does not exist, and a warning in a fragment.',
  ],
  severity: 'note',
  *check(context) {
    yield* missingAliases(context);
    if (!context.isFragment) yield* unconstrainedProviders(context.configuration);
  },
};
