// Runs Unknot and its rivals in turn, round after round, and prints the ratios of their medians.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { check, checkout, log, plan, roots, schema, shapes } from './command-suites.js';
import { prepareEnvironment, readSettings } from './inputs.js';
import { moves } from './moves-suite.js';
import { page } from './page-suite.js';
import { isRecorded, median } from './samples.js';
import type { Row, Suite } from './suite.js';

const SUITES: Readonly<Record<string, Suite>> = { check, checkout, shapes, plan, log, roots, schema, moves, page };

function suiteNamed(name: string): Suite {
  const suite = SUITES[name];
  if (!suite) throw new Error(`There is no suite "${name}". Choose from ${Object.keys(SUITES).join(', ')}.`);
  return suite;
}

function verdict({ atLeast, atMost }: Row, figure: number): string {
  if (atLeast !== undefined) return `at least ${atLeast}: ${figure >= atLeast ? 'met' : 'MISSED'}`;
  if (atMost !== undefined) return `at most ${atMost}: ${figure <= atMost ? 'met' : 'MISSED'}`;
  return 'no target';
}

function line(row: Row): string {
  const { over, under } = row;
  if (!under) return `${median(over).toFixed(0).padStart(6)}    ${over}  (${verdict(row, median(over))})`;
  const ratio = median(over) / median(under);
  const parts = [over, under].map((name) => `${name}: ${median(name).toFixed(0)}`);
  return `${ratio.toFixed(2).padStart(6)} ×  ${parts.join(' / ')}  (${verdict(row, ratio)})`;
}

const isMeasured = ({ over, under }: Row): boolean => isRecorded(over) && isRecorded(under ?? over);

const scratch = mkdtempSync(join(tmpdir(), 'unknot-bench-'));
try {
  prepareEnvironment();
  const { inputs, rounds, suites } = readSettings(scratch);
  console.log(`Medians of ${rounds} rounds on ${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}`);
  for (const suite of (suites.length ? suites : Object.keys(SUITES)).map(suiteNamed)) {
    const runRound = suite.prepare(inputs, scratch);
    for (let round = 0; round < rounds; round++) await runRound();
    console.log(`\n${suite.rows.filter(isMeasured).map(line).join('\n')}`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
