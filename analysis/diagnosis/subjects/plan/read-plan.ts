import { folderOf, gap, isGap, type Diagnostic } from '../../../../parser/index.js';
import { parseOutline, readPlanJson, type PlanOutline } from '../../../../parser/plan/index.js';
import { originsOf, runOf, searchWayOut, type ApplyGraph, type WayOut } from '../../../apply-graph/index.js';
import { confirmedBy, findApplyCycles } from '../../../cycles/index.js';
import { listed } from '../../../editing/index.js';
import { automaticFilesBeside, openRoot, type Project } from '../../../project/index.js';
import type { Reading, Subject } from '../../analysis.js';
import type { Options } from '../../options.js';
import { reportedCycles } from '../../reported.js';
import { anonymousPlan } from './anonymous.js';
import { cyclesOfRun } from './cycles.js';
import { describePlan } from './describe-plan.js';
import { planFixes } from './fixes.js';
import { hiddenCycleGaps, notesOnOutline, openGaps, unsaidInstanceGaps } from './gaps.js';
import { sourceFor, variablesOfPlan, wiringFor } from './source-of-plan.js';

const MILLISECONDS_BETWEEN_REPORTS = 100;

/** Whether the source has been given a flag since, so that the graph is of a later plan. */
function isEdited({ changes }: PlanOutline, { run }: ApplyGraph): boolean {
  return run.instances.some(({ action }, i) => action !== changes[i]?.action);
}

/** For a plan that is wholly understood, and has no cycle. */
function unmatchedErrorGaps(project: Project): Diagnostic[] {
  return reportedCycles(project).map((members) =>
    gap(
      'warning',
      `The error text names a cycle through ${listed(members.slice(0, 1))}, and this plan shows none. If the error is from an earlier plan, remove it.`,
    ),
  );
}

async function findWayOut(applied: ApplyGraph, { onProgress }: Options): Promise<WayOut> {
  const search = searchWayOut(applied);
  let lastReport = performance.now();
  for (let step = search.next(); ; step = search.next()) {
    if (step.done) return step.value;
    if (performance.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) continue;
    await onProgress?.(
      `Looking for a way out: ${Math.min(100, Math.round(step.value * 100))}% of the search budget spent`,
    );
    lastReport = performance.now();
  }
}

function outlineAt({ files, kinds }: Project, path: string): PlanOutline {
  const text = files.get(path) ?? '';
  if (kinds.get(path) !== 'plan-json') return parseOutline(path, text);
  return readPlanJson(path, text, automaticFilesBeside(path, files));
}

/** `path` holds a plan's outline or its JSON, and the root module beside it is its source. */
export async function readPlan(project: Project, path: string, options: Options): Promise<Reading> {
  const outline = outlineAt(project, path);
  const source = sourceFor(outline, project.loader, folderOf(path));
  const { wiring, diagnostics: ofSource } = wiringFor(outline, source);
  const { shown: whole, cycles } = cyclesOfRun(runOf(outline, wiring));
  const wayOut = cycles.length ? await findWayOut(whole, options) : undefined;
  const stage = options.run === undefined ? undefined : wayOut?.runs?.[options.run];
  const applied = stage ?? whole;
  const shownCycles = stage ? [] : cycles;
  const sure = shownCycles.filter(({ certain }) => certain);

  const { runtime } = (await openRoot(project, folderOf(path))).given;
  const evaluation = { given: { runtime, workspace: outline.workspace }, ...variablesOfPlan(outline, source) };
  const gaps = openGaps(outline, whole.run, evaluation);
  const diagnostics = [
    ...notesOnOutline(outline, gaps),
    ...(cycles.length ? [] : hiddenCycleGaps(outline, whole)),
    ...(cycles.length ? [] : unsaidInstanceGaps(outline, gaps, whole.run, evaluation)),
    ...ofSource,
  ];
  const isLaterPlan = stage !== undefined || (!cycles.length && isEdited(outline, whole));
  const isClean = !cycles.length && !diagnostics.some(isGap);
  if (isClean && !isLaterPlan) diagnostics.push(...unmatchedErrorGaps(project));

  const subject: Subject = {
    name: 'plan',
    applied: { graph: applied, run: stage && options.run },
    describe: (analysis) => describePlan(analysis, outline, applied, originsOf(applied.run, evaluation)),
    cyclesIn: (graph) => confirmedBy(sure, findApplyCycles(graph)),
    errorText: isClean || isLaterPlan ? 'ignored' : 'compared',
    // A way out is for the plan as it is, not for a what-if.
    fixesFor: ({ graph }, cycle) =>
      wayOut && graph === whole.graph && cycle.loop.length ? planFixes(outline, whole, wayOut, cycles, cycle) : [],
    anonymous: (rename) => anonymousPlan(outline, gaps, wiring, rename),
  };
  return { subject, graph: applied.graph, cycles: shownCycles, diagnostics };
}
