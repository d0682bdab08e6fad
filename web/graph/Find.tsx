import type { ReactNode } from 'react';
import { selectNode } from '../engine/index.js';
import { NodeSearch } from './NodeSearch.js';

export function Find(): ReactNode {
  return <NodeSearch id="find-node" label="Find by address" onChoose={(id) => void selectNode(id, true)} />;
}
