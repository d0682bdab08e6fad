import type { EdgeKind } from '../../../parser/index.js';
import type { LegendEntry } from '../legend.js';
import type { GroupKind, ViewEdge, ViewNode } from '../view.js';

export type Side = 'before' | 'changes' | 'after';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Size {
  readonly x: number;
  readonly y: number;
}

/** A module, one file or service of a crowded module, or a family of these whose names begin alike. */
export interface MapFrame extends Rect {
  /** A module's id is its path. */
  readonly id: string;
  readonly kind: GroupKind;
  readonly name: string;
  readonly parent: MapFrame | undefined;
  readonly titleHeight: number;
}

export interface MapNode
  extends Rect, Pick<ViewNode, 'id' | 'kind' | 'name' | 'type' | 'missing' | 'onCycle' | 'state' | 'mark'> {
  /** The rest only pass values on, and have one line of text. */
  readonly isObject: boolean;
  readonly isAnswer: boolean;
  readonly frame: MapFrame | undefined;
}

export interface MapEdge extends Pick<ViewEdge, 'kind' | 'onCycle' | 'unconfirmed' | 'mark'> {
  readonly from: MapNode;
  readonly to: MapNode;
  readonly isAnswer: boolean;
  /** Whether a longer way joins its ends too. Known only in a small graph. */
  readonly isImplied: boolean;
}

/** The edges from one of the outermost frames to another, as their commonest kind. */
export interface MapBundle {
  readonly from: MapFrame;
  readonly to: MapFrame;
  readonly kind: EdgeKind;
  readonly count: number;
}

/** A whole graph with a place for each node. */
export interface GraphMap extends Size {
  readonly kind: 'map';
  /** Each comes before those inside it. */
  readonly frames: readonly MapFrame[];
  readonly nodes: readonly MapNode[];
  readonly edges: readonly MapEdge[];
  readonly bundles: readonly MapBundle[];
  /** The title of what the view shows, unless that is the whole graph. */
  readonly answer: string | undefined;
  /** How many nodes the filters leave out. */
  readonly hidden: number;
  readonly legend: readonly LegendEntry[];
}

export interface Refusal {
  readonly kind: 'too-large';
  readonly size: number;
  readonly limit: number;
}
