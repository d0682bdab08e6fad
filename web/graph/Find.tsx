import type { ReactNode } from 'react';
import { selectNode } from '../engine/index.js';
import { focusPane, showAnswer } from '../workspace/index.js';
import { NodeSearch } from './NodeSearch.js';

function turnToNode(id: string): void {
  showAnswer({});
  void selectNode(id, true);
  focusPane('graph');
}

export function Find(): ReactNode {
  return <NodeSearch id="find-node" label="Find by address" onChoose={turnToNode} />;
}
