import { isInputPath } from '../../parser/index.js';
import { isVariablesFile } from '../sharing/index.js';

const folderIsRead = (path: string): boolean => isInputPath(path.replace(/[^/]*$/, 'main.tf'));

/** For a file that was found in a folder or a zip. Any variable file is, since the user may choose it later. */
export function isWorthReading(path: string): boolean {
  return isInputPath(path) || (isVariablesFile(path) && folderIsRead(path));
}

/** State and plans, which a user may expect to be read with the folder that holds them. */
export function isWorthNaming(path: string): boolean {
  return (
    /(\.tfstate(\.backup)?|(^|[/.])tfplan(\.json)?)$/.test(path) && folderIsRead(path) && !path.includes('.terraform/')
  );
}
