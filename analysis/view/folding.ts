import { parentModule, type GraphNode } from '../../parser/index.js';

/** The modules of a level are unfolded together, while the picture stays within this many nodes. */
const COMFORTABLE = 24;

/** The module that a node is drawn in. A call with no source is a node of its caller. */
export const homeOf = ({ module, kind, missing }: GraphNode): string =>
  kind === 'module' && missing ? parentModule(module) : module;

export function ancestorsOf(path: string): string[] {
  return path ? [...ancestorsOf(parentModule(path)), path] : [];
}

/** Decides which modules are folded, and returns the folded module that stands for each path, if one does. */
export function chooseFolds(
  shown: readonly GraphNode[],
  mustSee: Iterable<GraphNode>,
  choices: ReadonlyMap<string, boolean> | undefined,
): (path: string) => string | undefined {
  const parts = new Map<string, Set<GraphNode | string>>([['', new Set()]]);
  const add = (path: string, part: GraphNode | string): void => {
    if (!parts.has(path)) add(parentModule(path), path);
    parts.set(path, (parts.get(path) ?? new Set<GraphNode | string>()).add(part));
  };
  for (const node of shown) add(homeOf(node), node);
  const forced = new Set([...mustSee].flatMap((node) => ancestorsOf(homeOf(node))));
  const open = new Set(['']);
  const sizeOf = (path: string): number => parts.get(path)?.size ?? 0;
  let count = sizeOf('');
  for (const path of open) {
    const children = [...(parts.get(path) ?? [])].filter((part) => typeof part === 'string');

    const growth = children.reduce((sum, child) => sum + (forced.has(child) ? 0 : sizeOf(child) - 1), 0);
    // A lone folded module would be no picture at all.
    const hasRoom = count === 1 || count + growth <= COMFORTABLE;
    if (hasRoom) count += growth;
    const isFolded = (child: string): boolean => choices?.get(child) ?? (!hasRoom && !forced.has(child));
    for (const child of children) if (!isFolded(child)) open.add(child);
  }
  const folds = new Map<string, string | undefined>();
  return (path) => {
    if (!folds.has(path))
      folds.set(
        path,
        ancestorsOf(path).find((ancestor) => !open.has(ancestor) && parts.has(ancestor)),
      );
    return folds.get(path);
  };
}
