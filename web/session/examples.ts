import { EMPTY_SNAPSHOT } from '../../analysis/sharing/index.js';
import { notify, openSnapshot, useWorkspace } from '../workspace/index.js';

export interface Example {
  readonly folder: string;
  readonly title: string;
  readonly about: string;
  readonly replace?: readonly string[];
}

const SOURCES = import.meta.glob<string>('./examples/**/*.{tf,dot}', { query: '?raw', import: 'default', eager: true });

export const EXAMPLES: readonly Example[] = [
  { folder: 'security-groups', title: 'Mutual security groups', about: 'The classic cycle, and its fix' },
  { folder: 'cluster', title: 'A cluster and its provider', about: 'A loop through the Kubernetes provider' },
  { folder: 'archive-race', title: 'An archive that races its build', about: 'Zipped before the build has run' },
  { folder: 'module-depends-on', title: 'A module depends_on', about: 'Why half the plan is unknown' },
  {
    folder: 'replacement',
    title: 'What a replacement changes',
    about: 'Triggers, ignore_changes and a guard',
    replace: ['random_password.database'],
  },
  { folder: 'clean', title: 'A clean configuration', about: 'Creation order, wave by wave' },
  { folder: 'dot', title: 'A DOT file', about: 'Output of terraform graph, with a cycle' },
];

export function openExample({ folder, replace = [] }: Example): void {
  const prefix = `./examples/${folder}/`;
  const files = new Map(
    Object.entries(SOURCES).flatMap(([path, text]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), text] as const] : [],
    ),
  );
  const isOwn = (text: string): boolean => !!text.trim() && !Object.values(SOURCES).includes(text);
  const hadOwnText = [...useWorkspace.getState().files.values()].some(isOwn);
  openSnapshot({ ...EMPTY_SNAPSHOT, files, replace, scenario: replace.length ? 'replace' : 'first-apply' });
  if (hadOwnText)
    notify('input', {
      tone: 'plain',
      text: 'The example has replaced your source. Undo brings it back, until you reload.',
    });
}
