import {
  createModuleLoader,
  declarationOf,
  fileName,
  findRoots,
  folderOf,
  isConfigurationPath,
  joinPath,
  parseAddress,
  printAddress,
  relativePath,
  type Files,
  type Module,
} from '../../../parser/index.js';
import type { PickedPlan } from './sort.js';

/** Plans whose source is not the one that is open keep their own here. */
const OWN_SOURCES = '.unknot/plans';

function declares(module: Module | undefined, address: string): boolean {
  const parsed = parseAddress(address);
  const [call] = parsed.module;
  return !!module?.declarations.has(call ? `module.${call.name}` : printAddress(declarationOf(parsed)));
}

/** The root that declares most of what a plan changes; `preferred` where several do. Undefined if none has any. */
async function rootDeclaring(files: Files, outline: string, preferred: string): Promise<string | undefined> {
  const { parseOutline } = await import('../../../parser/plan/index.js');
  const { changes } = parseOutline('The plan', outline);
  const loader = createModuleLoader(files);
  let best: { root?: string; count: number } = { count: 0 };
  for (const root of [preferred, ...findRoots(loader)]) {
    const count = changes.filter(({ address }) => declares(loader.load(root), address)).length;
    if (count > best.count) best = { root, count };
  }
  return best.root;
}

/** The root whose files are the ones that the plan holds. */
function rootWithSource(files: Files, plan: Files, planRoot: string, preferred: string): string | undefined {
  const source = [...plan].filter(([path]) => isConfigurationPath(path));
  const hasSource = (root: string): boolean =>
    source.every(([path, text]) => files.get(joinPath(root, relativePath(planRoot, path))) === text);
  const loader = createModuleLoader(files);
  const count = source.filter(([path]) => folderOf(path) === planRoot).length;
  return [preferred, ...loader.folders].find((root) => hasSource(root) && loader.load(root)?.pathCount === count);
}

/** A plan's outline comes last among its files. */
const outlineOf = ({ files }: PickedPlan): [path: string, text: string] => [...files].at(-1) ?? ['', ''];

/** The root among `files` that has the plan's source or, for a plan without any, declares what it changes. */
export async function rootOfPlan(files: Files, plan: PickedPlan, preferred = '.'): Promise<string | undefined> {
  const [outlinePath, outline] = outlineOf(plan);
  if (plan.files.size === 1) return rootDeclaring(files, outline, preferred);
  return rootWithSource(files, plan.files, folderOf(outlinePath), preferred);
}

/**
 * Adds a plan to `files`, beside its source where that is among them, and returns the path of its outline. `isNamed`
 * puts the plan's own name into that path, to tell it from others.
 */
export async function placePlan(
  files: Map<string, string>,
  plan: PickedPlan,
  preferred: string,
  isNamed: boolean,
): Promise<string> {
  const [outlinePath, outline] = outlineOf(plan);
  const place = (folder: string): string => {
    const plain = joinPath(folder, fileName(outlinePath));
    const path = isNamed || files.has(plain) ? joinPath(folder, `${fileName(plan.path)}.${fileName(plain)}`) : plain;
    files.set(path, outline);
    return path;
  };
  const root = await rootOfPlan(files, plan, preferred);
  if (root !== undefined || plan.files.size === 1) return place(root ?? preferred);

  const home = [...files.keys()].some(isConfigurationPath) ? joinPath(OWN_SOURCES, plan.path) : '.';
  for (const [path, text] of plan.files) if (path !== outlinePath) files.set(joinPath(home, path), text);
  return place(joinPath(home, folderOf(outlinePath)));
}
