// Leaves out of a report what an earlier revision or a baseline has too.
import { fileName, gravestFirst, isGap, type Files } from '../../parser/index.js';
import type { CycleReport, DiagnosticReport, FindingReport, Summary } from './report.js';
import { statusLine, verdictOf } from './verdict.js';

export interface Old {
  readonly hasCycle: (cycle: CycleReport) => boolean;
  readonly hasFinding: (finding: FindingReport) => boolean;
  /** The key of each, as often as it occurred. */
  readonly diagnostics: readonly string[];
  readonly keyOf: (diagnostic: DiagnosticReport) => string;
  /** A sentence that tells an old gap from a new one. */
  readonly remark: string;
}

export interface OldCycle {
  readonly members: ReadonlySet<string>;
  readonly certain: boolean;
}

/** A cycle that has merely lost members is old, and one that has become certain is not. */
export function isOldCycle(
  cycles: readonly OldCycle[],
  { members, certain }: Pick<CycleReport, 'members' | 'certain'>,
): boolean {
  return cycles.some((old) => (old.certain || !certain) && members.every((id) => old.members.has(id)));
}

/** Many places share a message, so the text of the line tells them apart. It stays when lines or files move. */
export function diagnosticKey(files: Files, { severity, message, location }: DiagnosticReport): string {
  if (!location) return `${severity} ${message}`;
  const line = files.get(location.file)?.split('\n', location.line).at(-1)?.replace(/\s+/g, '') ?? '';
  return `${severity} ${message}\n${/\w/.test(line) ? line : fileName(location.file)}`;
}

/** An old gap may hide something new, so it stays: as a note, which lowers the verdict and fails nothing. */
function diagnosticsLeft(diagnostics: readonly DiagnosticReport[], old: Old): DiagnosticReport[] {
  const unmatched = new Map<string, number>();
  for (const key of old.diagnostics) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return diagnostics.flatMap((diagnostic) => {
    const key = old.keyOf(diagnostic);
    const count = unmatched.get(key);
    if (!count) return [diagnostic];
    unmatched.set(key, count - 1);
    if (!isGap(diagnostic)) return [];
    return [{ ...diagnostic, severity: 'note', message: `${diagnostic.message} ${old.remark}` }];
  });
}

export function withoutOld<S extends Summary>(summary: S, old: Old): S {
  const cycles = summary.cycles.filter((cycle) => !old.hasCycle(cycle));
  const findings = summary.findings.filter((finding) => !old.hasFinding(finding));
  const diagnostics = diagnosticsLeft(summary.diagnostics, old).sort(gravestFirst);
  const oldCycles = (summary.verdict.oldCycles ?? 0) + summary.cycles.length - cycles.length;
  const verdict = { ...verdictOf({ cycles, diagnostics }), oldCycles: oldCycles || undefined };
  return { ...summary, cycles, findings, diagnostics, verdict, status: statusLine(verdict) };
}
