// Hunts for fixes that do harm: generates a configuration for each seed, and has Terraform judge each fix offered.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { trySpecimen, type Fault, type Tried } from './seed.js';
import { specimenOf } from './specimen.js';

const AT_ONCE = 2;
const LONGEST_REASON = 300;

interface SeedResult {
  readonly tried: readonly Tried[];
  readonly isBroken: boolean;
}

function faultLines({ reason, trial }: Fault): string[] {
  const lines = [reason.replace(/\s+/g, ' ').slice(0, LONGEST_REASON)];
  if (!trial) return lines;
  const data = trial.data.size ? ` and the files ${JSON.stringify(Object.fromEntries(trial.data))}` : '';
  return [...lines, `In ${trial.root}, with ${JSON.stringify(trial.values)}${data}`];
}

function reportOf(title: string, { fix, faults, folder }: Tried): string {
  const isDoubt = faults.every((fault) => fault.isDoubt);
  const verdict = isDoubt ? 'a fault only if its assumption holds' : 'FAULT';
  const costs = faults.some((fault) => fault.isDoubt) ? fix.costs.map((cost) => `Cost: ${cost}`) : [];
  const details = [...faults.flatMap(faultLines), ...costs, `Kept: ${folder}`];
  return [`${title}: ${verdict}: ${fix.id} (${fix.safety})`, ...details].join('\n  ');
}

async function huntSeed(program: string, seed: number): Promise<SeedResult> {
  const specimen = specimenOf(seed);
  const title = `Seed ${seed} (${specimen.scene})`;
  const folder = mkdtempSync(join(tmpdir(), `unknot-seed-${seed}-`));
  try {
    const tried = await trySpecimen(program, specimen, folder);
    const faulty = tried.filter(({ faults }) => faults.length);
    for (const each of faulty) console.log(reportOf(title, each));
    if (!faulty.length) rmSync(folder, { recursive: true });
    return { tried, isBroken: false };
  } catch (error) {
    console.log(`${title}: FAULT: ${String(error)}\n  Kept: ${folder}`);
    return { tried: [], isBroken: true };
  }
}

function countsByKind(tried: readonly Tried[]): string {
  const kinds = tried.map(({ fix }) => fix.kind).sort();
  return [...new Set(kinds)].map((kind) => `${kinds.filter((each) => each === kind).length} ${kind}`).join(', ');
}

/** Prints each fault and a summary. Returns whether some fix was planned, and none did harm. */
export async function hunt(program: string, first: number, count: number): Promise<boolean> {
  const seeds = Array.from({ length: count }, (_, index) => first + index).values();
  const results: SeedResult[] = [];
  const work = async (): Promise<void> => {
    for (const seed of seeds) results.push(await huntSeed(program, seed));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const tried = results.flatMap((result) => result.tried);
  const withoutFix = results.filter((result) => !result.isBroken && !result.tried.length).length;
  const unplanned = tried.filter(({ wasPlanned }) => !wasPlanned).length;
  const harmful = tried.filter(({ faults }) => faults.some(({ isDoubt }) => !isDoubt)).length;
  const doubts = tried.filter(({ faults }) => faults.length).length - harmful;
  const faults = harmful + results.filter(({ isBroken }) => isBroken).length;
  console.log(
    `Hunt: ${count} seeds from ${first} (${withoutFix} with no fix), ${tried.length} fixes tried ` +
      `(${countsByKind(tried)}), ${unplanned} not planned, ${doubts} resting on an assumption, ${faults} faults`,
  );
  return faults === 0 && unplanned < tried.length;
}
