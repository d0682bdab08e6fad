import { createGraph, gap, type Diagnostic, type Printout } from '../../../../parser/index.js';
import type { Subject, SubjectKind } from '../../analysis.js';
import { printoutsIn } from '../../printed/printouts.js';
import { reportedCycles } from '../../reported.js';
import type { About } from '../../report.js';

const NO_SOURCE: Diagnostic = {
  ...gap('note', 'Only what Terraform printed is here, and that has no edges.'),
  code: 'no-source',
};

const ABOUT_CYCLE: About = {
  caption: 'From the error message alone.',
  noGraph: 'An error message lists members but no edges, so there is no graph.',
};

function aboutText(printouts: readonly Printout[]): About {
  const hasPlan = printouts.some(({ plan }) => plan);
  const name = printouts.some(({ run }) => run) ? 'log' : hasPlan ? 'plan’s text' : 'error';
  return {
    caption: `The ${name} alone does not say whether there is a cycle.`,
    place: `about cycles from the ${name} alone`,
    noGraph: `The ${name} has no edges, so there is no graph.`,
  };
}

/** Beside any other input it only adds to that one's report, so it is no choice of its own. */
export const printedText: SubjectKind = {
  choices: () => [],
  read(project) {
    const printouts = printoutsIn(project);
    if (!printouts.length) return undefined;
    const namesCycle = reportedCycles(project).length > 0;
    const about = namesCycle ? ABOUT_CYCLE : aboutText(printouts);
    const subject: Subject = {
      name: printouts.some(({ plan, run }) => plan ?? run) ? 'printed' : 'error',
      describe: () => ({ about, dataSources: [] }),
      cyclesIn: () => [],
      errorText: 'trusted',
    };
    return { subject, graph: createGraph(), cycles: [], diagnostics: namesCycle ? [] : [NO_SOURCE] };
  },
};
