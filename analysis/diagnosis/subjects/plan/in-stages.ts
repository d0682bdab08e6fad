// The commands of a way out, and what is said about them.
import { addToGroup, distinct } from '../../../../parser/index.js';
import { DEFAULT_WORKSPACE, type PlanOutline } from '../../../../parser/plan/index.js';
import type {
  ApplyGraph,
  ApplyRun,
  Harm,
  HarmKind,
  PlannedInstance,
  WayOut,
  Wiring,
} from '../../../apply-graph/index.js';
import { counted, listed } from '../../../editing/index.js';
import { fixId, type Fix, type TerraformRun } from '../../../refactors/index.js';

/** Terraform stops at a variable file that it cannot read, whereas it would take any text for the value of a `-var`. */
const VARIABLES_SLOT = '-var-file=<FILL_IN>';

/** A request to replace holds for one run only, and a trigger only in the run that changes what it watches. */
function replacementsIn({ actions }: ApplyGraph, isFirst: boolean): string[] {
  const mustBeAskedFor = ({ reason }: PlannedInstance): boolean =>
    reason === 'replace_by_request' || (reason === 'replace_by_triggers' && !isFirst);
  return [...actions.values()]
    .filter(({ does, instance }) => does === 'create' && mustBeAskedFor(instance))
    .map(({ instance }) => instance.address);
}

function flagsOf(stage: ApplyGraph, isFirst: boolean): string[] {
  const { isDestroy, isRefreshOnly, targets, excludes } = stage.run;
  return [
    ...(isRefreshOnly ? ['-refresh-only'] : []),
    ...(isDestroy ? ['-destroy'] : []),
    ...targets.map((target) => `-target=${target}`),
    ...excludes.map((excluded) => `-exclude=${excluded}`),
    ...replacementsIn(stage, isFirst).map((address) => `-replace=${address}`),
  ];
}

/** Where the outline does not say which variables the plan was given, it may be any. */
function variablesOf({ variables }: PlanOutline, { graph }: Wiring): readonly string[] {
  return variables ?? graph.nodes.flatMap(({ id }) => /^var\.([^ ]+)$/.exec(id)?.[1] ?? []);
}

const NEVER_SETTLES = 'since it follows from `timestamp()` or its like, which differs in each run';

const HARMS: Readonly<Record<HarmKind, (addresses: string) => string>> = {
  withdrawn: (addresses) =>
    `Downtime: ${addresses} will be gone until a later run creates the replacement, against \`create_before_destroy\`.`,
  absent: (addresses) => `Downtime: ${addresses} will be gone until a later run creates the replacement.`,
  replacedAgain: (addresses) => `More than the plan: a later run may replace ${addresses} again, ${NEVER_SETTLES}.`,
  updatedAgain: (addresses) => `More than the plan: a later run may update ${addresses} again, ${NEVER_SETTLES}.`,
  unplanned: (addresses) =>
    `More than the plan: the deposed object of ${addresses} may be destroyed, since a target can take that in.`,
  perhapsEarly: (addresses) =>
    `${addresses} will be destroyed before what uses it is changed. That is against \`create_before_destroy\` if it had that, which the JSON does not say.`,
  interrupted: (addresses) =>
    `Downtime: ${addresses} will be destroyed first, since \`create_before_destroy\` is inherited only from what the same run plans.`,
  early: (addresses) =>
    `${addresses} will be destroyed before what uses it is changed, against \`create_before_destroy\`. No way was found that keeps that order.`,
  stillUsed: (addresses) =>
    `${addresses} will be destroyed while an old object still depends on it, which a provider may refuse.`,
};

function harmLines(harms: readonly Harm[]): string[] {
  const addresses = new Map<HarmKind, string[]>();
  for (const { kind, address } of harms) addToGroup(addresses, kind, address);
  return [...addresses].map(([kind, all]) => HARMS[kind](listed(distinct(all))));
}

const UNSTATED_LIMITS = {
  json: 'The plan may cover only part of the stack, and its JSON does not say which. So the runs name each change. The plan file itself gives shorter commands.',
  file: 'The plan was not finished, so the runs name each change that it has, and leave the rest alone.',
};

/** `-exclude` can leave out a pending move, which the plan then does not list. `-target` cannot. */
function excludedMoveLines({ program, form, excludes }: PlanOutline, { wiring, leftOut }: ApplyRun): string[] {
  const mayExclude = program === 'tofu' && (form === 'json' || excludes !== undefined);
  const files = [...(wiring.configuration?.modules.values() ?? [])].flatMap((module) => module.files);
  const mayMove =
    !wiring.configuration || files.some(({ parsed }) => parsed.blocks.some(({ type }) => type === 'moved'));
  if (!mayExclude || !mayMove || !leftOut.length) return [];
  return [
    'If the plan excluded an object that is still to be moved, OpenTofu refuses the first run and changes nothing. Make a plan without that `-exclude`, and open that.',
  ];
}

