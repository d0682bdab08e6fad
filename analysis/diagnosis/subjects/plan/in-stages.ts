// The commands of a way out, and what is said about them.
import type { PlanOutline } from '../../../../parser/plan/index.js';
import type { ApplyGraph, Harm, PlannedInstance, Wiring } from '../../../apply-graph/index.js';
import { listed } from '../../../editing/index.js';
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
  const { isDestroy, targets, excludes } = stage.run;
  return [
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

const HARMS: Readonly<Record<keyof Harm, (addresses: string) => string>> = {
  absent: (addresses) => `Downtime: ${addresses} will be gone until a later run creates the replacement.`,
  interrupted: (addresses) =>
    `Downtime: ${addresses} will be destroyed first, since \`create_before_destroy\` is inherited only from what the same run plans.`,
  early: (addresses) =>
    `${addresses} will be destroyed before what uses it is changed, against \`create_before_destroy\`. No way was found that keeps that order.`,
  stillUsed: (addresses) =>
    `${addresses} will be destroyed while an old object still depends on it, which a provider may refuse.`,
};

function harmLines(harms: readonly Harm[]): string[] {
  return (['absent', 'interrupted', 'early', 'stillUsed'] as const).flatMap((kind) => {
    const addresses = [...new Set(harms.flatMap((harm) => harm[kind]))];
    return addresses.length ? [HARMS[kind](listed(addresses))] : [];
  });
}

const UNSTATED_LIMITS = {
  json: 'The plan may cover only part of the stack, and its JSON does not say which. So the runs name each change. The plan file itself gives shorter commands.',
  file: 'The plan was not finished, so the runs name each change that it has, and leave the rest alone.',
};

export function inStages(outline: PlanOutline, runs: readonly ApplyGraph[], harms: readonly Harm[]): Fix | undefined {
  const first = runs[0]?.run;
  // An apply would make the changes that such a plan leaves out.
  if (!first || outline.mode === 'refresh-only') return undefined;
  const variables = variablesOf(outline, first.wiring);
  const commandOf = (stage: ApplyGraph, i: number): TerraformRun => ({
    program: outline.program ?? 'terraform',
    args: ['apply', ...flagsOf(stage, i === 0), ...(variables.length ? [VARIABLES_SLOT] : [])],
  });
  const how = `${first.isDestroy ? 'Destroying' : 'Applying'} ${listed(first.targets)} first takes the old order out of the state. No run has a cycle`;
  const promise = variables.length
    ? `. Replace \`${VARIABLES_SLOT}\` with the flags that give ${listed(variables, 12)} as the plan had ${variables.length > 1 ? 'them' : 'it'}. Only with the same values does no run destroy what the plan keeps.`
    : ', and none destroys anything that the plan keeps.';
  return {
    id: fixId('apply-in-stages', 'plan'),
    kind: 'apply-in-stages',
    safety: 'manual',
    title: `Apply in ${runs.length} runs`,
    summary: how + promise,
    costs: [
      ...harmLines(harms),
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
