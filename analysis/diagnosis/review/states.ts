// A forecast takes a root to keep its state. These say where it may not.
import { listed } from '../../editing/index.js';
import type { Project } from '../../project/index.js';
import { compareStates, ownStateOf, sourceOfRoot, type StateIdentity } from '../../roots/index.js';
import type { Analysis } from '../analysis.js';

function stateOf({ loader, survey, variables }: Project, root: string): StateIdentity {
  return ownStateOf(survey, sourceOfRoot(loader, root, survey.units.get(root), variables));
}

export function stateCaveats(then: Analysis, now: Analysis): string[] {
  if (compareStates(stateOf(then.project, then.root), stateOf(now.project, now.root)) !== 'different') return [];
  return [
    'The backend names another state. Unless `init -migrate-state` takes the old one there, the plan creates everything again, and destroys whatever else that state holds.',
  ];
}

/** For a new root, which may be a copy that still has the backend of its original. */
export function sharedStateCaveats(old: Project, { project, root, subject }: Analysis): string[] {
  const own = subject.evaluated && stateOf(project, root);
  if (!own || own.backend?.isOnDisk) return [];
  const owners = old.survey.roots.filter((other) => compareStates(stateOf(old, other), own) === 'same');
  if (!owners.length) return [];
  return [
    `The backend names the state of ${listed(owners)}. In the same workspace, the plan starts from that, and destroys what this root does not declare.`,
  ];
}