/** Adding or removing `count` moves a data source too, and the plan shows no trace of that. */
function movedLookupLines({ lookups }: ApplyRun): string[] {
  if (!lookups.length) return [];
  return [
    'A plan does not record that a data source has moved. If the first run stops at "Moved resource instances excluded by targeting", run it once with `-refresh-only` and the targets that the error adds, and start again.',
  ];
}

/** What the absence of cycles rests on, where the plan does not show all. */
function conditionsOf({ form }: PlanOutline, { assumesNoFlags }: WayOut, { configuration }: Wiring): string[] {
  const conditions: string[] = [];
  if (assumesNoFlags) conditions.push('no removed object was `create_before_destroy`');
  if (form === 'json' && !configuration) conditions.push('no local value or `lifecycle` block adds to the order');
  return conditions;
}

function cycleSentence(conditions: readonly string[]): string {
  if (!conditions.length) return 'No run has a cycle.';
  return `The runs are free of cycles only if ${conditions.join(', and ')}. The JSON does not say, so open the plan file itself before you start.`;
}

const MOVES_FIRST = 'The refresh-only run records the pending moves, which the next would else have to take in.';

const MAY_DESTROY_MORE =
  'A `-destroy` run also takes what once depended on its targets, and only the plan file itself shows that. Stop if its plan destroys anything that this one keeps.';

/** An outline without `gaps` is from a release that did not read the former dependencies either. */
function mayDestroyMore({ form, mode, gaps }: PlanOutline, runs: readonly ApplyGraph[]): boolean {
  return mode !== 'destroy' && (form === 'json' || !gaps) && runs.some(({ run }) => run.isDestroy);
}

function keepingSentence(variables: readonly string[], harms: readonly Harm[], isUnsure: boolean): string[] {
  const keepsAll = !isUnsure && !harms.some(({ kind }) => kind === 'replacedAgain' || kind === 'unplanned');
  if (!variables.length) return keepsAll ? ['None destroys anything that the plan keeps.'] : [];
  return [
    `Replace \`${VARIABLES_SLOT}\` with the flags that give ${listed(variables, 12)} as the plan had ${variables.length > 1 ? 'them' : 'it'}.`,
    'With other values, a run may destroy what the plan keeps.',
  ];
}

function workspaceSentence({ workspace }: PlanOutline): string[] {
  if (workspace === undefined) return ['Run the commands in the workspace that the plan was made in.'];
  return workspace === DEFAULT_WORKSPACE ? [] : [`The plan was made in the workspace ${listed([workspace])}.`];
}

export function inStages(outline: PlanOutline, wayOut: WayOut): Fix | undefined {
  const { runs = [], harms } = wayOut;
  const first = runs.find(({ run }) => !run.isRefreshOnly)?.run;
  const movesFirst = runs.some(({ run }) => run.isRefreshOnly);
  // An apply would make the changes that such a plan leaves out.
  if (!first || outline.mode === 'refresh-only') return undefined;
  const variables = variablesOf(outline, first.wiring);
  const { workspace = DEFAULT_WORKSPACE } = outline;
  const commandOf = (stage: ApplyGraph, i: number): TerraformRun => ({
    program: outline.program ?? 'terraform',
    args: ['apply', ...flagsOf(stage, i === 0), ...(variables.length ? [VARIABLES_SLOT] : [])],
    ...(workspace === DEFAULT_WORKSPACE ? {} : { workspace }),
  });
  const isUnsure = mayDestroyMore(outline, runs);
  const summary = [
    ...(movesFirst ? [MOVES_FIRST] : []),
    `${first.isDestroy ? 'Destroying' : 'Applying'} ${listed(first.targets)} first takes the old order out of the state.`,
    cycleSentence(conditionsOf(outline, wayOut, first.wiring)),
    ...keepingSentence(variables, harms, isUnsure),
    ...workspaceSentence(outline),
  ];
  return {
    id: fixId('apply-in-stages', 'plan'),
    kind: 'apply-in-stages',
    safety: 'manual',
    title: `Apply in ${counted(runs.length, 'run')}`,
    summary: summary.join(' '),
    costs: [
      ...(isUnsure ? [MAY_DESTROY_MORE] : []),
      ...harmLines(harms),
      ...excludedMoveLines(outline, first),
      ...movedLookupLines(first),
      ...(outline.hasUnstatedLimits ? [UNSTATED_LIMITS[outline.form]] : []),
      'Between the runs the stack is half changed. Read the plan of each before you approve it.',
    ],
    migration: undefined,
    resolves: true,
    edits: [],
    cut: [],
    runs: runs.map(commandOf),
  };
}
