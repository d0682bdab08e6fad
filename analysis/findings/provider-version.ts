import { describeVertex, providerAddress } from '../../parser/index.js';
import type { Rule } from './rule.js';

export const providerVersion: Rule = {
  name: 'provider-version',
  about: 'A provider has no version constraint, or an alias does not exist',
  *check({ configuration: { graph, declared, scopes, missingAliases }, isFragment }) {
    for (const { node, provider, span } of missingAliases) {
      const remedy = node.module
        ? 'Pass it in the `providers` of the module call.'
        : 'Declare a `provider` block with that `alias`.';
      yield {
        severity: isFragment ? 'warning' : 'error',
        node: node.id,
        span,
        message: `\`${node.id}\` uses \`${provider}\`, and there is no such provider configuration. ${remedy}`,
      };
    }
    const providers = isFragment
      ? []
      : graph.nodes.filter(({ kind, module, id }) => kind === 'provider' && !module && !id.includes('/builtin/'));
    if (!providers.length) return;
    const settled = new Set(
      [...new Set([...scopes.values()].map(({ module }) => module))].flatMap((module) =>
        [
          ...[...(module?.requirements ?? [])].flatMap(([name, { version }]) => (version ? [name] : [])),
          ...[...(module?.declarations.values() ?? [])].flatMap(({ kind, name, block }) =>
            kind === 'provider' && block.attributes.has('version') ? [name] : [],
          ),
        ].map((name) => providerAddress(module, name)),
      ),
    );
    for (const node of providers) {
      const address = describeVertex(node.id).local.split('"')[1] ?? '';
      const block = (declared[node.index] ?? declared[node.neededBy[0]?.from.index ?? -1])?.declaration.block;
      if (settled.has(address) || !block) continue;
      settled.add(address);
      yield {
        severity: 'note',
        node: node.id,
        span: { file: block.file, start: block.start, end: block.bodyStart },
        message: `\`${address.split('/').slice(1).join('/')}\` has no version constraint, so \`init -upgrade\` may bring a new major version. Give it one in \`required_providers\`.`,
      };
    }
  },
};
