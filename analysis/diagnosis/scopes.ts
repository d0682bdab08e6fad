import { isLocalSource, joinPath, type Scope } from '../../parser/index.js';
import type { Analysis } from './analysis.js';

/** The root and its module calls, by path. None where the subject is no configuration. */
export const scopesOf = ({ subject }: Analysis): ReadonlyMap<string, Scope> =>
  subject.evaluated?.configuration.scopes ?? new Map();

/** The folder that a scope's files are in, or would be. */
export function folderOfScope({ module, caller }: Scope): string | undefined {
  const source = caller?.asked?.source;
  if (module || !source || !isLocalSource(source)) return module?.folder;
  return joinPath(caller.scope.module?.folder ?? '.', source);
}
