// Where the authors of a folder put modules, variables, outputs and requirements.
import {
  addToGroup,
  distinct,
  fileName,
  folderOf,
  isJsonPath,
  isLocalSource,
  isOverridePath,
  isWithinFolder,
  joinPath,
  sourceOfCall,
  type Module,
  type SourceFile,
} from '../../../../parser/index.js';
import { isGenerated } from '../../generated.js';

export type BlockType = 'variable' | 'output' | 'terraform' | 'locals';

const USUAL_NAMES = { variable: 'variables', output: 'outputs', terraform: 'versions', locals: 'main' } as const;
const SETTINGS_FILE = /^(versions?|terraform|providers?)$/;

export const editableFiles = ({ files }: Module): SourceFile[] =>
  files.filter(({ path, text }) => !isJsonPath(path) && !isOverridePath(path) && !isGenerated(text));

export const stemOf = (path: string): string => fileName(path).replace(/\.(tf|tofu)$/, '');

/** The folders of the local modules that it calls. */
export function calledFolders(module: Module): string[] {
  const sources = module.calls.flatMap((call) => sourceOfCall(module, call)?.source ?? []);
  return distinct(sources.filter(isLocalSource).map((source) => joinPath(module.realFolder, source)));
}

/** Beside most of the modules that the caller has already, and else in `modules/`. */
export function newFolderFor(
  caller: Module,
  isRoot: boolean,
  name: string,
  isFree: (folder: string) => boolean,
): string {
  const byParent = new Map<string, string[]>();
  // A module that is not there is fetched or generated, and a new one beside it would never be committed.
  for (const folder of calledFolders(caller).filter((each) => !isFree(each)))
    if (isWithinFolder(folder, '.') && !isWithinFolder(caller.realFolder, folder))
      addToGroup(byParent, folderOf(folder), folder);
  const [usual] = [...byParent].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  const around = folderOf(caller.realFolder);
  const isAmongModules = !isRoot && fileName(around) === 'modules';
  const parent = usual ?? (isAmongModules ? around : joinPath(caller.realFolder, 'modules'));
  let folder = joinPath(parent, name);
  for (let number = 2; !isFree(folder); number++) folder = joinPath(parent, `${name}-${number}`);
  return folder;
}

/** The name of the file that a module keeps for such blocks, which is `main` if they stand among its objects. */
function stemIn(module: Module, type: BlockType): string | undefined {
  const holders = editableFiles(module).filter(({ parsed }) => parsed.blocks.some((block) => block.type === type));
  const apart = holders.filter(({ parsed }) => !parsed.blocks.some((block) => /^(resource|module)$/.test(block.type)));
  const stems = apart.map(({ path }) => stemOf(path));
  if (!stems.length) return holders.length ? 'main' : undefined;
  const usual = USUAL_NAMES[type];
  if (type === 'locals') return stems.includes(type) ? type : usual;
  const isFitting = (stem: string): boolean =>
    type === 'terraform' ? SETTINGS_FILE.test(stem) : /^_?(var(iable)?s?|inputs?|outputs?)$/.test(stem);
  return stems.includes(usual) ? usual : (stems.find(isFitting) ?? usual);
}

/** A file of the module by its name, which need not exist. `models` are the modules whose habit counts, the first most. */
export function fileNamed(module: Module, stem: string, models: readonly Module[]): string {
  const own = editableFiles(module).find(({ path }) => stemOf(path) === stem);
  const files = models.map(editableFiles).find(({ length }) => length) ?? [];
  const extension = files.length && files.every(({ path }) => path.endsWith('.tofu')) ? 'tofu' : 'tf';
  const isTaken = module.files.some(({ path }) => stemOf(path) === stem);
  return own?.path ?? joinPath(module.folder, `${stem}${isTaken ? '_extra' : ''}.${extension}`);
}

/** The file for resources that come from one of this name. */
export function fileForObjects(module: Module, former: string | undefined, models: readonly Module[]): string {
  const files = editableFiles(module);
  const named = (stem: string): SourceFile | undefined => files.find(({ path }) => stemOf(path) === stem);
  const holder = files.findLast(({ parsed }) => parsed.blocks.some(({ type }) => /^(resource|module)$/.test(type)));
  return (named(stemOf(former ?? 'main')) ?? named('main') ?? holder)?.path ?? fileNamed(module, 'main', models);
}

/** The file for the first block of a type. It is one of its own if any of the models has such a file. */
export function fileFor(module: Module, type: BlockType, models: readonly Module[]): string {
  const usual = USUAL_NAMES[type];
  const hasUsual = type !== 'locals' && editableFiles(module).some(({ path }) => stemOf(path) === usual);
  const stems = models.flatMap((model) => stemIn(model, type) ?? []);
  const stem = hasUsual ? usual : (stems.find((each) => each !== 'main') ?? stems[0] ?? usual);
  return stem === 'main' ? fileForObjects(module, undefined, models) : fileNamed(module, stem, models);
}
