// Compares Unknot with Terragrunt on a generated repository for each seed.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { run } from '../hunt/programs.js';
import { writeFiles } from '../scratch-folder.js';
import { answerOfTerragrunt, answerOfUnknot, type Answer, type Programs } from './answers.js';
import { specimenOf } from './repository.js';

type Outcome = Answer['verdict'] | 'differs';

async function compareSeed(programs: Programs, seed: number): Promise<Outcome> {
  const specimen = specimenOf(seed);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `unknot-terragrunt-${seed}-`)));
  try {
    writeFiles(folder, specimen.texts);
    await run('git', ['init', '--quiet'], folder);
    // Once before the stacks are generated, and once after.
    const before = await answerOfUnknot(folder, specimen);
    const expected = await answerOfTerragrunt(programs, folder, specimen);
    const wrong = [before, await answerOfUnknot(folder, specimen)].find(
      (answer) => !isDeepStrictEqual(answer, expected),
    );
    if (wrong) throw new Error(`Terragrunt: ${JSON.stringify(expected)}\n  Unknot: ${JSON.stringify(wrong)}`);
    rmSync(folder, { recursive: true });
    return expected.verdict;
  } catch (error) {
    console.log(`Terragrunt seed ${seed}: FAULT in ${specimen.planned}\n  ${String(error)}\n  Kept: ${folder}`);
    return 'differs';
  }
}

/** Prints each difference and a summary. Returns whether there was none, and some unit was planned. */
export async function compareWithTerragrunt(programs: Programs, first: number, count: number): Promise<boolean> {
  const counts: Record<Outcome, number> = { runs: 0, cycle: 0, 'missing unit': 0, differs: 0 };
  for (let seed = first; seed < first + count; seed++) counts[await compareSeed(programs, seed)]++;
  console.log(
    `Terragrunt: ${count} seeds from ${first}: ${counts.runs} planned, ${counts.cycle} with a cycle, ` +
      `${counts['missing unit']} with a missing unit, ${counts.differs} differ`,
  );
  return counts.differs === 0 && counts.runs > 0;
}
