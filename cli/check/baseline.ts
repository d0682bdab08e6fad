import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import { ALL_ROOTS, withCycles, type Summary } from '../../analysis/index.js';
import { parseJsonFile } from '../../analysis/project/settings-file.js';
import { readNamedText } from '../evidence.js';
import { writeWhole } from '../output.js';
import { portablePath } from '../paths.js';

/** Ids by root module. Roots are named from the file's own folder, so that it fits whatever PATH is checked. */
const BASELINE = z.object({ version: z.literal(1), known: z.record(z.string(), z.array(z.string())) });

const rootKey = (file: string, base: string, root: string): string => portablePath(dirname(file), resolve(base, root));

/** Returns how many it has recorded. */
export function writeBaseline(file: string, base: string, summaries: readonly Summary[]): number {
  const entries = summaries
    .map(
      (summary) =>
        [
          rootKey(file, base, summary.root),
          [...summary.cycles, ...summary.findings].map(({ id }) => id).sort(),
        ] as const,
    )
    .filter(([, ids]) => ids.length);
  writeWhole(file, `${JSON.stringify({ version: 1, known: Object.fromEntries(entries) }, undefined, 2)}\n`);
  return entries.reduce((sum, [, ids]) => sum + ids.length, 0);
}

export function baselineFilter(file: string, base: string): (summary: Summary) => Summary {
  const { known } = parseJsonFile(file, readNamedText('--baseline or the `baseline` setting', file), BASELINE);
  return (summary) => {
    // A loop of units is known in each of them once it is known between them.
    const ids = new Set([summary.root, ALL_ROOTS].flatMap((root) => known[rootKey(file, base, root)] ?? []));
    const isNew = ({ id }: { readonly id: string }): boolean => !ids.has(id);
    return { ...withCycles(summary, summary.cycles.filter(isNew)), findings: summary.findings.filter(isNew) };
  };
}
