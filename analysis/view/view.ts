import type { EdgeKind, NodeKind } from '../../parser/index.js';
import type { Category } from '../knowledge/index.js';
import type { NodeState } from './states.js';

export interface Focus {
  readonly id: string;
  readonly direction: 'needs' | 'neededBy' | 'both';
  readonly depth: number;
}

/** Nodes that follow from each other, such as a traced path or the causes of a deferred read. */
export interface Chain {
  readonly title: string;
  readonly ids: readonly string[];
  /** Whether its edges are numbered, as the steps of a trace are in the text. */
  readonly isNumbered?: boolean;
  /** Set where the nodes branch from a common cause, and do not follow each other. */
  readonly branches?: boolean;
  /** The ids of the findings whose missing edges it shows. */
  readonly findings?: readonly string[];
}

export interface ViewOptions {
  /** Show this cycle's shortest loop and its neighbours, and not the whole graph. */
  readonly cycle?: number | undefined;
  /** Show only these nodes and their neighbours. */
  readonly around?: readonly string[] | undefined;
  readonly chain?: Chain | undefined;
  readonly focus?: Focus | undefined;
  /** Show only what the scenario's replacements and changes reach. */
  readonly impact?: boolean | undefined;
  /** Show locals, variables and outputs too. */
  readonly values?: boolean | undefined;
  /** Show providers with literal settings too, and every edge to a provider. */
  readonly providers?: boolean | undefined;
  /** Show the edges that others imply too. */
  readonly implied?: boolean | undefined;
  /** Show every missing edge, and not only the first few. */
  readonly missing?: boolean | undefined;
  /** Show what a plan leaves unchanged too. */
  readonly unchanged?: boolean | undefined;
  /** How many boxes can be read at once. With it, a crowded module is grouped by file or service. */
  readonly room?: number | undefined;
  /** The user's choices for groups; the others fold by size. */
  readonly folded?: ReadonlyMap<string, boolean> | undefined;
  /** Open every module, and make no other groups. */
  readonly unfolded?: boolean | undefined;
  /** Nodes to show whatever would hide them. */
  readonly pinned?: readonly string[] | undefined;
  /** The node ids along an edge to show even if others imply it. */
  readonly chosenEdge?: readonly string[] | undefined;
  readonly hiddenKinds?: readonly NodeKind[] | undefined;
  readonly provider?: string | undefined;
  readonly module?: string | undefined;
}

export type Mark = 'added' | 'removed';
export type GroupKind = 'module' | 'file' | 'service' | 'type' | 'batch';

/** What a folded group holds. */
export interface Fold {
  readonly kind: GroupKind;
  readonly size: number;
}

export interface ViewNode {
  /** A folded module's id is its path. */
  readonly id: string;
  readonly kind: NodeKind;
  readonly name: string;
  /** The line below the name: an object's type, or a folded group's size. */
  readonly type: string;
  /** A third line, or empty: the module where no frame shows it, or what is wrong inside a folded group. */
  readonly remark: string;
  readonly category?: Category | undefined;
  readonly group: string | undefined;
  readonly fold?: Fold | undefined;
  readonly missing?: 'declaration' | 'source' | undefined;
  /** Set where a finding asks for a wait of it, or of what it holds, whether or not that edge is drawn. */
  readonly lacksWait?: boolean | undefined;
  readonly onCycle: boolean;
  readonly state?: NodeState | undefined;
  readonly mark?: Mark | undefined;
}

export interface ViewEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  /** The node ids of a real path that it stands for, both ends included. */
  readonly path: readonly string[];
  /** Its number along a loop or a trace, and there the argument that makes it. */
  readonly step?: { readonly number: number; readonly attribute: string } | undefined;
  /** At a folded group, how many edges it stands for. Counting stops early in a huge graph. */
  readonly bundle?: { readonly count: number; readonly isExact: boolean } | undefined;
  /** Set on a wait that a finding asks for. It is no edge of the graph, and its `path` has only its ends. */
  readonly missing?: 'labelled' | 'plain' | undefined;
  readonly onCycle: boolean;
  readonly unconfirmed: boolean;
  readonly mark?: Mark | undefined;
}

/** An open group, drawn as a frame around its members. */
export interface ViewGroup {
  readonly id: string;
  readonly kind: GroupKind;
  readonly name: string;
  readonly group: string | undefined;
}

export type ExcerptKind = 'whole' | 'loop' | 'chain' | 'focus' | 'impact';

/** The part of a graph that is worth drawing. */
export interface View {
  readonly excerpt: ExcerptKind;
  /** What the picture shows, with code between backticks. */
  readonly title: string;
  readonly nodes: readonly ViewNode[];
  readonly edges: readonly ViewEdge[];
  readonly groups: readonly ViewGroup[];
  /** The provider prefix that the types share and leave out, such as `aws_`. */
  readonly prefix: string;
  /** The node that an answer is read from. */
  readonly start?: string | undefined;
  readonly hidden: {
    readonly objects: number;
    readonly values: number;
    readonly unchanged: number;
    readonly impliedEdges: number;
    readonly missingEdges: number;
    readonly overflow: number;
  };
}
