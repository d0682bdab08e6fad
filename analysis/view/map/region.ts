import type { GraphNode } from '../../../parser/index.js';
import type { GroupKind } from '../view.js';

/** Holds either nodes or other regions. One without a title has no frame. */
export interface Region {
  readonly id: string;
  readonly title: { readonly kind: GroupKind; readonly name: string } | undefined;
  readonly nodes: readonly GraphNode[];
  readonly inner: readonly Region[];
}
