import {
  buildForApply,
  folderOf,
  gap,
  remark,
  withoutInstanceKeys,
  type Configuration,
  type Diagnostic,
} from '../../../../parser/index.js';
import { parseOutline, readPlanJson, type PlanOutline } from '../../../../parser/plan/index.js';
import {
  buildApplyGraph,
  isConfigured,
  runOf,
  searchWayOut,
  suspectsOfHiddenCycle,
  wiringOfLinks,
  wiringOfSource,
  type ApplyGraph,
  type WayOut,
  type Wiring,
} from '../../../apply-graph/index.js';
import { confirmedBy, findApplyCycles, type Cycle } from '../../../cycles/index.js';
import { listed } from '../../../editing/index.js';
import { automaticFilesBeside, type Project } from '../../../project/index.js';
import type { Reading, Subject } from '../../analysis.js';
import type { Options } from '../../options.js';
import { anonymousPlan } from './anonymous.js';
import { describePlan } from './describe-plan.js';
import { planFixes } from './fixes.js';

const BREATH = 100;

const NO_SOURCE =
  'This graph is approximate: the JSON form of a plan has no source lines, no local values and no `create_before_destroy`. Open the plan file itself, or the source together with the JSON.';
const OTHER_SOURCE = 'The source beside this plan is not the one that it was made from, so it is not used.';
const NO_FLAGS = 'The order of removals is approximate, since the JSON form of a plan leaves out their `lifecycle`.';

function fitsSource({ changes }: PlanOutline, { graph }: Configuration): boolean {
  return changes.filter(isConfigured).every(({ address }) => graph.byId.get(withoutInstanceKeys(address))?.span);
}

function wiringFor(outline: PlanOutline, source: Configuration): { wiring: Wiring; warnings: string[] } {
  const { form, links, changes } = outline;
  const isStale = !fitsSource(outline, source);
  if (!links || (source.root.module && !isStale)) {
    const lacksFlags = form === 'json' && changes.some(({ action, deposed }) => action === 'delete' && !deposed);
    const stale = 'The source no longer declares all that the plan changes. Undo the edit, or make a new plan.';
    return {
      wiring: wiringOfSource(source),
      warnings: [...(lacksFlags ? [NO_FLAGS] : []), ...(isStale ? [stale] : [])],
    };
  }
  const warnings = form === 'json' ? [NO_SOURCE, ...(source.root.module ? [OTHER_SOURCE] : [])] : [];
  return { wiring: wiringOfLinks(links), warnings };
}

/** A cycle that depends on the order of Terraform's random choices is only possible. */
function cyclesOf(applied: ApplyGraph): { readonly shown: ApplyGraph; readonly cycles: Cycle[] } {
  const cycles = findApplyCycles(applied.graph);
  if (!applied.mayVary) return { shown: applied, cycles };
  const other = buildApplyGraph(applied.run, 'backwards');
  const otherCycles = findApplyCycles(other.graph);
  if (!cycles.length)
    return {
      shown: otherCycles.length ? other : applied,
      cycles: otherCycles.map((cycle) => ({ ...cycle, certain: false })),
    };
  return { shown: applied, cycles: confirmedBy(otherCycles, cycles) };
}

/** The JSON form hides the flag of a removed object, which is what most cycles from state rest on. */
function hiddenCycleWarnings({ run }: ApplyGraph): Diagnostic[] {
  const suspects = suspectsOfHiddenCycle(run);
  if (!suspects.length) return [];
  const which = suspects.length > 1 ? `any of ${listed(suspects)}` : listed(suspects);
  const message = `There may be a cycle if ${which} was \`create_before_destroy\`, which the JSON form does not say. The plan file itself does.`;
  return [gap('warning', message)];
}

async function findWayOut(applied: ApplyGraph, { onProgress }: Options): Promise<WayOut> {
  const search = searchWayOut(applied);
  let lastReport = performance.now();
  for (let step = search.next(); ; step = search.next()) {
    if (step.done) return step.value;
    if (performance.now() - lastReport < BREATH) continue;
    await onProgress?.(
      `Looking for a way out: ${Math.min(100, Math.round(step.value * 100))}% of the search budget spent`,
    );
    lastReport = performance.now();
  }
}

/** `path` holds a plan's outline or its JSON, and the root module beside it is its source. */
export async function readPlan({ files, kinds, loader }: Project, path: string, options: Options): Promise<Reading> {
  const text = files.get(path) ?? '';
  const outline =
    kinds.get(path) === 'plan-json'
      ? readPlanJson(path, text, automaticFilesBeside(path, files))
      : parseOutline(path, text);
  const source = buildForApply(loader, folderOf(path));
  const { wiring, warnings } = wiringFor(outline, source);
  const { shown: whole, cycles } = cyclesOf(buildApplyGraph(runOf(outline, wiring)));
  const wayOut = cycles.length ? await findWayOut(whole, options) : undefined;
  const stage = options.run === undefined ? undefined : wayOut?.runs?.[options.run];
  const applied = stage ?? whole;
  const shownCycles = stage ? [] : cycles;
  const sure = shownCycles.filter(({ certain }) => certain);
  const subject: Subject = {
    name: 'plan',
    applied: { graph: applied, run: stage && options.run },
    describe: (analysis) => describePlan(analysis, outline, applied),
    cyclesIn: (graph) => confirmedBy(sure, findApplyCycles(graph)),
    errorText: shownCycles.length ? 'compared' : 'ignored',
    // A way out is for the plan as it is, not for a what-if.
    fixesFor: ({ graph }, cycle) =>
      wayOut && graph === whole.graph && cycle.loop.length ? planFixes(outline, whole, wayOut, cycles, cycle) : [],
    anonymous: (rename) => anonymousPlan(outline, whole.run, rename),
  };
  const errors = wiring.configuration?.diagnostics.filter(({ severity }) => severity === 'error') ?? [];
  return {
    subject,
    graph: applied.graph,
    cycles: shownCycles,
    diagnostics: [
      ...(cycles.length ? [] : hiddenCycleWarnings(whole)),
      ...warnings.map((message) => remark('warning', message)),
      ...errors,
    ],
  };
}
