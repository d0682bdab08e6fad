// A plan's changes and first causes, be it from a file or from text.
import { distinct, groupBy, withoutInstanceKeys, type Span } from '../../../parser/index.js';
import {
  actionId,
  isPending,
  isReplaced,
  type ApplyRun,
  type Origins,
  type PlannedInstance,
  type TracedArgument,
} from '../../apply-graph/index.js';
import { counted } from '../../editing/index.js';
import { hopsOf, type Hop } from '../../evaluate/index.js';
import type { Analysis } from '../analysis.js';
import { describeChain, placeOf } from '../places.js';
import type { ArgumentReport, ChangeReport, DataSourceReport, FirstCauseReport, PlanReport } from '../report.js';
import { explainChange, followsAnother, labelOf, ownArguments } from './explain-change.js';

/** A longer chain leaves out its middle. */
const MOST_CHANGES_IN_CHAIN = 12;

/** A destroy plan also drops each data source from the state, which Terraform does not count. */
function isChange(instance: PlannedInstance): boolean {
  return isPending(instance) && (instance.action !== 'delete' || instance.parsed.kind !== 'data');
}

function nodeOf(instance: PlannedInstance): string {
  if (instance.action === 'forget') return actionId(instance, 'forget');
  return instance.action === 'delete'
    ? actionId(instance, instance.deposed ? 'destroy-old' : 'destroy')
    : instance.address;
}

function chainOf(instance: PlannedInstance, span: Span | undefined, origins: Origins): Hop[] {
  let origin = origins.get(instance);
  const chain: Hop[] = [{ node: nodeOf(instance), span: origin?.deciding[0]?.span ?? span }];
  for (let changes = 0; origin?.cause; origin = origins.get(origin.cause), changes++) {
    if (changes === MOST_CHANGES_IN_CHAIN)
      return [...chain, { node: nodeOf(origin.first), span: undefined, skipped: origin.depth - 1 }];
    chain.push(...origin.through, { node: nodeOf(origin.cause), span: origin.span });
  }
  // Whichever candidate it follows from, the first cause may be the same.
  return origin?.depth ? [...chain, { node: nodeOf(origin.first), span: undefined }] : chain;
}

function describeArgument(analysis: Analysis, { name, span, sources }: TracedArgument): ArgumentReport {
  return {
    name,
    location: placeOf(analysis, span),
    sources: sources.map((source) => ({
      label: labelOf(source),
      node: source.kind === 'variable' || source.kind === 'change' ? source.name : undefined,
      location: placeOf(analysis, source.span),
      through: describeChain(
        analysis,
        hopsOf(source.trail).filter(({ node }) => node !== source.name),
      ),
    })),
  };
}

function firstCausesOf(instances: readonly PlannedInstance[], origins: Origins): FirstCauseReport[] {
  const effects = groupBy(instances, (instance) => origins.get(instance)?.first ?? instance);
  const isWorthListing = ([first, all]: [PlannedInstance, PlannedInstance[]]): boolean =>
    origins.has(first)
      ? all.length > 1 || isReplaced(first) || !!origins.get(first)?.candidates.length
      : isReplaced(first) && !followsAnother(first);
  const depthOf = (instance: PlannedInstance): number => origins.get(instance)?.depth ?? 0;
  const reports = [...effects].filter(isWorthListing).map(([first, all]) => ({
    node: nodeOf(first),
    explanation: explainChange(first, origins.get(first)),
    replacements: all.filter(isReplaced).length,
    effects: all
      .filter((each) => each !== first)
      .sort((a, b) => depthOf(a) - depthOf(b))
      .map(nodeOf),
  }));
  return reports.sort((a, b) => b.replacements - a.replacements || b.effects.length - a.effects.length);
}

function headlineOf(instances: readonly PlannedInstance[], origins: Origins): string {
  const pending = instances.filter(isChange);
  const replaced = pending.filter(isReplaced);
  const imports = instances.filter(({ isImported }) => isImported).length;
  if (!pending.length)
    return imports ? `${counted(imports, 'import')}, and nothing changes` : 'The plan changes nothing';
  if (!replaced.length) return `${counted(pending.length, 'change')}, and nothing is replaced`;
  const replacements = counted(replaced.length, 'replacement');
  if (replaced.some((instance) => !origins.has(instance)))
    return `${counted(pending.length, 'change')}, with ${replacements}`;
  const firsts = distinct(replaced.map((instance) => origins.get(instance)?.first ?? instance));
  if (firsts.some((first) => origins.get(first)?.candidates.length))
    return `${replacements}, not all with a sure cause`;
  return `${counted(firsts.length, 'change')} ${firsts.length === 1 ? 'causes' : 'cause'} ${replacements}`;
}

function describeChange(
  analysis: Analysis,
  { wiring }: ApplyRun,
  origins: Origins,
  instance: PlannedInstance,
): ChangeReport {
  const { address, deposed, action, reason, forcedBy = [], resource } = instance;
  const chain = describeChain(analysis, chainOf(instance, wiring.graph.byId.get(resource)?.span, origins));
  const origin = origins.get(instance);
  return {
    address,
    deposed,
    actions: action.split('-'),
    reason,
    forcedBy,
    explanation: explainChange(instance, origin),
    because: chain.map(({ node }) => node),
    chain,
    candidates: origin?.candidates.map(nodeOf) ?? [],
    arguments: ownArguments(origin).map((argument) => describeArgument(analysis, argument)),
  };
}

/** A change that `origins` lacks was not traced, and only its own entry tells of it. */
export function describeChanges(
  analysis: Analysis,
  run: ApplyRun,
  origins: Origins,
): { readonly changes: readonly ChangeReport[]; readonly plan: PlanReport } {
  const pending = run.instances.filter(isChange);
  const firstCauses = firstCausesOf(pending, origins);
  return {
    changes: pending.map((instance) => describeChange(analysis, run, origins, instance)),
    plan: { headline: headlineOf(run.instances, origins), isDestroy: run.isDestroy, firstCauses },
  };
}

const READ_REASONS = ['config_unknown', 'dependency_pending', 'check_nested'] as const;

/** The reads that a plan puts off until apply, by the id of their data source. */
export function deferredIn(changes: readonly ChangeReport[]): Map<string, ChangeReport> {
  const reads = changes.filter(({ actions }) => actions[0] === 'read');
  return new Map(reads.map((change) => [withoutInstanceKeys(change.address), change]));
}

/** Without a change, the plan has read it. */
export function describeRead(id: string, change: ChangeReport | undefined): DataSourceReport {
  return {
    id,
    read: change ? 'apply' : 'plan',
    reason: READ_REASONS.find((each) => change?.reason === `read_because_${each}`),
    because: change?.because ?? [],
    hasInstances: true,
    explanation: `The plan says so. ${change?.explanation ?? 'It was read while the plan was made.'}`,
    chain: change?.chain ?? [],
    knownAfterApply: [],
  };
}
