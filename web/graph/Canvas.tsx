import {
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type RefObject,
  type SyntheticEvent,
} from 'react';
import { counted, type View } from '../../analysis/index.js';
import { isAnswer, Scene, type Rect } from '../../picture/index.js';
import { selectEdge, selectMissingEdge, selectNode } from '../engine/index.js';
import { foldGroup, select, selectAlso, toggleSelected, useWorkspace } from '../workspace/index.js';
import { dragBox } from './box-selection.js';
import { createCamera, type Camera } from './camera.js';
import { markPointed, markSelection } from './highlight.js';
import { followKey } from './keys.js';
import type { Picture } from './use-picture.js';

interface Props {
  readonly picture: Picture | undefined;
  /** The side of the picture that is on show. */
  readonly view: View | undefined;
  readonly cameraRef: RefObject<Camera | null>;
}

function dataAt({ target }: SyntheticEvent): DOMStringMap {
  return (target as Element).closest<SVGElement>('[data-node], [data-edge], [data-group]')?.dataset ?? {};
}

/** Where an answer is read from. The whole graph has no such place. */
function startOf({ views: { changes }, layout }: Picture): Rect | undefined {
  const id = changes.start ?? changes.nodes[0]?.id ?? '';
  return isAnswer(changes) ? layout.rects.get(id) : undefined;
}

function describe({ nodes, edges }: View): string {
  const missing = edges.filter((edge) => edge.missing).length;
  const lacking = missing ? `, with ${counted(missing, 'missing edge')}` : '';
  const counts = `${counted(nodes.length, 'node')} and ${counted(edges.length - missing, 'edge')}`;
  return `A picture of ${counts}${lacking}. The diagnosis says the same in text.`;
}

export function Canvas({ picture, view, cameraRef }: Props): ReactNode {
  const canvas = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const selection = useWorkspace((state) => state.selection);
  const spotlight = useWorkspace((state) => state.spotlight);
  const framed = useRef<{ question?: string; pointed?: string | undefined }>({});
  const layout = picture?.layout;
  const start = picture && startOf(picture);
  useImperativeHandle(cameraRef, () => createCamera(canvas.current as SVGSVGElement, world.current as SVGGElement), []);

  // The camera stays where the user has put it, until the picture answers another question.
  useLayoutEffect(() => {
    const camera = cameraRef.current;
    if (picture && (camera?.isFitted() || framed.current.question !== picture.question))
      camera?.fit(picture.layout, start);
    framed.current.question = picture?.question;
  }, [picture, start, cameraRef]);

  useLayoutEffect(() => {
    const part = spotlight && picture?.isCurrent && picture.layout.rects.get(spotlight.id);
    if (!part) return;
    cameraRef.current?.show(part, picture.layout);
    useWorkspace.setState({ spotlight: undefined });
  }, [picture, spotlight, cameraRef]);

  useEffect(() => {
    if (!canvas.current || !layout) return;
    const resizing = new ResizeObserver(() => cameraRef.current?.isFitted() && cameraRef.current.fit(layout, start));
    resizing.observe(canvas.current);
    return () => resizing.disconnect();
  }, [layout, start, cameraRef]);

  useEffect(() => {
    if (!canvas.current || !view) return;
    markSelection(canvas.current, view, selection);
    markPointed(canvas.current, view, (framed.current.pointed = undefined));
  }, [view, selection]);

  const isFolded = (id: string | undefined): boolean => !!view?.nodes.some((node) => node.id === id && node.fold);
  // A folded file or service is no address, and so nothing to select among others.
  const hasAddress = (id: string): boolean =>
    !!view?.nodes.some((node) => node.id === id && (!node.fold || node.fold.kind === 'module'));
  const isModule = (id: string): boolean => !!view?.groups.some((group) => group.id === id && group.kind === 'module');
  const onClick = (event: SyntheticEvent<SVGSVGElement, MouseEvent>): void => {
    // The first click of two may have opened a group, and put something else under the pointer.
    if (event.nativeEvent.detail > 1) return;
    const { node, edge, group } = dataAt(event);
    const line = view?.edges.find(({ id }) => id === edge);
    if (event.nativeEvent.shiftKey) {
      if (node !== undefined && hasAddress(node)) toggleSelected(node);
      else if (group !== undefined && isModule(group)) toggleSelected(group);
    } else if (node !== undefined && isFolded(node)) foldGroup(node, false);
    else if (node !== undefined) void selectNode(node);
    else if (group !== undefined) foldGroup(group, true);
    else if (line?.missing) selectMissingEdge(line.path);
    else if (line) void selectEdge(line.path, false, line.kind);
    else select(undefined);
  };
  const point = (id: string | undefined): void => {
    if (canvas.current && view && id !== framed.current.pointed) markPointed(canvas.current, view, id);
    framed.current.pointed = id;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const camera = cameraRef.current;
    if (!view || !camera) return;
    if (event.key === 'Enter' && selection?.kind === 'node' && isFolded(selection.id)) foldGroup(selection.id, false);
    followKey(event, view, camera.panBy, (id) => {
      const rect = layout?.rects.get(id);
      if (layout && rect) camera.show(rect, layout);
    });
  };
  const onPointerDown = ({ shiftKey, button, currentTarget, nativeEvent }: PointerEvent<SVGSVGElement>): void => {
    if (shiftKey && !button) dragBox(currentTarget, nativeEvent, (ids) => selectAlso(ids.filter(hasAddress)));
  };

  const name = view ? describe(view) : 'Nothing is drawn';
  return (
    <svg
      className="canvas"
      ref={canvas}
      role="img"
      aria-label={name}
      tabIndex={view ? 0 : -1}
      data-pane-focus
      onClick={onClick}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerOver={(event) => point(event.pointerType === 'touch' || event.buttons ? undefined : dataAt(event).node)}
      onPointerLeave={() => point(undefined)}
    >
      <g ref={world}>{view && layout && <Scene view={view} layout={layout} />}</g>
    </svg>
  );
}
