import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import {
  ALL_ROOTS,
  diagnosticKey,
  isOldCycle,
  placeKey,
  withoutOld,
  type CycleReport,
  type DiagnosticReport,
  type FindingReport,
  type Project,
  type Summary,
} from '../../analysis/index.js';
import { parseJsonFile } from '../../analysis/project/settings-file.js';
import { gravestFirst, type Severity } from '../../parser/index.js';
import { readNamedText } from '../evidence.js';
import { writeWhole } from '../output.js';
import { portablePath } from '../paths.js';

/** By root module. Roots are named from the file's own folder, so that it fits whatever PATH is checked. */
const BASELINE = z.object({
  version: z.literal(1),
  known: z.record(z.string(), z.array(z.string())),
  /** The known ids that were less than an error. A possible cycle is a warning. */
  severities: z.optional(z.record(z.string(), z.record(z.string(), z.enum(['warning', 'note'])))),
});

interface Entry {
  readonly id: string;
  readonly severity: Severity;
}

const rootKey = (file: string, base: string, root: string): string => portablePath(dirname(file), resolve(base, root));

const cycleEntry = ({ id, certain }: CycleReport): Entry => ({ id, severity: certain ? 'error' : 'warning' });

const CYCLE = 'cycle:';

const membersIn = (id: string): string[] => id.slice(CYCLE.length).split(',');

/** A hash, since the key holds a line of source. */
function diagnosticId({ files }: Project, diagnostic: DiagnosticReport): string {
  return `input:${createHash('sha256').update(diagnosticKey(files, diagnostic)).digest('hex').slice(0, 16)}`;
}

/** Returns how many it has recorded. */
export function writeBaseline(file: string, base: string, project: Project, summaries: readonly Summary[]): number {
  const known = new Map<string, string[]>();
  const severities = new Map<string, object>();
  for (const { root, cycles, findings, diagnostics } of summaries) {
    const entries: Entry[] = [...cycles.map(cycleEntry), ...findings].sort((a, b) => (a.id < b.id ? -1 : 1));
    const ofInput = diagnostics
      .filter(({ severity }) => severity !== 'note')
      .map((each) => diagnosticId(project, each));
    const ids = [...entries.map(({ id }) => id), ...ofInput].sort();
    const lesser = entries.flatMap(({ id, severity }) => (severity === 'error' ? [] : [[id, severity] as const]));
    if (ids.length) known.set(rootKey(file, base, root), ids);
    if (lesser.length) severities.set(rootKey(file, base, root), Object.fromEntries(lesser));
  }
  const baseline = { version: 1, known: Object.fromEntries(known), severities: Object.fromEntries(severities) };
  writeWhole(file, `${JSON.stringify(baseline, undefined, 2)}\n`);
  return [...known.values()].flat().length;
}

/** What has become graver since it was recorded is new, unless the settings have made it so. */
export function baselineFilter(file: string, base: string, project: Project): (summary: Summary) => Summary {
  const { known, severities } = parseJsonFile(
    file,
    readNamedText('--baseline or the `baseline` setting', file),
    BASELINE,
  );
  return (summary) => {
    // A loop of units is known in each of them once it is known between them.
    const keys = [...new Set([ALL_ROOTS, summary.root])].map((root) => rootKey(file, base, root));
    const recorded = new Map(
      keys.flatMap((key) => (known[key] ?? []).map((id) => [id, severities?.[key]?.[id] ?? 'error'] as const)),
    );
    const isKnown = (entry: Entry): boolean => {
      const severity = recorded.get(entry.id);
      return severity !== undefined && gravestFirst({ severity }, entry) <= 0;
    };
    // A baseline without `severities` names only the first finding at each place.
    const knownPlaces = new Set(severities ? [] : summary.findings.filter(isKnown).map(placeKey));
    const hasFinding = (finding: FindingReport): boolean => {
      if (project.settings.rules[finding.rule] && recorded.has(finding.id)) return true;
      return isKnown(finding) || knownPlaces.has(placeKey(finding));
    };
    const cycles = [...recorded.keys()]
      .filter((id) => id.startsWith(CYCLE))
      .map((id) => ({ members: new Set(membersIn(id)), certain: recorded.get(id) === 'error' }));
    return withoutOld(summary, {
      hasCycle: ({ id, certain }) => isOldCycle(cycles, { members: membersIn(id), certain }),
      hasFinding,
      diagnostics: known[rootKey(file, base, summary.root)] ?? [],
      keyOf: (diagnostic) => diagnosticId(project, diagnostic),
      remark: 'The baseline holds this.',
    });
  };
}
