// What an old revision lacks of its own, and what it has of today's.
import { folderOfScope, listed, scopesOf, type Analysis, type Earlier, type Project } from '../../analysis/index.js';
import {
  createModuleLoader,
  folderOf,
  isBorrowedPath,
  isWithinFolder,
  sourceKey,
  type Scope,
} from '../../parser/index.js';
import type { OldProject } from './old-project.js';
import { renamedPath } from './renamed-roots.js';

const MOST_NAMED = 5;

const askedBy = ({ caller }: Scope): string => (caller?.asked ? sourceKey(caller.asked) : '');

/**
 * The old project without the downloads that its calls have no claim to. Even a copy that fits the old call, as one
 * in a range of versions, may be the very release that the branch has moved to. Undefined where there are none.
 */
export function withoutTodaysDownloads(old: OldProject, then: Analysis, now: Analysis): Project | undefined {
  const { project, source, renames, pinned } = old;
  const claims = new Set(
    [...scopesOf(now).values()].flatMap((scope) =>
      scope.module ? [`${renamedPath(renames, scope.module.folder)}\n${askedBy(scope)}`] : [],
    ),
  );
  const isUnclaimed = (folder: string, asked: string): boolean =>
    isBorrowedPath(`${folder}/`) &&
    !claims.has(`${folder}\n${asked}`) &&
    !pinned.some((home) => isWithinFolder(folder, home)) &&
    project.loader.pathsIn(folder).some(source.standsIn);
  const unclaimed = new Set(
    [...scopesOf(then).values()].flatMap((scope) =>
      scope.module && isUnclaimed(scope.module.folder, askedBy(scope)) ? [scope.module.folder] : [],
    ),
  );
  if (!unclaimed.size) return undefined;
  const files = new Map([...project.loader.files].filter(([path]) => !unclaimed.has(folderOf(path))));
  return { ...project, loader: createModuleLoader(files, project.loader.modules), derived: new Map() };
}

/** The downloads that are opaque then, and that are others now or no longer opaque. A unit's own module may be one. */
function movedScopes(then: readonly Scope[], now: ReadonlyMap<string, Scope>): Scope[] {
  return then.filter((scope) => {
    const today = now.get(scope.path);
    if (!today || folderOfScope(scope) !== undefined) return false;
    if (!scope.caller) return isBorrowedPath(`${today.module?.folder ?? '.'}/`);
    return today.module !== undefined || askedBy(today) !== askedBy(scope);
  });
}

/** `then` is undefined for a root that was not there, or could not be read. */
export function shortcomingsOf(
  { project, source }: OldProject,
  root: string,
  then: Analysis | undefined,
  now: Analysis,
  revision: string,
): Pick<Earlier, 'unseenCalls' | 'unbuilt' | 'assumed'> {
  const scopes = then ? [...scopesOf(then).values()] : [];
  const folders = new Set([root, ...scopes.flatMap((scope) => folderOfScope(scope) ?? [])]);
  const skipped = project.skipped.filter(({ path }) => folders.has(path) || folders.has(folderOf(path)));
  const lostFolders = new Set<string | undefined>(skipped.flatMap(({ path }) => [path, folderOf(path)]));
  const lost = scopes.filter((scope) => !scope.module && lostFolders.has(folderOfScope(scope)));
  const moved = movedScopes(scopes, scopesOf(now));

  const named = project.variables.flatMap((setting) => ('file' in setting ? [setting.file] : []));
  const read = [...[...folders].flatMap(project.loader.pathsIn), ...project.dataFiles.used().texts.keys()];
  const isOwn = (path: string): boolean => [...folders].some((folder) => isWithinFolder(path, folder));
  const standIns = [...new Set([...read.filter(isOwn), ...named])].filter(
    (path) => !isBorrowedPath(path) && source.standsIn(path),
  );

  const consequence = 'so what it held then may be reported as new.';
  return {
    unseenCalls: [...moved, ...lost].map(({ path }) => path),
    unbuilt: [
      ...moved.map(
        ({ path }) =>
          `What \`${path || root}\` asked for at \`${revision}\` is not at hand, ${consequence} \`--get\` downloads a tag, a commit or an exact version.`,
      ),
      ...skipped.map(
        ({ path, reason }) => `\`${path}\` ${reason}, and cannot be rebuilt for \`${revision}\`, ${consequence}`,
      ),
    ],
    assumed: standIns.length
      ? [`Git does not hold ${listed(standIns, MOST_NAMED)}, so today's text is taken for \`${revision}\` too.`]
      : [],
  };
}
