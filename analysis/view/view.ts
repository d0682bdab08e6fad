import type { EdgeKind, NodeKind } from '../../parser/index.js';
import type { Effect } from '../impact/index.js';
import type { ReadPhase } from '../timing/index.js';

export interface Focus {
  readonly id: string;
  readonly direction: 'needs' | 'neededBy' | 'both';
  readonly depth: number;
}

export interface ViewOptions {
  /** Show this cycle's shortest loop and its neighbours, and not the whole graph. */
  readonly cycle?: number | undefined;
  /** Show only these nodes and their neighbours. */
  readonly around?: readonly string[] | undefined;
  readonly focus?: Focus | undefined;
  /** Show locals, variables and outputs too. */
  readonly values?: boolean | undefined;
  /** The user's choices for modules; the others fold by size. */
  readonly folded?: ReadonlyMap<string, boolean> | undefined;
  /** Nodes to show whatever would hide them. */
  readonly pinned?: readonly string[] | undefined;
  readonly hiddenKinds?: readonly NodeKind[] | undefined;
  readonly provider?: string | undefined;
  readonly module?: string | undefined;
}

type Mark = 'added' | 'removed';

export interface ViewNode {
  /** A folded module's id is its path. */
  readonly id: string;
  readonly kind: NodeKind;
  readonly lines: readonly string[];
  readonly group: string | undefined;
  readonly folded: boolean;
  readonly missing: boolean;
  readonly onCycle: boolean;
  readonly read?: ReadPhase | undefined;
  readonly effect?: Effect['effect'] | undefined;
  readonly mark?: Mark | undefined;
}

export interface ViewEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  /** The node ids of the real path that it stands for, both ends included. */
  readonly path: readonly string[];
  readonly label: string;
  readonly onCycle: boolean;
  readonly unconfirmed: boolean;
  readonly mark?: Mark | undefined;
}

/** An unfolded module. */
export interface ViewGroup {
  readonly id: string;
  readonly label: string;
  readonly group: string | undefined;
}

/** The part of a graph that is worth drawing. */
export interface View {
  readonly nodes: readonly ViewNode[];
  readonly edges: readonly ViewEdge[];
  readonly groups: readonly ViewGroup[];
  readonly hidden: {
    readonly objects: number;
    readonly values: number;
    readonly impliedEdges: number;
    readonly overflow: number;
  };
}
