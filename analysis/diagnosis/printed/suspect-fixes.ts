// The `depends_on` that tries a suspect.
import { codeSpan, derivedOf, remembered, type Configuration, type GraphNode } from '../../../parser/index.js';
import { addWaits, assuming, propose, Unfit, type Fix, type Proposal } from '../../refactors/index.js';
import type { Analysis } from '../analysis.js';
import { proveFindingFix } from '../subjects/configuration/fixes.js';
import { leadsIn, type Lead } from './suspects.js';

/** Each takes a search of the graph, and no report shows more. */
const MOST_SEARCHED = 300;

interface Worked {
  readonly offers: Map<string, Proposal | undefined>;
  readonly proofs: Map<Proposal, Fix | Unfit>;
}

const nothingWorked = (): Worked => ({ offers: new Map(), proofs: new Map() });

function tryWaiting(configuration: Configuration, waiter: GraphNode, needed: GraphNode, isDestroy: boolean): Proposal {
  const proposal = addWaits(configuration, [waiter], [needed]);
  const guess = isDestroy
    ? `It is a guess that ${codeSpan(needed.id)} cannot be destroyed before ${codeSpan(waiter.id)} is gone.`
    : `It is a guess that ${codeSpan(waiter.id)} needs ${codeSpan(needed.id)}.`;
  // A finding may ask for the same wait, and its fix is no guess.
  const subject = `try-${proposal.subject}`;
  return assuming({ ...proposal, subject }, [`${guess} The log shows only that nothing ordered the two.`]);
}

/** Not yet proved. A what-if is not source, so there is none on top of one. */
function offerFor(analysis: Analysis, { failed, suspect: { instances } }: Lead): Proposal | undefined {
  const configuration = analysis.subject.evaluated?.configuration;
  const [other] = instances;
  if (!configuration || analysis.options.cuts?.length) return undefined;
  const isDestroy = failed.step.action === 'delete';
  const [waiter, needed] = isDestroy ? [other.node, failed.node] : [failed.node, other.node];
  if (!waiter || !needed || waiter === needed) return undefined;
  return remembered(derivedOf(analysis, nothingWorked).offers, `${isDestroy} ${waiter.id} ${needed.id}`, () =>
    propose(() => tryWaiting(configuration, waiter, needed, isDestroy)),
  );
}

export function offerForSuspect(analysis: Analysis, id: string): Proposal | undefined {
  const lead = leadsIn(analysis).get(id);
  return lead && offerFor(analysis, lead);
}

/** Undefined when the edit turns out to be unsound. That it resolves means only that the two are then ordered. */
export function proveSuspectOffer(analysis: Analysis, offer: Proposal): Fix | undefined {
  const { evaluated } = analysis.subject;
  if (!evaluated) return undefined;
  const { proofs } = derivedOf(analysis, nothingWorked);
  const outcome = remembered(proofs, offer, () => proveFindingFix(evaluated, [], offer));
  return outcome instanceof Unfit ? undefined : outcome;
}

export function findSuspectFix(analysis: Analysis, isWanted: (offer: Proposal) => boolean): Fix | undefined {
  const seen = new Set<Proposal | undefined>();
  for (const lead of leadsIn(analysis).values()) {
    const offer = offerFor(analysis, lead);
    if (seen.has(offer)) continue;
    const fix = offer && isWanted(offer) ? proveSuspectOffer(analysis, offer) : undefined;
    if (fix || seen.add(offer).size > MOST_SEARCHED) return fix;
  }
  return undefined;
}
