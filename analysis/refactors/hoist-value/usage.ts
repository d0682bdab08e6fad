import {
  referencesOf,
  textOf,
  within,
  type Configuration,
  type GraphNode,
  type Reference,
} from '../../../parser/index.js';
import { surroundings } from '../../editing/index.js';
import {
  LOOKED_UP,
  NO_CLOUD,
  ONLY_RENDERS,
  OWN_NAME,
  POLICY_KEY,
  PRINCIPAL_ARGUMENT,
  PRINCIPAL_KEY,
  STORED_AS_TEXT,
} from '../../knowledge/index.js';

/**
 * What the cloud does with a value. `text` is stored unread. `lookup` names something that must already exist, so the
 * reference is also an order. `embedded` is part of a longer string in an argument that is known as neither.
 */
export type Usage = 'text' | 'embedded' | 'lookup';

const MOST_CARRIERS = 200;

/** The policy element that a reference stands in, whether the policy is an object or JSON text. */
function policyElement({ files }: Configuration, reference: Reference): string | undefined {
  for (const expression of surroundings(reference)) {
    const keys =
      expression.kind === 'object'
        ? [textOf(expression.items.find(({ value }) => within(reference, value))?.key) ?? '']
        : expression.kind === 'template'
          ? [
              ...(files.get(reference.file) ?? '').slice(expression.start, reference.start).matchAll(/"(\w+)\\?"\s*:/g),
            ].map(([, key = '']) => key)
          : [];
    const element = keys.findLast((key) => POLICY_KEY.test(key));
    if (element) return element;
  }
  return undefined;
}

export function namesPrincipal(configuration: Configuration, reference: Reference): boolean {
  return (
    PRINCIPAL_ARGUMENT.test(reference.attribute) || PRINCIPAL_KEY.test(policyElement(configuration, reference) ?? '')
  );
}

function isEmbedded(reference: Reference): boolean {
  return surroundings(reference).some(
    (expression) =>
      (expression.kind === 'template' && expression.parts.length > 1) ||
      (expression.kind === 'call' && /^(format|join)$/.test(expression.name)),
  );
}

/** How the value that `reference` brings into `reader` ends up being used, through locals, variables and outputs. */
export function usageOf(configuration: Configuration, reader: GraphNode, reference: Reference): Usage {
  const uses = [{ node: reader, reference, embedded: false }];
  const followed = new Set<GraphNode>();
  let usage: Usage = 'text';
  for (const { node, reference: use, embedded: already } of uses) {
    const element = policyElement(configuration, use);
    const embedded = already || isEmbedded(use);
    const type = configuration.declared[node.index]?.declaration.type ?? '';
    if (PRINCIPAL_KEY.test(element ?? '') || use.role === 'trigger' || followed.size > MOST_CARRIERS) return 'lookup';
    if (element || use.role === 'repetition' || use.role === 'condition') continue;
    if (node.kind === 'local' || node.kind === 'variable' || node.kind === 'output') {
      if (followed.has(node)) continue;
      followed.add(node);
      for (const edge of node.neededBy)
        if (edge.kind === 'implicit')
          uses.push(...referencesOf(edge).map((next) => ({ node: edge.from, reference: next, embedded })));
      continue;
    }
    const isLookup = node.kind === 'data' && !ONLY_RENDERS.test(type);
    if (NO_CLOUD.test(type) || (!isLookup && (STORED_AS_TEXT.test(use.attribute) || OWN_NAME.test(use.attribute))))
      continue;
    if (isLookup || !embedded || LOOKED_UP.test(use.attribute)) return 'lookup';
    usage = 'embedded';
  }
  return usage;
}
