// What a plan file gives, as far as its text allows.
import { distinct, withoutInstanceKeys, type PrintedPlan } from '../../../parser/index.js';
import type { PlannedChange } from '../../../parser/plan/index.js';
import {
  isConfigured,
  originsOf,
  runWithoutState,
  wiringOfLinks,
  wiringOfSource,
  type ApplyRun,
  type Origins,
  type PlannedInstance,
} from '../../apply-graph/index.js';
import { listed } from '../../editing/index.js';
import { addressOf, instancesOfNode } from '../../predict/index.js';
import type { Analysis, Evaluated } from '../analysis.js';
import { deferredIn, describeChanges, describeRead } from '../changes/describe-changes.js';
import { followsAnother } from '../changes/explain-change.js';
import type { ChangeReport, DataSourceReport, Summary } from '../report.js';
import { noteOnOthers, printoutWith } from './shown.js';
import { isUnmarked, withForcing } from './unmarked.js';
import { rootVariablesOf } from './variables.js';

const NOTES = {
  isCutOff: 'This plan is cut off, so changes are missing, and a first cause may be among them.',
  isPartial: 'Terraform stopped at an error, so this is only a part of the plan.',
  isTargeted: 'This plan is targeted, so it leaves out the rest of the stack.',
  lacksAttributes:
    '`-json` lines do not say which attributes change, or in which order a replacement goes. The plain text does.',
} as const;

const UNMARKED = 'The text does not mark what forces each replacement. The plan file does.';
const ADD_SOURCE = 'Add the source to see which change leads to which.';

/** The text leaves out what does not change, and a list of instances needs those to keep its indexes. */
function unchangedIn({ steady, configuration }: Evaluated, changes: readonly PlannedChange[]): PlannedChange[] {
  const listedAlready = new Set(changes.flatMap(({ address, deposed }) => (deposed ? [] : address)));
  const resources = configuration.graph.nodes.filter(({ kind, missing }) => kind === 'resource' && !missing);
  const instances = resources.flatMap((node) => instancesOfNode(steady, node)).filter(({ isSample }) => !isSample);
  const addresses = instances.map(addressOf).filter((address) => !listedAlready.has(address));
  return addresses.map((address) => ({ address, action: 'no-op' }));
}

function isUndeclared({ wiring }: ApplyRun, instance: PlannedInstance): boolean {
  const node = wiring.graph.byId.get(instance.resource);
  return isConfigured(instance) && !instance.isImported && (!node || !!node.missing);
}

function originsIn(run: ApplyRun, { steady, configuration }: Evaluated, { isCutOff }: PrintedPlan): Origins {
  const origins = originsOf(run, { given: steady.given, hiddenVariables: rootVariablesOf(configuration) });
  const traced = [...origins].filter(([instance, { depth }]) => {
    const mayLackCause = !!isCutOff && !depth && followsAnother(instance);
    return !mayLackCause && !isUnmarked(instance) && !isUndeclared(run, instance);
  });
  return new Map(traced);
}

function notesOn(plan: PrintedPlan, run: ApplyRun, undeclared: readonly PlannedInstance[]): string[] {
  const notes: string[] = Object.entries(NOTES).flatMap(([flag, note]) =>
    plan[flag as keyof typeof NOTES] ? note : [],
  );
  if (!plan.lacksAttributes && run.instances.some(isUnmarked)) notes.push(UNMARKED);
  const names = listed(distinct(undeclared.map(({ resource }) => resource)));
  if (undeclared.length) notes.push(`The source here does not declare ${names}, so causes there are not traced.`);
  return notes;
}

/** The plan knows better than a prediction, unless the user asks for a scenario or has since mended the read. */
function withReadsOf(
  { options, subject }: Analysis,
  predicted: readonly DataSourceReport[],
  changes: readonly ChangeReport[],
  isWhole: boolean,
): readonly DataSourceReport[] {
  const deferred = deferredIn(changes);
  if (!subject.evaluated) return [...deferred].map(([id, change]) => describeRead(id, change));
  if (options.scenario === 'steady' || subject.evaluated.chosen !== subject.evaluated.firstApply) return predicted;
  return predicted.map((source) => {
    const change = deferred.get(withoutInstanceKeys(source.id));
    const isTold = source.read !== 'plan' && source.reason !== 'check_nested' && (!!change || isWhole);
    return isTold ? { ...describeRead(source.id, change), location: source.location } : source;
  });
}

export function describeTextPlan(
  analysis: Analysis,
  predicted: readonly DataSourceReport[],
): Pick<Summary, 'changes' | 'plan' | 'dataSources'> | undefined {
  const { printouts, subject } = analysis;
  const shown = printoutWith(printouts, 'plan');
  const printed = shown?.plan;
  // A plan file tells more than any text.
  if (!printed || subject.applied) return undefined;
  const source = shown.isRenamed ? undefined : subject.evaluated;
  const { isDestroy = false, isCutOff, isPartial, isTargeted, lacksAttributes } = printed;
  const wiring = source ? wiringOfSource(source.configuration) : wiringOfLinks([]);
  const isTraced = !!source && !lacksAttributes && printed.changes.some(({ action }) => action !== 'create');
  const unchanged = isTraced ? unchangedIn(source, printed.changes) : [];
  const run = runWithoutState(
    [...printed.changes.map((change) => withForcing(change, source)), ...unchanged],
    isDestroy,
    wiring,
  );
  const { changes, plan } = describeChanges(analysis, run, isTraced ? originsIn(run, source, printed) : new Map());

  const undeclared = source ? run.instances.filter((instance) => isUndeclared(run, instance)) : [];
  const notes = notesOn(printed, run, undeclared);
  const isWhole = !isDestroy && !isCutOff && !isPartial && !isTargeted && !undeclared.length;
  const hasCauses = changes.some(({ actions }) => actions.length > 1 || actions[0] === 'read');
  if (!subject.evaluated && hasCauses && !lacksAttributes) notes.push(ADD_SOURCE);
  if (!analysis.options.isOneOfAll) notes.unshift(...noteOnOthers(analysis.project, shown, 'plan'));
  const showsChange = printed.changes.some(({ action }) => action !== 'no-op');
  const ofPart = showsChange
    ? `${plan.headline}, as far as the text goes`
    : 'The text does not show what the plan changes';
  const headline = isCutOff || isPartial ? ofPart : plan.headline;
  return {
    changes,
    plan: { ...plan, headline, notes, isPrinted: true },
    dataSources: withReadsOf(analysis, predicted, changes, isWhole),
  };
}
