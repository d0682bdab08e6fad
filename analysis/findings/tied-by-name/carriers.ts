// Evaluating every resource is slow, and most arguments plainly get their value from the object that they name.
import {
  hasType,
  reachable,
  referencesOf,
  remembered,
  within,
  type Configuration,
  type GraphNode,
  type Span,
} from '../../../parser/index.js';
import { resourcesOfTypes, type DeclaredNode } from '../own-nodes.js';
import type { Mention } from './mentions.js';

/** Whether an argument reads an input, output or local of a module that a resource of a type which it could name flows into. */
export function carrierTest(configuration: Configuration): (user: DeclaredNode, mention: Mention) => boolean {
  const byType = new Map<string, ReadonlySet<GraphNode>>();
  const carriersOf = (type: string): ReadonlySet<GraphNode> =>
    remembered(byType, type, () => {
      const managed = resourcesOfTypes(configuration, new Set([type])).map(({ node }) => node);
      return reachable(managed, 'neededBy', ({ from, kind }) => kind === 'implicit' && !hasType(from.kind));
    });
  return ({ node }, { argument: { span, value }, namings }) => {
    // Text may refer to one object, and name another.
    if (value.kind === 'template') return false;
    const isInArgument = (reference: Span): boolean => reference.file === span.file && within(reference, span);
    const read = node.needs.filter((edge) => edge.to.module && referencesOf(edge).some(isInArgument));
    return read.some(({ to }) => namings.some(({ type }) => carriersOf(type).has(to)));
  };
}
