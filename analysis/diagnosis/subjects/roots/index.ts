import { findRootCycles, isBetweenStates } from '../../../cycles/index.js';
import { counted } from '../../../editing/index.js';
import { missingOutputs, stateCycles } from '../../../findings/index.js';
import { graphBetween, outputsOfRoot } from '../../../project/index.js';
import type { Subject, SubjectKind } from '../../analysis.js';
import { ALL_ROOTS, isFirstApply } from '../../options.js';

export const betweenRoots: SubjectKind = {
  choices({ survey, roots }) {
    if (!survey.roots.length) return [];
    // How Terragrunt's units wait for each other is the first thing to see of them.
    const isPreferred = roots.filter((root) => survey.units.has(root)).length > 1;
    return [{ root: ALL_ROOTS, label: 'All roots', isPreferred }];
  },
  async read(project, root, options) {
    if (root !== ALL_ROOTS) return undefined;
    const between = await graphBetween(project, project.roots);
    const { graph, diagnostics } = between;
    const cycles = findRootCycles(graph);
    const subject: Subject = {
      name: 'roots',
      describe: () => ({
        about: { caption: `Between ${counted(graph.nodes.length, 'root module')}.`, place: 'between roots' },
        dataSources: [],
      }),
      cyclesIn: findRootCycles,
      errorText: 'ignored',
      findings: () => [
        ...stateCycles(project.files, between, cycles.filter(isBetweenStates), isFirstApply(options)),
        ...missingOutputs(project.files, between.outputReads, (each) => outputsOfRoot(project, each), true),
      ],
    };
    return { subject, graph, cycles, diagnostics };
  },
};
