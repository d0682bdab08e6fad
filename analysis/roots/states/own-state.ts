// Whether two backends keep a root's state in one place.
import type { RootSource } from '../root-source.js';
import type { Survey } from '../survey.js';
import { hasUnseenFiles } from '../unseen-files.js';
import { identityOf, type StateIdentity } from './identity.js';
import { compareStores } from './match.js';
import { ownBackendOf } from './own-backend.js';

/** A state on disk goes along with its folder, so it is named from there. */
export function ownStateOf(survey: Survey, source: RootSource): StateIdentity {
  return identityOf(ownBackendOf(source, hasUnseenFiles(source.loader, survey, source.root)), survey.disk, '.');
}

export function compareStates(a: StateIdentity, b: StateIdentity): 'same' | 'open' | 'different' {
  if (!a.backend || !b.backend) return 'open';
  if (a.backend !== b.backend) return 'different';
  const places = [
    [a.defaultPlace, b.defaultPlace],
    [a.namedPlace, b.namedPlace],
  ];
  if (places.some(([ours, theirs]) => ours && theirs && ours !== theirs)) return 'different';
  const stores = compareStores(a, b);
  const isTold = !!a.defaultPlace && !!b.defaultPlace && !a.mayBeRenamed && !b.mayBeRenamed;
  return stores === 'same' && !isTold ? 'open' : stores;
}
