import {
  derivedOf,
  remembered,
  roundedToMilliseconds,
  type Edge,
  type Graph,
  type PrintedPlan,
  type PrintedRun,
} from '../../../parser/index.js';
import { LEAST_DELAY, timingOf, type Price, type Timing } from '../../timeline/index.js';
import type { Analysis } from '../analysis.js';
import { cutTest } from '../options.js';
import { placeOf } from '../places.js';
import type { TimedStep, TimedWait, TimelineReport } from './run-report.js';
import { noteOnOthers, printoutWith } from './shown.js';
import { headlineOf, notesOn, notesOnEnd } from './timeline-wording.js';
import { cautionOn, cautionOnReads, sentenceOn } from './wait-wording.js';

const timingsByRun = (): Map<PrintedRun, Timing> => new Map();

/** The graph as the source has it, before any what-if. */
function graphOf({ subject }: Analysis): Graph | undefined {
  return subject.evaluated?.configuration.graph;
}

export function timingIn(analysis: Analysis, run: PrintedRun): Timing {
  return remembered(derivedOf(analysis, timingsByRun), run, () => {
    const graph = graphOf(analysis);
    const { cuts = [] } = analysis.options;
    const cut = new Set<Edge>(cuts.length ? graph?.edges.filter(cutTest(cuts)) : []);
    return timingOf(run, graph, cut);
  });
}

function describeSteps({ trace, slots, criticalPath }: Timing): TimedStep[] {
  const critical = new Set(criticalPath);
  const steps = trace.steps.map(({ address, deposed, action, outcome }, i): TimedStep => {
    const { start = 0, seconds = 0, held = 0 } = slots[i] ?? {};
    return {
      address,
      deposed,
      action,
      start: roundedToMilliseconds(start),
      seconds: roundedToMilliseconds(seconds),
      outcome,
      node: trace.nodes[i]?.id,
      isCritical: critical.has(i) || undefined,
      held: held >= LEAST_DELAY ? roundedToMilliseconds(held) : undefined,
    };
  });
  return steps.sort((a, b) => a.start - b.start);
}

function describeWait(analysis: Analysis, { edge, edges, seconds }: Price, plan: PrintedPlan | undefined): TimedWait {
  return {
    from: edge.from.id,
    to: edge.to.id,
    seconds: Math.round(seconds),
    location: placeOf(analysis, edge.sites[0]),
    cuts: edges.map(({ from, to, kind }) => ({ from: from.id, to: to.id, kind })),
    sentence: sentenceOn(edge, edges),
    caution: Math.round(seconds) ? (cautionOn(edge) ?? cautionOnReads(edge, plan)) : undefined,
  };
}

export function describeTimeline(analysis: Analysis): TimelineReport | undefined {
  const printout = printoutWith(analysis.printouts, 'run');
  const run = printout?.run;
  if (!run) return undefined;
  const others = analysis.options.isOneOfAll ? [] : noteOnOthers(analysis.project, printout, 'run');
  const measured = timingIn(analysis, run);
  // Where no step took a second, any path would be as long as any other.
  const isInstant = measured.actualSeconds < 1;
  const timing = isInstant ? { ...measured, criticalPath: [], priced: [] } : measured;
  const { trace, seconds, actualSeconds, criticalPath, priced } = timing;
  const hasSource = !!graphOf(analysis);
  const isSimulated = hasSource && !!analysis.options.cuts?.length;
  const isDestroy = run.steps.length > 0 && run.steps.every(({ action }) => action === 'delete');
  const facts = { run, timing, hasSource, isSimulated, isDestroy };
  // The two halves of a replacement have one address.
  const addresses = criticalPath.flatMap((i) => trace.steps[i]?.address ?? []);
  return {
    seconds: roundedToMilliseconds(seconds),
    headline: headlineOf(facts),
    notes: [...others, ...(isInstant ? notesOnEnd(run) : notesOn(facts))],
    isDestroy,
    areStartsInferred: run.clock === 'inferred',
    steps: describeSteps(timing),
    criticalPath: addresses.filter((address, i) => address !== addresses[i - 1]),
    isPathInferred: trace.nodes.some(Boolean) ? undefined : true,
    dependsOn: priced.map((price) => describeWait(analysis, price, printout.plan)),
    actualSeconds: isSimulated ? roundedToMilliseconds(actualSeconds) : undefined,
  };
}
