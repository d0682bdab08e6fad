// Runs Unknot and its rivals in turn, round after round, and prints the ratios of their medians.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.js';
import { serveBuilt } from '../scripts/serve-built.js';
import { findRivals, initialisedCopy, readInputs, type Inputs } from './inputs.js';
import { visit } from './page.js';
import { memoryOfCheck, timeCheck, timeGraphOnly, timeProcess } from './processes.js';

const RATIOS: readonly (readonly [over: string, under: string, target: string])[] = [
  ['terraform graph, ms', 'check, ms', 'at least 5'],
  ['check, ms', 'graph alone, ms', 'at most 1.5'],
  ['large check, ms', 'check, ms', 'at most 12'],
  ['large check, MB', 'check, MB', 'at most 12'],
  ['dot -Tsvg, ms', 'DOT upload to picture, ms', 'at least 25'],
  ['first load to diagnosis, ms', 'edit to diagnosis, ms', 'at least 3'],
  ['first load to diagnosis, ms', 'first edit to diagnosis, ms', 'at least 3'],
];

const samples = new Map<string, number[]>();

function record(name: string, value: number | undefined): void {
  if (value !== undefined) samples.set(name, [...(samples.get(name) ?? []), value]);
}

function median(name: string): number {
  const sorted = samples.get(name)?.toSorted((a, b) => a - b) ?? [];
  return sorted[sorted.length >> 1] ?? NaN;
}

function measureProcesses({ tree, largeTree }: Inputs, initialised: string | undefined): void {
  // These are short and noisy, so each round takes several.
  for (let repeat = 0; tree && repeat < 3; repeat++) {
    record('terraform graph, ms', timeProcess('terraform', ['graph', '-type=plan'], initialised));
    record('check, ms', timeCheck(tree));
    record('graph alone, ms', timeGraphOnly(tree));
    record('check, MB', memoryOfCheck(tree));
  }
  if (largeTree) {
    record('large check, ms', timeCheck(largeTree));
    record('large check, MB', memoryOfCheck(largeTree));
  }
}

async function measurePage({ tree, largeTree, dot, largeDot }: Inputs, url: string): Promise<void> {
  if (dot) record('dot -Tsvg, ms', timeProcess('dot', ['-Tsvg', dot]));
  const browser = await chromium.launch(launchOptions());
  for (const path of [dot, largeDot, tree, largeTree].filter((each) => each !== undefined)) {
    const { toDiagnosis, toPicture, editsToDiagnosis, longestLoading, longestPanning, longestTyping } = await visit(
      browser,
      url,
      path,
    );
    if (path === dot) record('DOT upload to picture, ms', toPicture);
    if (path === tree) {
      record('first load to diagnosis, ms', toDiagnosis);
      record('first edit to diagnosis, ms', editsToDiagnosis[0]);
      for (const time of editsToDiagnosis) record('edit to diagnosis, ms', time);
    }
    const figures = { picture: toPicture, loading: longestLoading, typing: longestTyping, panning: longestPanning };
    for (const [name, value] of Object.entries(figures)) record(`${path} ${name}`, value);
  }
  await browser.close();
}

function report({ tree, largeTree, dot, largeDot, rounds }: Inputs): void {
  console.log(`Medians of ${rounds} rounds on ${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}\n`);
  for (const [over, under, target] of RATIOS.filter(([a, b]) => samples.has(a) && samples.has(b))) {
    const ratio = (median(over) / median(under)).toFixed(1);
    console.log(
      `${ratio.padStart(6)} ×  ${over}: ${median(over).toFixed(0)} / ${under}: ${median(under).toFixed(0)}  (${target})`,
    );
  }
  console.log('\nMilliseconds to the picture, and the longest main-thread task (0: none of 50 ms or more)');
  for (const path of [dot, largeDot, tree, largeTree].filter((each) => each !== undefined)) {
    const figures = ['picture', 'loading', 'typing', 'panning'].map(
      (name) => `${name} ${median(`${path} ${name}`).toFixed(0)}`,
    );
    console.log(`  ${basename(path)}: ${figures.join(', ')}`);
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'unknot-bench-'));
const server = await serveBuilt();
try {
  findRivals();
  const inputs = readInputs(scratch);
  const initialised = inputs.tree && initialisedCopy(inputs.tree, scratch);
  for (let round = 1; round <= inputs.rounds; round++) {
    console.error(`Round ${round} of ${inputs.rounds}`);
    measureProcesses(inputs, initialised);
    await measurePage(inputs, server.url);
  }
  report(inputs);
} finally {
  server.stop();
  rmSync(scratch, { recursive: true });
}
