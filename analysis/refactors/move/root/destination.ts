// The two roots of a move must each be one of its own, with a state that is simply its folder's.
import {
  buildWith,
  folderOf,
  InputError,
  isBorrowedPath,
  isConfigurationPath,
  isWithinFolder,
  joinPath,
  relativePath,
  type Configuration,
} from '../../../../parser/index.js';
import { lineOf, listed, refuse, type ExistingRoot } from '../../../editing/index.js';
import { folderOfRoot, type Original } from '../../other-roots.js';
import { intakesOf } from './neighbours.js';

/** Throws `Immovable`. */
export function checkOrigin({ configuration, repository, run }: Original): void {
  const own = folderOfRoot(configuration);
  if (run.given.inputs || repository.isOfUnit(own))
    refuse(
      'Terragrunt gives this root its backend and its inputs, and a second unit would need its own. Move the blocks into a module, and give that a unit',
    );
  const callers = repository.rootsReaching([own]).filter((root) => root !== own);
  if (callers.length) refuse(`this root is also a module of ${listed(callers, 2)}, which would lose what moves`);
}

function checkNotCalled({ configuration, repository }: Original, root: string, folder: string): void {
  const call = [...configuration.scopes.values()].find(({ module }) => module?.folder === root);
  const callers = repository.rootsReaching([root]).filter((each) => each !== root);
  if (call?.caller)
    refuse(
      `\`${folder}\` is the source of \`${call.path}\`, and no root. To move there, move into \`${call.path}\``,
      lineOf(call.caller.call),
    );
  if (callers.length) refuse(`\`${folder}\` is a module that ${listed(callers, 2)} calls, and no root`);
  if (repository.isOfUnit(root)) refuse(`Terragrunt gives \`${folder}\` its backend and its inputs`);
}

function checkWhole({ diagnostics }: Configuration, folder: string): void {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) refuse(`\`${folder}\` has an error. ${error.message.replace(/\.$/, '')}`, error.span);
}

/** The root that is in the folder, or else the folder in its plain form. Throws `Immovable` or an `InputError`. */
export function destinationOf(before: Original, written: string): ExistingRoot | string {
  const { configuration, repository } = before;
  const own = folderOfRoot(configuration);
  const root = joinPath(own, written.replaceAll('\\', '/'));
  if (/^([/\\~]|\w:)/.test(written))
    throw new InputError("Give the other root's folder from this one's, as in `../network`.");
  if (root === own) throw new InputError('That is where it is already. Name another folder.');
  if (isBorrowedPath(`${root}/main.tf`))
    throw new InputError(`\`${written}\` is a folder for downloaded code. Name another.`);
  const folder = relativePath(own, root);
  if (!isWithinFolder(root, '.'))
    refuse(`\`${folder}\` lies outside what was opened. Open a folder that holds both roots`);
  checkNotCalled(before, root, folder);

  const module = configuration.loader.load(root);
  if (!module) {
    const isUnread = [...repository.loader().files.keys()].some(
      (path) => folderOf(path) === root && isConfigurationPath(path),
    );
    if (isUnread) refuse(`\`${folder}\` holds configuration that was not opened. Open a folder that holds both roots`);
    return folder;
  }
  const theirs = buildWith(configuration.loader, root);
  checkWhole(theirs, folder);
  return {
    folder,
    configuration: theirs,
    module,
    takes: intakesOf(before, root, own),
    gives: intakesOf(before, own, root),
  };
}
