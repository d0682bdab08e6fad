import { create } from 'zustand';
import type { Place, ViewOptions } from '../../analysis/index.js';
import { EMPTY_SNAPSHOT, type Snapshot } from '../../analysis/sharing/index.js';

export type Pane = 'source' | 'graph' | 'diagnosis';

export interface Notice {
  readonly tone: 'bad' | 'caution' | 'plain';
  readonly text: string;
  readonly actions?: readonly { readonly label: string; readonly run: () => void }[];
}

export interface ViewState extends Omit<ViewOptions, 'cycle' | 'around'> {
  /** The whole graph, even when there is a cycle to show. */
  readonly whole?: boolean;
  /** A member of the cycle to show. */
  readonly cycleMember?: string | undefined;
}

/** The `Snapshot` part is stored and shared. The rest lasts until the page is closed. */
export interface WorkspaceState extends Snapshot {
  readonly activeFile: string;
  /** What Undo goes back to, latest last. */
  readonly history: readonly Snapshot[];
  /** Counts the times that the workspace was replaced, after which the graph is laid out afresh. */
  readonly opening: number;
  readonly view: ViewState;
  /** A chain of nodes to light in the graph. */
  readonly lit: readonly string[];
  /** The source to scroll to and mark. */
  readonly revealed: Place | undefined;
  readonly pane: Pane;
  readonly notices: Readonly<Partial<Record<'input' | 'origin' | 'storage', Notice>>>;
}

export const useWorkspace = create<WorkspaceState>(() => ({
  ...EMPTY_SNAPSHOT,
  activeFile: 'main.tf',
  history: [],
  opening: 0,
  view: {},
  lit: [],
  revealed: undefined,
  pane: 'source',
  notices: {},
}));

export function snapshotOf({ files, root, scenario, replace, selection, simulation }: Snapshot): Snapshot {
  return { files, root, scenario, replace, selection, simulation };
}

export function isFiltered({ hiddenKinds, provider, module }: ViewState): boolean {
  return !!hiddenKinds?.length || !!provider || !!module;
}
