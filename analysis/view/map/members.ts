import { isWithinModule } from '../../../parser/index.js';
import type { Analysis } from '../../diagnosis/index.js';
import { canBeChosen } from '../../impact/index.js';
import { isObject } from '../excerpt.js';

export interface Members {
  readonly ids: readonly string[];
  /** Those that a scenario can change. */
  readonly changeable: readonly string[];
}

/** The nodes that these ids stand for, where a module's path stands for the objects in it. */
export function membersOf({ graph, subject }: Analysis, ids: readonly string[]): Members {
  const named = new Set(ids);
  const paths = ids.filter((id) => !graph.byId.has(id));
  const members = graph.nodes.filter(
    (node) => named.has(node.id) || (paths.some((path) => isWithinModule(node.module, path)) && isObject(node)),
  );
  const changeable = subject.evaluated ? members.filter((node) => canBeChosen('change', node)) : [];
  return { ids: members.map(({ id }) => id), changeable: changeable.map(({ id }) => id) };
}
