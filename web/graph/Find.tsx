import type { ReactNode } from 'react';
import { selectNode } from '../engine/index.js';
import { focusPane, selectAlso, showAnswer, showNode } from '../workspace/index.js';
import { NodeSearch } from './NodeSearch.js';

/** Adding to the selection leaves the focus in the field, for the next one. */
function turnToNode(id: string, isAdded: boolean): void {
  if (isAdded) {
    selectAlso([id]);
    return showNode(id);
  }
  showAnswer({});
  void selectNode(id, true);
  focusPane('graph');
}

export function Find(): ReactNode {
  return <NodeSearch id="find-node" label="Find by address" onChoose={turnToNode} />;
}
