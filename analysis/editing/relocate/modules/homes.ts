// The modules that a move leads out of, through and into, as a tree.
import {
  parseAddress,
  type Configuration,
  type Declaration,
  type Module,
  type Scope,
} from '../../../../parser/index.js';
import { refuse } from '../relocation.js';
import { newFolderFor } from './habits.js';

export interface Home {
  /** Its address, which is empty for the root. */
  readonly path: string;
  /** The name of its call. */
  readonly name: string;
  readonly parent: Home | undefined;
  /** Undefined for a module that the move makes. */
  readonly scope: Scope | undefined;
  /** Empty for a module that the move makes. */
  readonly module: Module;
}

/** By path, callers first. */
export type Homes = ReadonlyMap<string, Home>;

export const callOf = ({ scope }: Home): Declaration | undefined => scope?.caller?.call;

export const nameOfHome = ({ path }: Home): string => (path ? `\`${path}\`` : 'the root module');

/** The home and those around it, innermost first. */
export function lineageOfHome(home: Home): Home[] {
  const line = [];
  for (let each: Home | undefined = home; each; each = each.parent) line.push(each);
  return line;
}

export const isInside = (inner: Home, outer: Home): boolean => lineageOfHome(inner).includes(outer);

/** The modules whose borders lie between two, in the order that they are crossed. */
export function wayBetween(from: Home, to: Home): { left: Home[]; entered: Home[] } {
  return {
    left: lineageOfHome(from).filter((home) => !isInside(to, home)),
    entered: lineageOfHome(to)
      .filter((home) => !isInside(from, home))
      .reverse(),
  };
}

export function distance(from: Home, to: Home): number {
  const { left, entered } = wayBetween(from, to);
  return left.length + entered.length;
}

function emptyModule(folder: string): Module {
  return {
    folder,
    realFolder: folder,
    files: [],
    pathCount: 0,
    declarations: new Map(),
    calls: [],
    typeGroups: [],
    imports: [],
    moves: [],
    edges: [],
    requirements: new Map(),
    diagnostics: [],
    derived: new Map(),
  };
}

/** The modules at `paths`, and those around them. One that is not there gets a folder that `isFree` accepts. */
export function homesOf(
  { root, scopes }: Configuration,
  paths: readonly string[],
  isFree: (folder: string) => boolean,
): Homes {
  const module = root.module ?? refuse('the root module is missing');
  const top: Home = { path: '', name: '', parent: undefined, scope: root, module };
  const homes = new Map([['', top]]);
  const isUnused = (folder: string): boolean =>
    isFree(folder) && [...homes.values()].every((home) => home.module.folder !== folder);
  const childOf = (parent: Home, name: string): Home => {
    const path = `${parent.path}${parent.path && '.'}module.${name}`;
    const scope = scopes.get(path);
    if (scope && (!scope.module || scope.downloaded))
      refuse(`\`${path}\` is downloaded or missing, and so not yours to edit`, scope.caller?.call.span);
    const home = homes.get(path) ?? {
      path,
      name,
      parent,
      scope,
      module: scope?.module ?? emptyModule(newFolderFor(parent.module, !parent.parent, name, isUnused)),
    };
    homes.set(path, home);
    return home;
  };
  for (const path of new Set(paths))
    if (path) parseAddress(path).module.reduce((parent, { name }) => childOf(parent, name), top);
  return homes;
}
