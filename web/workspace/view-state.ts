import type { Selection } from '../../analysis/sharing/index.js';
import type { ViewRequest } from '../../analysis/index.js';

export type ViewState = Omit<ViewRequest, 'room'>;

export function isFiltered({ hiddenKinds, provider, module }: ViewState): boolean {
  return !!hiddenKinds?.length || !!provider || !!module;
}

export const NO_FILTER: ViewState = { hiddenKinds: [], provider: undefined, module: undefined };

/** Takes back whatever question the picture answers. */
export const NO_QUESTION: ViewState = {
  chain: undefined,
  trace: undefined,
  focus: undefined,
  pinned: undefined,
  chosenEdge: undefined,
};

/** The view with which a workspace or a root opens: one that shows what is selected. */
export function openingView(selection: Selection | undefined): ViewState {
  switch (selection?.kind) {
    case 'cycle':
      return { cycleMember: selection.id };
    case 'edge':
      return { cycleMember: selection.path[0] };
    case 'node':
      return { pinned: [selection.id] };
    default:
      return {};
  }
}
