import { joinPath, type Configuration } from '../../../../parser/index.js';
import type { Given } from '../../../predict/index.js';
import { folderOfRoot } from '../../other-roots.js';

/** `wanted`, with a number if the root has a folder of that name. */
export function freeFolder(configuration: Configuration, { runtime }: Given, wanted: string): string {
  const isTaken = (name: string): boolean => {
    const folder = joinPath(folderOfRoot(configuration), name);
    const holdsSource = [...configuration.files.keys()].some((path) => path.startsWith(`${folder}/`));
    return holdsSource || runtime.dataFiles.find(folder, true, () => true).length > 0;
  };
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}
