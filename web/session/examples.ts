import { NO_INPUTS } from '../../analysis/sharing/index.js';
import { errorTextsIn } from '../../analysis/workbench/index.js';
import { openInputs, showReportedCycle } from '../workspace/index.js';

export interface Example {
  readonly folder: string;
  readonly title: string;
  readonly about: string;
  readonly replace?: readonly string[];
}

const SOURCES = import.meta.glob<string>('./examples/**/*.{tf,dot,json}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const EXAMPLES: readonly Example[] = [
  { folder: 'security-groups', title: 'Mutual security groups', about: 'The classic cycle, and its fix' },
  { folder: 'printed-error', title: 'An “Invalid for_each” error', about: 'From the message to its cause and fix' },
  { folder: 'printed-plan', title: 'A plan as text', about: 'The one change behind four replacements' },
  { folder: 'printed-log', title: 'The log of a slow apply', about: 'Where the time went, and why' },
  { folder: 'cluster', title: 'A cluster and its provider', about: 'A loop through the Kubernetes provider' },
  { folder: 'plan', title: 'A plan with a (destroy) cycle', about: 'A loop from state, and the way out' },
  { folder: 'missing-order', title: 'A wait that nobody wrote', about: 'Why a first apply fails now and then' },
  { folder: 'archive-race', title: 'An archive that races its build', about: 'Zipped before the build has run' },
  { folder: 'module-depends-on', title: 'A module depends_on', about: 'Why half the plan is unknown' },
  {
    folder: 'replacement',
    title: 'What a replacement changes',
    about: 'Triggers, ignore_changes and a guard',
    replace: ['random_password.database'],
  },
  { folder: 'clean', title: 'A clean configuration', about: 'Creation order, wave by wave' },
  { folder: 'web-stack', title: 'A web stack', about: 'How 25 objects are built on each other' },
  { folder: 'dot', title: 'A DOT file', about: 'Output of terraform graph, with a cycle' },
];

export function openExample({ folder, replace = [] }: Example): void {
  const prefix = `./examples/${folder}/`;
  const files = new Map(
    Object.entries(SOURCES).flatMap(([path, text]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), text] as const] : [],
    ),
  );
  openInputs({ ...NO_INPUTS, files, replace, scenario: replace.length ? 'replace' : undefined });
  if (errorTextsIn(files).size) showReportedCycle();
}
