import { DEFAULT_WORKSPACE } from '../../knowledge/index.js';
import { ANY_WORKSPACE, type StateIdentity, type Told } from './identity.js';

/** The state that one instance of a data source reads. */
export interface StateRead {
  readonly identity: StateIdentity;
  /** Undefined where it cannot be told. */
  readonly workspace: string | undefined;
  /** By each workspace that it may read. */
  readonly places: ReadonlyMap<string, string | null>;
}

export interface Found {
  readonly kind: 'found';
  readonly isSure: boolean;
  /** The owner's workspace that is read. Undefined where it cannot be told. */
  readonly workspace: string | undefined;
  /** Whether both name the state in the same way, and not one by its key and the other by its workspace. */
  readonly isDirect: boolean;
}

/** `untold` says that nothing speaks for a match, and that too little is known to rule one out. */
export type Match = Found | { readonly kind: 'none' | 'untold' };

const NONE: Match = { kind: 'none' };
const UNTOLD: Match = { kind: 'untold' };

export function stateRead(identity: StateIdentity, workspace: string | undefined): StateRead {
  const places = new Map<string, string | null>();
  for (const each of workspace === undefined ? [DEFAULT_WORKSPACE, ANY_WORKSPACE] : [workspace]) {
    const place = identity.placeOf(each);
    if (place !== undefined) places.set(each, place);
  }
  return { identity, workspace, places };
}

/** The name that stands in `place` where `pattern` has any workspace. */
function workspaceIn(place: string, pattern: Told): string | undefined {
  if (!pattern) return undefined;
  const at = pattern.indexOf(ANY_WORKSPACE);
  const [before, after] = [pattern.slice(0, at), pattern.slice(at + 1)];
  if (at < 0 || !place.startsWith(before) || !place.endsWith(after)) return undefined;
  const name = place.slice(before.length, place.length - after.length);
  return name && !name.includes('/') && name !== DEFAULT_WORKSPACE ? name : undefined;
}

function matchPlace(
  { defaultPlace, namedPlace, mayBeRenamed }: StateIdentity,
  asked: string,
  place: string | null,
): Match {
  if (place === null) return UNTOLD;
  const workspace = place === defaultPlace ? DEFAULT_WORKSPACE : workspaceIn(place, namedPlace);
  if (workspace) return { kind: 'found', isSure: true, workspace, isDirect: workspace === asked };
  // The workspace that is read may be the one that leads to the owner's key.
  if (defaultPlace && workspaceIn(defaultPlace, place))
    return { kind: 'found', isSure: false, workspace, isDirect: false };
  const own = asked === DEFAULT_WORKSPACE ? defaultPlace : namedPlace;
  return own === null || mayBeRenamed ? UNTOLD : NONE;
}

export function compareStores(a: StateIdentity, b: StateIdentity): 'same' | 'open' | 'different' {
  const hasServers = a.server.length > 0 && b.server.length > 0;
  const settingsOf = ({ store, server }: StateIdentity): readonly Told[] =>
    hasServers ? [...store, ...server] : store;
  const [ours, theirs] = [settingsOf(a), settingsOf(b)];
  const differs = (value: Told, other: Told): boolean => !!value && !!other && value !== other;
  if (ours.some((value, i) => differs(value, theirs[i]))) return 'different';
  return ours.every((value, i) => value !== null && value === theirs[i]) ? 'same' : 'open';
}

/** Whether a data source reads a state of the root that has the backend `owner`. */
export function matchState(owner: StateIdentity, { identity, workspace, places }: StateRead): Match {
  if (!owner.type || !identity.type) return UNTOLD;
  if (owner.backend !== identity.backend) return NONE;
  const matches = [...places].map(([asked, place]) => matchPlace(owner, asked, place));
  if (matches.every(({ kind }) => kind === 'none')) return NONE;
  const stores = compareStores(owner, identity);
  if (stores === 'different') return NONE;
  const found = matches.find((match) => match.kind === 'found');
  if (!found) return UNTOLD;
  const isSure = stores === 'same' && matches.every((match) => match.kind === 'found' && match.isSure);
  return { ...found, isSure, workspace: workspace === undefined ? undefined : found.workspace };
}
