import { create } from 'zustand';
import type { FileDiff, Place } from '../../analysis/index.js';
import type { Side } from '../../analysis/view/map/index.js';
import { createWorkbench, type Workbench } from '../../analysis/workbench/index.js';
import type { ViewState } from './view-state.js';

export type Pane = 'source' | 'graph' | 'diagnosis';

export interface Notice {
  readonly tone: 'bad' | 'caution' | 'plain';
  readonly text: string;
  readonly actions?: readonly { readonly label: string; readonly run: () => void }[];
  readonly comparison?: readonly FileDiff[];
}

/** Each topic has one notice at a time, shown in this order. */
export const NOTICE_TOPICS = ['origin', 'disk', 'storage', 'variables', 'printed', 'input', 'fixing'] as const;
export type NoticeTopic = (typeof NOTICE_TOPICS)[number];

/** The `Workbench` part is kept as the draft, and only its functions change it. The rest lasts while the page does. */
export interface WorkspaceState extends Workbench {
  readonly activeFile: string;
  /** Counts the times that the workspace was replaced, after which the graph is laid out afresh. */
  readonly opening: number;
  /** Counts the times that error text was given, which then chooses the root. */
  readonly errorsGiven: number;
  readonly view: ViewState;
  /** Whether the Graph pane shows the map, and not the view. */
  readonly isMapShown: boolean;
  /** Whether it shows the timeline, as long as there is one. Never set together with the map. */
  readonly isTimelineShown: boolean;
  /** The side of a simulation that is on show. */
  readonly side: Side;
  /** The node or group that the camera should turn to. Each request is a new object. */
  readonly spotlight: { readonly id: string } | undefined;
  /** The source to scroll to and mark. */
  readonly revealed: Place | undefined;
  readonly pane: Pane;
  readonly notices: Readonly<Partial<Record<NoticeTopic, Notice>>>;
}

export const useWorkspace = create<WorkspaceState>(() => ({
  ...createWorkbench(),
  activeFile: 'main.tf',
  opening: 0,
  errorsGiven: 0,
  view: {},
  isMapShown: false,
  isTimelineShown: false,
  side: 'changes',
  spotlight: undefined,
  revealed: undefined,
  pane: 'source',
  notices: {},
}));

export function notify(topic: NoticeTopic, notice: Notice | undefined): void {
  const { notices } = useWorkspace.getState();
  if (notice ?? notices[topic]) useWorkspace.setState({ notices: { ...notices, [topic]: notice } });
}

// What was said about a fix holds for one revision.
useWorkspace.subscribe(({ revision }, before) => {
  if (revision !== before.revision) notify('fixing', undefined);
});

// A new simulation opens on its changes.
useWorkspace.subscribe(({ simulation, side }, before) => {
  if (simulation !== before.simulation && side !== 'changes') useWorkspace.setState({ side: 'changes' });
});
