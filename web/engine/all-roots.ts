import {
  analyseRoot,
  problemsOf,
  summarise,
  unsureRootsOf,
  type Analysis,
  type Problem,
  type Summary,
  type Unsure,
} from '../../analysis/index.js';
import { InputError } from '../../parser/index.js';

/** What the roots of a folder have, each said once. */
export interface InRoots {
  /** Errors and warnings, without fixes. */
  readonly findings: readonly Problem[];
  readonly unsure: Unsure | undefined;
  /** The roots that are past a limit, which each says when it is chosen. */
  readonly unchecked: readonly string[];
}

type Kept = Pick<Summary, 'root' | 'verdict' | 'findings' | 'diagnostics'>;

/** Undefined once `shouldGoOn`, which is asked before each root, says no. */
export async function lookInRoots(
  { project, options }: Analysis,
  shouldGoOn: () => Promise<boolean>,
): Promise<InRoots | undefined> {
  const summaries: Kept[] = [];
  const unchecked: string[] = [];
  const asked = { scenario: options.scenario, isOneOfAll: true };
  for (const root of project.roots) {
    if (!(await shouldGoOn())) return undefined;
    try {
      const { verdict, findings, diagnostics } = summarise(await analyseRoot(project, root, asked));
      summaries.push({ root, verdict, findings, diagnostics });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unchecked.push(root);
    }
  }
  const findings = problemsOf(summaries).filter(({ finding, severity }) => finding && severity !== 'note');
  return { findings, unsure: unsureRootsOf(summaries), unchecked };
}
