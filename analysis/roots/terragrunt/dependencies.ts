import { folderOf, gap, isJsonPath, isUnitPath, joinPath, STACK_FILE, type Diagnostic } from '../../../parser/index.js';
import { isSensitive, stringOf, truthOf } from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import type { Layer, Wait } from './layer.js';
import type { UnitContext, UnitDependency } from './model.js';
import { textsIn } from './sections.js';
import { foldersAround, unitFileIn } from './stacked-files.js';

/** A path may name a unit's folder or its file. */
export const folderOfUnitAt = (path: string): string =>
  path.endsWith('.hcl') || isJsonPath(path) ? folderOf(path) : path;

/** Why no unit can be read at the path. Undefined where one can. */
function faultOfTarget(
  { files }: UnitContext,
  path: string,
  { site }: Wait,
  isGuessed: boolean,
): Diagnostic | undefined {
  if (unitFileIn(files, path) || (isUnitPath(path) && files.isFile(path))) return undefined;
  const start = `\`${site.attribute}\` names \`${path}\``;
  const open = (reason: string): Diagnostic => gap('warning', `${start}, ${reason}`, site);
  if (files.isFile(path)) return open('a file whose own dependencies are not read.');
  if (files.isFile(joinPath(path, STACK_FILE))) return open('which is a stack, so no order with its units is known.');
  const isNotGenerated = foldersAround(path).some(
    (folder) => files.copies.has(folder) && !files.copies.get(folder)?.source,
  );
  if (isNotGenerated) return open('which a stack has yet to download. Run `terragrunt stack generate`.');
  if (files.isOutside(path)) return open('which is not among these files. Open a folder that holds it too.');
  if (isGuessed)
    return open(
      'if the folder that was opened is the top of the repository, and no unit is there. Open the whole repository.',
    );
  return gap('error', `${start}, where there is no unit, so Terragrunt fails. Correct the path.`, site);
}

/** `isGuessed` says that a path may rest on a guess at the top of the repository. */
export function dependenciesOf(context: UnitContext, waits: readonly Wait[], isGuessed: boolean): UnitDependency[] {
  const { disk, unit, diagnostics } = context;
  const found = new Map<string, UnitDependency>();
  for (const wait of waits) {
    const { kind, site, isDoubtful, whileUnapplied, mocked } = wait;
    const written = isSensitive(wait.path) ? undefined : stringOf(wait.path);
    if (written === undefined) {
      const message = `The path in \`${site.attribute}\` depends on something that only Terragrunt can work out, so that edge is left out.`;
      diagnostics.push(gap('warning', message, site));
      continue;
    }
    if (written === '' && kind === 'implicit') {
      const message = `The path in \`${site.attribute}\` is empty, so it names no unit. Correct it, or set \`enabled = false\`.`;
      diagnostics.push(gap(isDoubtful ? 'warning' : 'error', message, site));
      continue;
    }
    const path = pathInWorkspace(disk, unit, written);
    const fault = faultOfTarget(context, path, wait, isGuessed);
    if (fault) diagnostics.push(isDoubtful ? { ...fault, severity: 'warning' } : fault);
    const folder = folderOfUnitAt(path);
    const key = JSON.stringify([folder, site]);
    if (!found.has(key) || !isDoubtful) found.set(key, { folder, kind, site, isDoubtful, whileUnapplied, mocked });
  }
  return [...found.values()];
}

/** Whether `run --all` may leave the unit out of both a plan and an apply. */
export function mayBeExcluded({ exclude }: Layer): boolean {
  if (!exclude || truthOf(exclude.get('if')?.value) === false) return false;
  const actions = textsIn(exclude.get('actions'));
  const covers = (command: string): boolean =>
    actions.some((action) => action === undefined || [command, 'all', 'all_except_output'].includes(action));
  return covers('plan') && covers('apply');
}
