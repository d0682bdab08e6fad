import { parentModule, type GraphNode } from '../../parser/index.js';

/** Modules are unfolded, smallest first, while the picture stays within this many nodes. */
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
    const children = [...(parts.get(path) ?? [])]
      .filter((part) => typeof part === 'string')
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    for (const child of children) {
      // A lone folded module would be no picture at all.
      if (choices?.get(child) ?? !(forced.has(child) || count === 1 || count + sizeOf(child) - 1 <= COMFORTABLE))
        continue;
      open.add(child);
      // The user's own choice must not fold anything else.
      if (!choices?.has(child) && !forced.has(child)) count += sizeOf(child) - 1;
    }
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
