// Why a plan without a cycle may still not be called clean.
import { gap, remark, type Diagnostic } from '../../../../parser/index.js';
import type { PlanGap, PlanOutline } from '../../../../parser/plan/index.js';
import {
  inShuffledOrders,
  omittedFrom,
  suspectsOfHiddenCycle,
  suspectsOfOmittedCycle,
  suspectsOfUnseenAliases,
  suspectsOfUnseenReferences,
  type ApplyGraph,
  type ApplyRun,
  type Evaluation,
} from '../../../apply-graph/index.js';
import { findApplyCycles } from '../../../cycles/index.js';
import { listed } from '../../../editing/index.js';

const REFRESH_ONLY = 'This is a refresh-only plan, so it says nothing of the order of a normal apply.';
const COVERS_PART = 'so a cycle among the other changes would not show. A plan of the whole stack tells.';

function wordingOf({ kind, name, address }: PlanGap): string {
  const resource = address ? listed([address]) : 'a resource';
  switch (kind) {
    case 'errored':
      return 'Planning stopped at an error, so this plan lacks the changes behind it, and any cycle among those. Mend that error, and plan again.';
    case 'incomplete':
      return `This plan ${address ? `leaves out instances of ${resource}` : 'covers only part of the stack'}, as with \`-target\`, ${COVERS_PART}`;
    case 'omitted':
      return `This plan leaves out ${resource}, as with \`-target\`, so a cycle through that would not show. If \`enabled\` switches it off, open the plan file itself, or the source together with the JSON.`;
    case 'deferred':
      return `This plan leaves ${resource} to a later one, so a cycle through what is deferred would not show.`;
    case 'version':
      return `This plan ${name ? `is from version ${name}` : 'does not say which version made it'}. Unknot knows the order of an apply in releases 1.x from 1.4 on, and others may have a cycle where those have none.`;
    case 'actions':
      return 'Only the source says which resources wait for an `action`. Open the plan file itself, or the source together with the JSON.';
    case 'unknown':
      return `This plan has the ${name ?? 'part'}${address ? ` for ${resource}` : ''}, which Unknot does not know. It may bear on the order. A newer Unknot may know it.`;
  }
}

/** An outline from an earlier release says only that something may be left out. */
function recordedGaps({ gaps, hasUnstatedLimits, form }: PlanOutline): readonly PlanGap[] {
  if (gaps) return gaps;
  return hasUnstatedLimits ? [{ kind: form === 'file' ? 'errored' : 'incomplete' }] : [];
}

/** Only JSON may keep quiet about its limits. */
function mayOmitUnsaid({ form, mode, hasUnstatedLimits }: PlanOutline, gaps: readonly PlanGap[]): boolean {
  const isSaid = gaps.some(({ kind }) => kind === 'errored' || kind === 'deferred' || kind === 'incomplete');
  return form === 'json' && mode === 'normal' && !!hasUnstatedLimits && !isSaid;
}

/** The source, where it is at hand, tells better than the JSON what waits for an action, and which instances there are. */
export function openGaps(
  outline: PlanOutline,
  { wiring, instances }: ApplyRun,
  evaluation: Evaluation,
): readonly PlanGap[] {
  const { configuration } = wiring;
  if (!configuration) return recordedGaps(outline);
  const gaps = recordedGaps(outline).filter(({ kind }) => kind !== 'actions' && kind !== 'omitted');
  const address = mayOmitUnsaid(outline, gaps) ? omittedFrom(instances, configuration, evaluation) : undefined;
  return address ? [...gaps, { kind: 'incomplete', address }] : gaps;
}

/** Where it cannot be worked out which instances there are, new ones may be missing from a plan that shows no cycle. */
export function unsaidInstanceGaps(
  outline: PlanOutline,
  gaps: readonly PlanGap[],
  { wiring }: ApplyRun,
  evaluation: Evaluation,
): Diagnostic[] {
  const suspects = mayOmitUnsaid(outline, gaps) ? suspectsOfOmittedCycle(outline, wiring, evaluation) : [];
  if (!suspects.length) return [];
  const message = `There may be a cycle if \`-target\` left out a new instance of ${listed(suspects)}, which this JSON does not say. The plan file itself does.`;
  return [gap('warning', message)];
}

function limitGaps(flag: string, addresses: readonly string[] = []): Diagnostic[] {
  if (!addresses.length) return [];
  return [gap('note', `This plan was made with \`${flag}\` for ${listed(addresses)}, ${COVERS_PART}`)];
}

/** What the plan itself leaves out, or holds and is not understood. */
export function notesOnOutline(outline: PlanOutline, gaps: readonly PlanGap[]): Diagnostic[] {
  return [
    ...gaps.map((each) => gap('warning', wordingOf(each))),
    ...limitGaps('-target', outline.targets),
    ...limitGaps('-exclude', outline.excludes),
    ...(outline.mode === 'refresh-only' ? [remark('note', REFRESH_ONLY)] : []),
  ];
}

/** The JSON form hides the flag of a removed object, which is what most cycles from state rest on. */
function hiddenFlagGaps({ run }: ApplyGraph): Diagnostic[] {
  const suspects = suspectsOfHiddenCycle(run);
  if (!suspects.length) return [];
  const which = suspects.length > 1 ? `any of ${listed(suspects)}` : listed(suspects);
  const message = `There may be a cycle if ${which} was \`create_before_destroy\`, which the JSON form does not say. The plan file itself does.`;
  return [gap('warning', message)];
}

function unseenReferenceGaps({ form, modulesWithChecks = [] }: PlanOutline, applied: ApplyGraph): Diagnostic[] {
  if (form !== 'json' || applied.run.wiring.configuration) return [];
  const suspects = suspectsOfUnseenReferences(applied, modulesWithChecks);
  if (!suspects.length) return [];
  const message = `There may be a cycle through ${listed(suspects)}, by a reference or a \`check\` block that the JSON form leaves out. Open the plan file itself, or the source together with the JSON.`;
  return [gap('warning', message)];
}

function unseenAliasGaps({ form }: PlanOutline, applied: ApplyGraph): Diagnostic[] {
  const suspects = form === 'json' ? suspectsOfUnseenAliases(applied) : [];
  if (!suspects.length) return [];
  const message = `There may be a cycle through ${listed(suspects)}, by a provider alias that the JSON form leaves out. The plan file itself has it.`;
  return [gap('warning', message)];
}

function rareOrderGaps(applied: ApplyGraph): Diagnostic[] {
  const [cycle] = inShuffledOrders(applied).flatMap(({ graph }) => findApplyCycles(graph));
  if (!cycle) return [];
  const message = `Terraform orders the objects of different providers at random, and some orders may close a loop through ${listed(cycle.members)}. If an apply fails with that, run it again.`;
  return [gap('warning', message)];
}

/** Where an approximation may hide a loop, in a graph that shows none. */
export function hiddenCycleGaps(outline: PlanOutline, applied: ApplyGraph): Diagnostic[] {
  return [
    ...hiddenFlagGaps(applied),
    ...unseenReferenceGaps(outline, applied),
    ...unseenAliasGaps(outline, applied),
    ...rareOrderGaps(applied),
  ];
}
