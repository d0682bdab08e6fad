import { BACKENDS, DEFAULT_WORKSPACE, withoutUser, type Backend } from '../../knowledge/index.js';
import { pathInWorkspace, type DiskPlace } from '../place.js';

/** A setting's text: undefined where it is left out, and null where it cannot be told. */
export type Told = string | null | undefined;

/** A backend, as a root or a data source configures it. */
export interface BackendSettings {
  /** Undefined where it cannot be told. */
  readonly type: string | undefined;
  /** A dot leads into a block or an object. */
  readonly get: (name: string) => Told;
  /** The settings that are seen to be given. */
  readonly names: readonly string[];
  /** Whether the server is the one that a provider names, and so any. */
  readonly isOnAnyServer?: boolean;
}

export const UNTOLD_BACKEND: BackendSettings = { type: undefined, get: () => null, names: [] };

/** Stands for the name of any workspace but the default one. */
export const ANY_WORKSPACE = '\0';

/** Where a backend keeps the states of its workspaces. */
export interface StateIdentity {
  readonly type: string | undefined;
  /** Undefined for a type that is not known. */
  readonly backend: Backend | undefined;
  /** In the order of the backend's own lists. */
  readonly store: readonly Told[];
  readonly server: readonly Told[];
  /** Undefined for a workspace that it cannot have. */
  readonly placeOf: (workspace: string) => Told;
  readonly defaultPlace: Told;
  readonly namedPlace: Told;
  /** Whether what completes the backend may also give its state another name. */
  readonly mayBeRenamed: boolean;
}

/** A query says how to log in. */
const withoutLogin = (text: string): string => withoutUser(text).replace(/\/?(\?.*)?$/, '');

/** Such as `__BUCKET__`, `#{bucket}#`, `{{ bucket }}` or `<bucket>`, which a pipeline replaces. */
const PLACEHOLDER = /__\w+__|[#$]\{.*\}|\{\{.*\}\}|<.*>/;

export function identityOf(settings: BackendSettings, disk: DiskPlace, folder: string): StateIdentity {
  const { type, isOnAnyServer } = settings;
  const backend = BACKENDS.get(type ?? '');
  const get = (name: string): Told => {
    const value = settings.get(name);
    // An empty setting is left for `-backend-config`, unless it takes a default away.
    if (value === '' && !backend?.defaults?.[name]) return undefined;
    return value && PLACEHOLDER.test(value) ? null : value;
  };
  const valueOf = (name: string): Told => (get(name) === undefined ? backend?.defaults?.[name] : get(name));
  const addressIn = (name: string): Told => {
    const value = valueOf(name);
    return value && withoutLogin(value);
  };
  const placeOf = (workspace: string): Told => {
    const used: Told[] = [];
    const setting = (name: string): string => {
      used.push(valueOf(name));
      return used.at(-1) ?? '';
    };
    const place = backend?.locate(setting, workspace);
    if (!backend || used.some((value) => typeof value !== 'string')) return null;
    return place && backend.isOnDisk ? pathInWorkspace(disk, folder, place) : place;
  };
  const [defaultPlace, namedPlace] = [placeOf(DEFAULT_WORKSPACE), placeOf(ANY_WORKSPACE)];
  const hasNoPlace = defaultPlace === undefined && namedPlace === undefined;
  const store = backend?.store ?? [];
  const isPartial = store.some((name) => valueOf(name) === undefined);
  return {
    type,
    backend,
    store: store.map((name) => addressIn(name) ?? null),
    server: isOnAnyServer ? [] : (backend?.server ?? []).map(addressIn),
    placeOf: hasNoPlace ? () => null : placeOf,
    defaultPlace: hasNoPlace ? null : defaultPlace,
    namedPlace,
    mayBeRenamed: isPartial && !!backend?.optionalName && get(backend.optionalName) === undefined,
  };
}
