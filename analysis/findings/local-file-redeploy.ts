import {
  functionCallsIn,
  headerSpan,
  referencesOf,
  spanOf,
  visitExpressions,
  within,
  type Configuration,
  type GraphNode,
  type Module,
  type Reference,
} from '../../parser/index.js';
import { addIgnoredChanges, attributeStep, createEditBuilder, listed, sourceText } from '../editing/index.js';
import {
  BUILT_FILE,
  FOLLOWS_CONTENT,
  HASH_ATTRIBUTE,
  HASH_FUNCTION,
  NOT_DEPLOYED,
  WRITTEN_ARGUMENT,
} from '../knowledge/index.js';
import { editable, NO_MIGRATION, RISK, type Proposal } from '../refactors/index.js';
import { instancesOfNode, isIgnored } from '../predict/index.js';
import { nodesOfTypes, ownNodes, type DeclaredNode } from './own-nodes.js';
import type { Rule } from './rule.js';

/** For each node that a build's hash reaches: the artefact, and the arguments through which. */
type Reach = Map<GraphNode, { readonly artefact: string; readonly names: Set<string> }>;

function noteArrival(reach: Reach, node: GraphNode, artefact: string, argument: string): void {
  const arrival = reach.get(node) ?? { artefact, names: new Set() };
  arrival.names.add(argument);
  reach.set(node, arrival);
}

function hashesFiles(module: Module | undefined): boolean {
  return !!module && [...functionCallsIn(module).keys()].some((name) => HASH_FUNCTION.test(name));
}

function hashCalls(configuration: Configuration, reach: Reach): void {
  const hashing = new Set([...configuration.scopes.values()].filter(({ module }) => hashesFiles(module)));
  for (const { node, scope, declaration } of hashing.size ? ownNodes(configuration, 'resource', 'local') : []) {
    if (!hashing.has(scope)) continue;
    for (const { name, value, file } of declaration.value
      ? [declaration.value]
      : declaration.block.attributes.values()) {
      visitExpressions(value, (call) => {
        const path = call.kind === 'call' && HASH_FUNCTION.test(call.name) ? call.args[0] : undefined;
        const artefact = path ? sourceText(configuration.files, spanOf(file, path)) : '';
        if (BUILT_FILE.test(artefact)) noteArrival(reach, node, artefact, name);
      });
    }
  }
}

function followHashes(configuration: Configuration): Reach {
  const reach: Reach = new Map();
  const typeOf = (node: GraphNode): string => configuration.declared[node.index]?.declaration.type ?? '';
  for (const { node } of nodesOfTypes(configuration, WRITTEN_ARGUMENT))
    reach.set(node, { artefact: node.id, names: new Set() });
  hashCalls(configuration, reach);
  for (const [node, { artefact, names }] of reach) {
    const block = configuration.declared[node.index]?.declaration.block;
    const passed = [...names].filter((name) => !block || !isIgnored(block, name));
    const carries = (reference: Reference): boolean => {
      const attribute = attributeStep(reference)?.name ?? '';
      if (!typeOf(node) || passed.includes(attribute)) return true;
      if (WRITTEN_ARGUMENT.has(typeOf(node))) return HASH_ATTRIBUTE.test(attribute);
      return passed.length > 0 && FOLLOWS_CONTENT.test(attribute);
    };
    for (const edge of node.neededBy.filter(({ kind }) => kind === 'implicit')) {
      const references = referencesOf(edge).filter((reference) => reference.role === 'argument' && carries(reference));
      // One member of a bundle says nothing about the member that is read from it.
      const isBundled = (reference: Reference): boolean =>
        !typeOf(edge.from) && reference.holder.value.kind === 'object' && within(reference, reference.holder.value);
      for (const reference of references.filter((each) => !isBundled(each)))
        noteArrival(reach, edge.from, artefact, reference.attribute.split('.')[0] ?? '');
    }
  }
  return reach;
}

function ignoreChanges(configuration: Configuration, owner: DeclaredNode, watched: readonly string[]): Proposal {
  const { node } = owner;
  const { block } = editable(owner).declaration;
  const bundles = watched.filter((name) => (block.attributes.get(name)?.value.kind ?? 'object') === 'object');
  const builder = createEditBuilder(configuration.files);
  addIgnoredChanges(builder, block, watched);
  return {
    kind: 'ignore-changes',
    subject: node.id,
    builder,
    risk: RISK.losesOrder,
    safety: 'unverified',
    migration: NO_MIGRATION,
    title: `Ignore changes to ${listed(watched)} of \`${node.id}\``,
    summary: 'For code that something other than Terraform deploys.',
    costs: [
      'It assumes that something else deploys this code: Terraform no longer does, even when it really has changed.',
      ...(bundles.length ? [`Changes to everything else in ${listed(bundles)} are ignored too.`] : []),
    ],
  };
}

export const localFileRedeploy: Rule = {
  name: 'local-file-redeploy',
  about: "A local build artefact's hash or name flows into a deployed resource",
  remedy: 'Derive the content from the configuration, so that a fresh checkout plans no change.',
  details: ['Any rebuild then redeploys it, which is often meant. Fix: `ignore-changes` on just those arguments.'],
  severity: 'note',
  *check({ configuration, firstApply }) {
    for (const [node, { artefact, names }] of followHashes(configuration)) {
      const owner = configuration.declared[node.index];
      if (node.kind !== 'resource' || !owner || owner.scope.downloaded || NOT_DEPLOYED.test(owner.declaration.type))
        continue;
      const { block } = owner.declaration;
      const watched = [...names].filter((name) => !isIgnored(block, name));
      if (!watched[0] || !instancesOfNode(firstApply, node).length) continue;
      yield {
        node: node.id,
        span: block.attributes.get(watched[0]) ?? headerSpan(block),
        message: `${listed(watched)} of \`${node.id}\` ${watched.length > 1 ? 'follow' : 'follows'} the local artefact \`${artefact}\`, so any rebuild that changes a byte redeploys it. That is often meant.`,
        attempts: [() => ignoreChanges(configuration, { ...owner, node }, watched)],
      };
    }
  },
};
