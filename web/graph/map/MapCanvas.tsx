import {
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import { counted } from '../../../analysis/index.js';
import { selectedIds } from '../../../analysis/sharing/index.js';
import type { GraphMap } from '../../../analysis/view/map/index.js';
import { useWorkspace } from '../../workspace/index.js';
import { followKey } from '../keys.js';
import type { MapCamera } from './camera.js';
import { DragHint } from './DragHint.js';
import { listenForDrags, type Drag } from './dragging.js';
import { createDrawing, type Drawing } from './drawing.js';
import { listenForGestures } from './gestures.js';

interface Props {
  readonly map: GraphMap;
  /** Differs whenever the map is arranged afresh, and stays through edits. */
  readonly question: string;
  /** Whether it shows what was last asked for. */
  readonly isCurrent: boolean;
  readonly cameraRef: RefObject<MapCamera | undefined>;
}

const partNamed = ({ nodes, frames }: GraphMap, id: string): GraphMap['nodes' | 'frames'][number] | undefined =>
  nodes.find((node) => node.id === id) ?? frames.find((frame) => frame.id === id);

export function MapCanvas({ map, question, isCurrent, cameraRef }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const below = useRef<HTMLCanvasElement>(null);
  const above = useRef<HTMLCanvasElement>(null);
  const framed = useRef<string>(undefined);
  const [drawing, setDrawing] = useState<Drawing>();
  const [whereabouts, setWhereabouts] = useState('');
  const [drag, setDrag] = useState<Drag>();
  const selection = useWorkspace((state) => state.selection);
  const spotlight = useWorkspace((state) => state.spotlight);
  const providers = useWorkspace(({ view }) => view.providers ?? false);
  const pane = useWorkspace((state) => state.pane);
  useImperativeHandle(cameraRef, () => drawing?.camera, [drawing]);

  useEffect(() => {
    if (!container.current || !below.current || !above.current) return;
    const created = createDrawing(container.current, below.current, above.current, setWhereabouts);
    listenForGestures(created, container.current);
    const stopDragging = listenForDrags(created, container.current, setDrag);
    framed.current = undefined;
    setDrawing(created);
    return () => {
      stopDragging();
      created.destroy();
    };
  }, []);

  useEffect(() => {
    const edge = selection?.kind === 'edge' ? selection : undefined;
    drawing?.attend({ ids: new Set(selectedIds(selection)), edge, providers });
  }, [drawing, selection, providers]);

  useEffect(() => {
    if (!drawing) return;
    drawing.draw(map, framed.current !== question);
    framed.current = question;
  }, [drawing, map, question]);

  // On a phone the request waits until the pane is on show, and has a size.
  useEffect(() => {
    if (!drawing || !spotlight || !isCurrent || !container.current?.clientWidth) return;
    const part = partNamed(map, spotlight.id);
    drawing.cy.resize();
    if (part) drawing.camera.show(part);
    useWorkspace.setState({ spotlight: undefined });
  }, [drawing, map, spotlight, isCurrent, pane]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!drawing) return;
    const edges = map.edges.map(({ from, to }) => ({ from: from.id, to: to.id }));
    followKey(event, { nodes: map.nodes, edges }, drawing.camera.panBy, (id) => {
      const part = partNamed(map, id);
      if (part) drawing.camera.show(part);
    });
  };

  const size = `${counted(map.nodes.length, 'node')} and ${counted(map.edges.length, 'edge')}`;
  return (
    <>
      <canvas className="map-tiles" ref={below} aria-hidden="true" />
      <div
        className="canvas map"
        ref={container}
        role="img"
        aria-label={`A map of ${size}. The diagnosis says the same in text.`}
        aria-busy="true"
        tabIndex={0}
        data-pane-focus
        onKeyDown={onKeyDown}
      />
      <canvas className="map-tiles" ref={above} aria-hidden="true" />
      {whereabouts && <code className="map-whereabouts">{whereabouts}</code>}
      {drag && <DragHint drag={drag} />}
    </>
  );
}
