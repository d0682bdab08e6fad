// Tries every fix that Unknot offers for the configuration of one seed.
import { join } from 'node:path';
import type { Diagnosis, FixReport } from '../../analysis/index.js';
import { copyFolder, writeFiles } from '../scratch-folder.js';
import { sourcesIn, writeInputs } from './folders.js';
import { trialFault, type Reference } from './judge.js';
import { initialise, planOrApply, run, unknot } from './programs.js';
import { ROOT, type Specimen, type Trial } from './specimen.js';
import { textFaults } from './text.js';

export interface Fault {
  readonly reason: string;
  readonly trial?: Trial;
  /** Set where an `unverified` fix failed, and only a reader can tell whether its assumption held. */
  readonly isDoubt?: boolean;
}

export interface Tried {
  readonly fix: FixReport;
  readonly folder: string;
  /** Whether Terraform got past every cycle in some trial. */
  readonly wasPlanned: boolean;
  readonly faults: readonly Fault[];
}

interface Offer {
  readonly fix: FixReport;
  /** The members of its cycle, or none for a finding's fix. */
  readonly members: readonly string[];
}

interface Bench {
  readonly program: string;
  readonly specimen: Specimen;
  readonly original: string;
  readonly references: readonly Reference[];
  readonly cycles: Diagnosis['cycles'];
}

const IN_ROOT = ['.', '--root', ROOT];

/** Applies the twin in each trial. Some values break it, as where it reads an instance that they turn off. */
async function referencesOf(program: string, { twin, trials }: Specimen, folder: string): Promise<Reference[]> {
  const emptyFolder = join(folder, 'twin');
  writeFiles(emptyFolder, twin);
  for (const root of new Set(trials.map((trial) => trial.root))) {
    const error = await initialise(program, join(emptyFolder, root));
    if (error) throw new Error(`The twin's ${error}`);
  }
  const references: Reference[] = [];
  const errors: string[] = [];
  for (const [index, trial] of trials.entries()) {
    const appliedFolder = copyFolder(emptyFolder, join(folder, `twin-${index}`));
    writeInputs(appliedFolder, trial);
    const applied = await planOrApply(program, 'apply', join(appliedFolder, trial.root));
    if (applied.error === undefined) references.push({ trial, emptyFolder, appliedFolder, applied });
    else errors.push(applied.error);
  }
  const cycle = errors.find((error) => error.startsWith('Cycle'));
  if (cycle) throw new Error(`The twin has a cycle: ${cycle}`);
  return references;
}

function offersIn({ cycles, findings }: Diagnosis): Offer[] {
  const offers = [
    ...cycles.flatMap(({ fixes, members }) => fixes.map((fix) => ({ fix, members }))),
    ...findings.flatMap(({ fixes }) => fixes.map((fix) => ({ fix, members: [] }))),
  ];
  const isFirst = ({ fix }: Offer, index: number): boolean =>
    offers.findIndex((offer) => offer.fix.id === fix.id) === index;
  return offers.filter(isFirst).filter(({ fix }) => fix.kind !== 'manual');
}

/** The members of the cycle that Terraform stopped at, if that is the reason, without keys or phases. */
function cycleIn(reason: string): string[] | undefined {
  const members = /fails: Cycle: (.*)/.exec(reason)?.[1];
  return members?.replace(/\[[^\]]*\]|\([^)]*\)/g, '').match(/[^\s,]+/g) ?? undefined;
}

/** Whether the cycle was there before, and the fix did not promise to end it. */
function isCycleExcused({ cycles }: Bench, { fix, members }: Offer, trial: Trial, left: readonly string[]): boolean {
  if (trial.root !== ROOT) return cycles.length > 0;
  const isLeft = (knot: readonly string[]): boolean => left.some((member) => knot.includes(member));
  if (fix.resolves && isLeft(members)) return false;
  return cycles.some((cycle) => isLeft(cycle.members));
}

/** The fix says that the wait is gone, and only the user can know that a command needed it. */
function isLostWaitExcused({ specimen }: Bench, { fix, members }: Offer, reason: string): boolean {
  const dropsWaitOnCycle = fix.kind === 'drop-depends-on' && members.length > 0;
  return specimen.needsItsWait && dropsWaitOnCycle && reason.includes('local-exec provisioner error');
}

/** No assumption excuses a configuration that is not valid, or a guessed name that cannot be read. */
async function isAssumptionOpen(program: string, fix: FixReport, root: string): Promise<boolean> {
  if (fix.safety !== 'unverified' || fix.kind === 'correct-name') return false;
  return (await run(program, ['validate'], root)).status === 0;
}

async function tryOffer(bench: Bench, offer: Offer, folder: string): Promise<Tried> {
  const { program, original } = bench;
  const { fix } = offer;
  const before = sourcesIn(original);
  const written = await unknot(['fix', ...IN_ROOT, '--write', '--fix', fix.id], copyFolder(original, folder));
  if (written.status > 1) {
    return { fix, folder, wasPlanned: false, faults: [{ reason: `It is offered, and refused: ${written.stderr}` }] };
  }
  // A fix that leaves a cycle can be planned only together with those that end it.
  const endsCycle = fix.resolves && offer.members.length > 0;
  if (written.status === 1 && !endsCycle) await unknot(['fix', ...IN_ROOT, '--write'], folder);
  const patch = { fix, before, after: sourcesIn(folder) };

  const faults: Fault[] = textFaults(before, patch.after).map((reason) => ({ reason }));
  const format = await run(program, ['fmt', '-check', '-recursive', '-no-color'], folder);
  if (format.status !== 0) faults.push({ reason: `fmt -check fails: ${format.stdout}${format.stderr}` });

  let wasPlanned = false;
  for (const [index, reference] of bench.references.entries()) {
    const { trial } = reference;
    const reason = await trialFault(program, patch, reference, `${folder}-${index}`);
    const left = reason === undefined ? undefined : cycleIn(reason);
    if (left && isCycleExcused(bench, offer, trial, left)) continue;
    wasPlanned = true;
    if (reason === undefined || isLostWaitExcused(bench, offer, reason)) continue;
    const isDoubt = await isAssumptionOpen(program, fix, join(`${folder}-${index}-existing`, trial.root));
    faults.push({ reason, trial, isDoubt });
    break;
  }
  return { fix, folder, wasPlanned, faults };
}

/** Throws if the specimen could not be tried at all. */
export async function trySpecimen(program: string, specimen: Specimen, folder: string): Promise<Tried[]> {
  const original = join(folder, 'original');
  writeFiles(original, new Map([...specimen.files, ...specimen.trials[0].data]));
  const format = await run(program, ['fmt', '-recursive', '-no-color'], original);
  if (format.status !== 0) throw new Error(`The generator wrote bad syntax: ${format.stderr}`);

  const check = await unknot(['check', ...IN_ROOT, '--json'], original);
  if (check.status > 1 || !check.stdout) throw new Error(`unknot check failed: ${check.stderr}`);
  const diagnosis = JSON.parse(check.stdout) as Diagnosis;
  const offers = offersIn(diagnosis);
  if (!offers.length) return [];

  const references = await referencesOf(program, specimen, folder);
  const bench = { program, specimen, original, references, cycles: diagnosis.cycles };
  const tried: Tried[] = [];
  for (const [index, offer] of offers.entries()) tried.push(await tryOffer(bench, offer, join(folder, `fix-${index}`)));
  return tried;
}
