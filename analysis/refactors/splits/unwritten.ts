// Waits that no reference gives, such as a tie by name. A cut must respect them as it does the written ones.
import { distinct, type Configuration, type Declaration } from '../../../parser/index.js';
import { isManaged, unitOf } from '../../editing/index.js';

/** By node ids, as a finding has them. */
export interface Need {
  readonly node: string;
  readonly needs?: readonly string[] | undefined;
}

/** Between two of the root's own resources and module calls. */
export interface UnwrittenWait {
  readonly waiter: Declaration;
  readonly target: Declaration;
}

export function unwrittenWaits(configuration: Configuration, all: readonly Need[]): UnwrittenWait[] {
  const managedAt = (id: string): Declaration[] => {
    const node = configuration.graph.byId.get(id);
    const unit = node && unitOf(configuration, node);
    return unit && isManaged(unit) ? [unit] : [];
  };
  return all.flatMap(({ node, needs = [] }) =>
    managedAt(node).flatMap((waiter) => distinct(needs.flatMap(managedAt)).map((target) => ({ waiter, target }))),
  );
}
