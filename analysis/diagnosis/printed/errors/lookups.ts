import { codeSpan, idsOf, nodesOfKind, reachable, waitsFor, type GraphNode } from '../../../../parser/index.js';
import { listed } from '../../../editing/index.js';
import { creationBy } from '../../../knowledge/index.js';
import { timingOf } from '../../../predict/index.js';
import { managedTwin } from '../../../refactors/index.js';
import { declarationAt, endedBefore, failedInPlan, findingsOn, IF_NEWER } from './evidence.js';
import type { Explanation, Inquiry } from './explanation.js';

/** Its twin, or else the resources of its own type, or else those of other types that make such objects along the way. */
function creatorsOf({ analysis, evaluated }: Inquiry, lookup: GraphNode): GraphNode[] {
  const twin = managedTwin(evaluated.firstApply, lookup);
  if (twin) return [twin];
  const typeOf = ({ id }: GraphNode): string => declarationAt(analysis, id)?.type ?? '';
  const type = typeOf(lookup);
  const users = reachable([lookup], 'neededBy');
  const likely = nodesOfKind(evaluated.configuration.graph, 'resource').filter(
    (node) => !users.has(node) && !node.missing && creationBy(type, typeOf(node)) === 'likely',
  );
  const alike = likely.filter((node) => typeOf(node) === type);
  return alike.length ? alike : likely;
}

export function explainLookup(inquiry: Inquiry): Explanation {
  const { analysis, evaluated, nodes } = inquiry;
  const [lookup] = nodes;
  const isDeferred = timingOf(evaluated.firstApply, lookup).read === 'apply';
  const [finding] = findingsOn(analysis, lookup, 'read-back', 'missing-reference', 'plan-time-race').filter(
    ({ rule, needs }) => rule !== 'missing-reference' || needs,
  );
  const creators = creatorsOf(inquiry, lookup);
  const unordered = creators.filter((creator) => !isDeferred || !waitsFor(lookup, creator));
  const names = (some: readonly GraphNode[]): string => listed(idsOf(some), 3);
  const isOrdered = creators.length > 0 && !unordered.length;
  if (isOrdered && failedInPlan(inquiry))
    return { sentence: `It now waits for ${names(creators)}, and is read during apply.`, isMended: true };
  if (isOrdered && endedBefore(inquiry, idsOf(creators)))
    return {
      sentence: `It began after ${names(creators)} had ended.`,
      remedy: 'Check what it searches for, or refer to the resource: a cloud may list a new object late.',
      finding,
    };
  if (isOrdered)
    return {
      sentence: `It waits for ${names(creators)}. ${IF_NEWER}`,
      mayBeMended: true,
      remedy: 'If not, check what it searches for.',
    };
  if (finding) return { finding };
  const [first] = unordered;
  if (!first)
    return {
      sentence: 'No resource here is known to create such an object.',
      remedy: 'Apply the root that does, or check what the lookup searches for.',
    };
  const when = isDeferred ? 'does not wait for that' : 'is read during plan, before that has run';
  return {
    sentence: `${names(unordered)} may create the object, and ${codeSpan(lookup.id)} ${when}.`,
    chain: [lookup, first].map(({ id, span }) => ({ node: id, span })),
  };
}
