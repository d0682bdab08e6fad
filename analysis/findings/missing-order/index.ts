import { distinct, groupBy, type Attribute, type GraphNode, type Span } from '../../../parser/index.js';
import { slug } from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import { addWaits, type Attempt } from '../../refactors/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { headerOf, type Observation, type Rule, type RuleContext } from '../rule.js';
import { isSilenced } from '../silencing.js';
import { linksOf, matchesIn } from './candidates.js';
import { exists } from './identity.js';
import { startOf } from './places.js';
import { referenceInstead } from './refer.js';
import { unmetPrerequisites, type Unmet } from './unmet.js';
import { describeGroup, describeOne } from './wording.js';

const NAME = 'missing-order';

/** All that one line of a resource lacks. */
interface Lack {
  readonly waiter: DeclaredNode;
  readonly span: Span;
  readonly unmet: readonly Unmet[];
  readonly needs: readonly DeclaredNode[];
  readonly reference: Attempt | undefined;
  readonly isSwitchedOff: boolean;
}

/** The argument that points at what the two share. A project is no such thing, since nearly every resource has one. */
function argumentOf(run: Run, { row, waiter }: Unmet): Attribute | undefined {
  const [link] = linksOf(row);
  if (!link || (link.sort.providerSetting && !row.referTo)) return undefined;
  return startOf(run, waiter, typeof link.waiter === 'string' ? link.waiter : link.waiter.at)[0]?.attribute;
}

function lacksIn(context: RuleContext): Lack[] {
  const { firstApply, configuration } = context;
  const spanOf = (unmet: Unmet): Span => argumentOf(firstApply, unmet) ?? headerOf(unmet.waiter);
  const isWanted = (unmet: Unmet): boolean =>
    !isSilenced(configuration.files, NAME, spanOf(unmet), unmet.waiter.declaration.span);
  const byLine = groupBy(
    unmetPrerequisites(context, isWanted),
    (unmet) => `${unmet.waiter.node.id} ${spanOf(unmet).start}`,
  );
  return [...byLine.values()].flatMap((all) => {
    const [first, second] = all;
    if (!first) return [];
    const argument = argumentOf(firstApply, first);
    const needs = new Map(all.flatMap((each) => each.needs).map((each) => [each.node, each]));
    const reference = argument && !second ? referenceInstead(firstApply, first, argument) : undefined;
    const { waiter } = first;
    const isSwitchedOff = !exists(firstApply, waiter);
    return { waiter, span: spanOf(first), unmet: all, needs: [...needs.values()], reference, isSwitchedOff };
  });
}

const idsOf = (resources: readonly DeclaredNode[]): string[] => resources.map(({ node }) => node.id);

const isUnlikely = ({ unmet, isSwitchedOff }: Lack): boolean => isSwitchedOff || unmet.every(({ row }) => row.isRare);

function groupIdOf(lack: Lack): string {
  const reasons = distinct(lack.unmet.map(({ row }) => slug(row.because)));
  return [NAME, ...idsOf(lack.needs), ...reasons, ...(isUnlikely(lack) ? ['unlikely'] : [])].join(':');
}

/** `lacks` all want the same resources for the same reasons, so they are told and fixed as one. */
function* observe(context: RuleContext, id: string, lacks: readonly Lack[]): Iterable<Observation> {
  const { configuration, chosen, firstApply } = context;
  const [first, second] = lacks;
  if (!first) return;
  const needs = idsOf(first.needs);
  const waiters = distinct(lacks.map(({ waiter }) => waiter.node));
  const needed = first.needs.map(({ node }) => node);
  const leftUndone = distinct(lacks.flatMap(({ unmet }) => unmet.flatMap(({ row }) => row.leaves ?? [])));
  const waitForAll: Attempt = () => {
    const proposal = addWaits(configuration, waiters, needed);
    return { ...proposal, costs: [...leftUndone, ...proposal.costs] };
  };
  const attempts = [second ? waitForAll : (first.reference ?? waitForAll)];
  // A module that is called twice has its findings once, so it makes no group by itself.
  const isGroup = distinct(lacks.map(({ waiter }) => waiter.declaration)).length > 1;
  const group = isGroup ? { id, message: describeGroup(first.unmet) } : undefined;
  const neededHops = first.needs.map((each) => ({ node: each.node.id, span: headerOf(each) }));
  for (const { waiter, span, unmet, isSwitchedOff } of lacks) {
    yield {
      severity: chosen === firstApply && !isUnlikely(first) ? 'warning' : 'note',
      node: waiter.node.id,
      detail: needs[0],
      span,
      message: describeOne(waiter.node.id, unmet, isSwitchedOff),
      chain: [{ node: waiter.node.id, span }, ...neededHops],
      needs,
      group,
      attempts,
    };
  }
}

/** Whether this rule knows that the one needs the other, so that no other rule need say so. */
export function prerequisitesIn(context: RuleContext): (waiter: GraphNode, needed: GraphNode) => boolean {
  const pairs = new Set<string>();
  for (const { waiter, candidates } of matchesIn(context))
    for (const { needed } of candidates) pairs.add(`${waiter.node.id} ${needed.node.id}`);
  return (waiter, needed) => pairs.has(`${waiter.id} ${needed.id}`);
}

export const missingOrder: Rule = {
  name: NAME,
  about: 'The cloud needs one resource before another, and nothing orders the two',
  remedy: 'Refer to the resource that must come first, or name it in `depends_on`.',
  details: [
    'Terraform runs the two side by side, so a first apply fails now and then: a cluster starts before its role has a policy, or a key ring before its API is enabled. It is a note in the steady scenario, and where the failure is rare. `needs` names what the resource must wait for. [Missing waits](missing-waits.md) says what is known, and how it is matched.',
    'Fixes: `add-reference` where the needed resource has the same value, or else `add-depends-on`, which crosses a module’s border with a new output or variable. Resources that lack the same wait are one entry, with one fix.',
  ],
  severity: 'warning',
  *check(context) {
    const groups = groupBy(lacksIn(context), groupIdOf);
    for (const [id, lacks] of groups) yield* observe(context, id, lacks);
  },
};
