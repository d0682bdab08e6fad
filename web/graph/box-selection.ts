const LEAST_DRAG = 4;

/** Follows a drag from `start` with a box, and then reports the nodes that the box touches. A click reports nothing. */
export function dragBox(canvas: SVGSVGElement, start: PointerEvent, onEnd: (ids: string[]) => void): void {
  const shown = document.createElement('div');
  shown.className = 'selection-box';
  const dragging = new AbortController();
  const { signal } = dragging;
  const finish = ({ type }: Event): void => {
    const box = shown.getBoundingClientRect();
    const isTouched = (element: Element): boolean => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= box.right && right >= box.left && top <= box.bottom && bottom >= box.top;
    };
    if (shown.isConnected && type === 'pointerup') {
      const touched = [...canvas.querySelectorAll<SVGElement>('[data-node]')].filter(isTouched);
      onEnd(touched.flatMap(({ dataset }) => dataset.node ?? []));
    }
    shown.remove();
    dragging.abort();
  };
  const follow = ({ x, y, pointerId }: PointerEvent): void => {
    const [width, height] = [Math.abs(x - start.x), Math.abs(y - start.y)];
    if (width + height < LEAST_DRAG) return;
    // The click that ends the drag then goes to the canvas, and not to a node.
    canvas.setPointerCapture(pointerId);
    shown.style.cssText = `left:${Math.min(x, start.x)}px;top:${Math.min(y, start.y)}px;width:${width}px;height:${height}px`;
    document.body.append(shown);
  };
  addEventListener('pointermove', follow, { signal });
  addEventListener('pointerup', finish, { signal });
  addEventListener('pointercancel', finish, { signal });
}
