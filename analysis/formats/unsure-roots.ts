import { addToGroup } from '../../parser/index.js';
import { ALL_ROOTS, type DiagnosticReport, type Summary } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';

/** The roots that have no verdict for one reason. */
export interface UnsureRoots {
  readonly cause: string;
  readonly roots: readonly string[];
}

export interface Unsure {
  readonly title: string;
  /** The commonest first. A root may have several. */
  readonly causes: readonly UnsureRoots[];
}

function causeOf({ code, severity, location }: DiagnosticReport): string {
  switch (code) {
    case 'missing-source':
      return 'A module is not downloaded';
    case 'unusable-source':
      return "A module's source is absent or out of date";
    case 'missing-reference':
      return 'A reference names nothing';
    case 'untold-state':
      return 'A read of state cannot be followed';
    case 'no-source':
    case 'unused-value':
    case undefined:
      if (severity === 'error') return 'The input has an error';
      return `A part of the ${location?.file.endsWith('.hcl') ? 'Terragrunt files' : 'input'} was not understood`;
  }
}

/** The roots whose verdict is "Cannot tell", if there are any. */
export function unsureRootsOf(
  summaries: readonly Pick<Summary, 'root' | 'verdict' | 'diagnostics'>[],
): Unsure | undefined {
  const unsure = summaries.filter(({ root, verdict }) => root !== ALL_ROOTS && verdict.kind === 'cannot-tell');
  if (!unsure.length) return undefined;
  const byCause = new Map<string, string[]>();
  for (const { root, diagnostics } of unsure) {
    const gaps = diagnostics.filter(({ hidesEdges }) => hidesEdges);
    for (const cause of new Set(gaps.map(causeOf))) addToGroup(byCause, cause, root);
  }
  const causes = [...byCause].map(([cause, roots]) => ({ cause, roots }));
  causes.sort((a, b) => b.roots.length - a.roots.length);
  return { title: `Cannot tell for ${counted(unsure.length, 'root')}`, causes };
}
