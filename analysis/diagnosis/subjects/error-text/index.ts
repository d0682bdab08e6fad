import { createGraph } from '../../../../parser/index.js';
import { printoutsIn } from '../../printed/printouts.js';
import type { Subject, SubjectKind } from '../../analysis.js';

const SUBJECT: Subject = {
  name: 'error',
  describe: () => ({
    about: {
      caption: 'From the error message alone.',
      noGraph: 'An error message lists members but no edges, so there is no graph.',
    },
    dataSources: [],
  }),
  cyclesIn: () => [],
  errorText: 'trusted',
};

/** Beside any other input it only selects a cycle, so it is no choice of its own. */
export const errorText: SubjectKind = {
  choices: () => [],
  read(project) {
    if (!printoutsIn(project).length) return undefined;
    return { subject: SUBJECT, graph: createGraph(), cycles: [], diagnostics: [] };
  },
};
