import type { KeyboardEvent } from 'react';
import { selectNode } from '../engine/index.js';
import { selectAlso, useWorkspace } from '../workspace/index.js';
import { stepFrom, type Steppable, type Way } from './stepping.js';

const PAN = 80;
const PANS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [PAN, 0],
  ArrowRight: [-PAN, 0],
  ArrowUp: [0, PAN],
  ArrowDown: [0, -PAN],
};
const WAYS: Readonly<Record<string, Way>> = { j: 'dependency', k: 'dependent', n: 'sibling' };

/** The keys that the view and the map share. With Shift, a step adds to the selection. */
export function followKey(
  event: KeyboardEvent,
  graph: Steppable,
  panBy: (x: number, y: number) => void,
  turnTo: (id: string) => void,
): void {
  const [pan, way] = [PANS[event.key], WAYS[event.key.toLowerCase()]];
  if (event.ctrlKey || event.metaKey || event.altKey || !(pan ?? way)) return;
  event.preventDefault();
  if (pan) return panBy(...pan);
  const { selection } = useWorkspace.getState();
  const next = way && stepFrom(graph, selection?.kind === 'node' ? selection.id : undefined, way);
  if (next === undefined) return;
  if (event.shiftKey) selectAlso([next]);
  else void selectNode(next);
  turnTo(next);
}
