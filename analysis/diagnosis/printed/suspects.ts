import {
  addToGroup,
  derivedOf,
  distinct,
  remembered,
  type PrintedError,
  type PrintedRun,
  type PrintedStep,
} from '../../../parser/index.js';
import { suspectFinderOf, type PlacedStep, type Suspect } from '../../timeline/index.js';
import type { Analysis } from '../analysis.js';
import type { Suspicion } from './run-report.js';
import { sentenceOnSuspect } from './suspect-wording.js';

const MOST_SUSPECTS = 100;
const MOST_LEADS = 3;

/** Each failure is compared with every step, so of very many only as many are as this number of steps allows. */
const STEPS_COMPARED = 1_000_000;
const FEWEST_COMPARED = 50;

/** A suspect that is worth trying. */
export interface Lead {
  readonly id: string;
  readonly failed: PlacedStep;
  readonly suspect: Suspect;
}

interface Suspected {
  readonly suspicion: Suspicion;
  readonly leads: readonly Lead[];
}

function failedStepOf(failures: ReadonlyMap<string, PrintedStep[]>, error: PrintedError): PrintedStep | undefined {
  const steps = failures.get(error.address ?? '');
  return steps?.find(({ action }) => action === error.action) ?? steps?.[0];
}

/** Where there are too many, a block with many instances does not crowd out those after it. */
function addressesOf(suspects: readonly Suspect[]): string[] {
  const kept = suspects.slice(0, MOST_SUSPECTS);
  let spare = MOST_SUSPECTS - kept.length;
  const addresses = kept.flatMap(({ instances }) => {
    const shown = instances.slice(0, 1 + spare);
    spare -= shown.length - 1;
    return shown.map(({ step }) => step.address);
  });
  return distinct(addresses);
}

function suspectedIn(
  analysis: Analysis,
  errors: readonly PrintedError[],
  run: PrintedRun,
): Map<PrintedError, Suspected> {
  const failures = new Map<string, PrintedStep[]>();
  for (const step of run.steps) if (step.outcome === 'failed') addToGroup(failures, step.address, step);
  const errorsByStep = new Map<PrintedStep, PrintedError[]>();
  for (const error of errors) {
    const step = failedStepOf(failures, error);
    if (step) addToGroup(errorsByStep, step, error);
  }
  const suspected = new Map<PrintedError, Suspected>();
  if (!errorsByStep.size) return suspected;

  const configuration = analysis.subject.evaluated?.configuration;
  const find = suspectFinderOf(run, configuration);
  const size = run.steps.length + (configuration?.graph.edges.length ?? 0);
  const affordable = Math.max(FEWEST_COMPARED, Math.floor(STEPS_COMPARED / size));
  for (const [step, ofStep] of [...errorsByStep].slice(0, affordable)) {
    const mentioned = distinct(ofStep.flatMap(({ mentions = [] }) => mentions));
    const { failed, suspects, nowOrdered } = find(step, mentioned);
    const leads = suspects.slice(0, MOST_LEADS).map((suspect) => {
      const id = `suspect:${step.address}:${suspect.instances[0].step.address}`;
      return { id, failed, suspect };
    });
    const suspicion = {
      suspects: addressesOf(suspects),
      leads: leads.map(({ id, suspect }) => ({
        id,
        address: suspect.instances[0].step.address,
        sentence: sentenceOnSuspect(failed, suspect),
        fixes: [],
      })),
      nowOrdered: distinct(nowOrdered.map((each) => each.step.address)).slice(0, MOST_SUSPECTS),
    };
    for (const error of ofStep) suspected.set(error, { suspicion, leads });
  }
  return suspected;
}

const suspectedByRun = (): Map<PrintedRun, Map<PrintedError, Suspected>> => new Map();

function suspectedOf(analysis: Analysis, run: PrintedRun): Map<PrintedError, Suspected> {
  return remembered(derivedOf(analysis, suspectedByRun), run, () => {
    const errors = analysis.printouts.find((printout) => printout.run === run)?.errors ?? [];
    return suspectedIn(analysis, errors, run);
  });
}

/** Undefined where the run has no failed step for this error. Both must be of one of the analysis's printouts. */
export function suspicionOf(analysis: Analysis, error: PrintedError, run: PrintedRun): Suspicion | undefined {
  return suspectedOf(analysis, run).get(error)?.suspicion;
}

function findLeads(analysis: Analysis): Map<string, Lead> {
  const suspected = analysis.printouts.flatMap(({ run }) => (run ? [...suspectedOf(analysis, run).values()] : []));
  return new Map(suspected.flatMap(({ leads }) => leads.map((lead) => [lead.id, lead] as const)));
}

/** Those of all errors, by their ids. */
export const leadsIn = (analysis: Analysis): ReadonlyMap<string, Lead> => derivedOf(analysis, findLeads);
