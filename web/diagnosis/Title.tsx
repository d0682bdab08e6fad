import { useContext, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { NAME_ROOM, NamesContext, Prose } from '../ui/index.js';

const MOST_LINES = 2;
/** For each address, tried in turn. A name with less than the last says nothing, so a third line is better. */
const ROOMS = [60, 40, NAME_ROOM, 28, 24, 20, 18, 16];

function linesOf(element: HTMLElement): number {
  return Math.round(element.offsetHeight / parseFloat(getComputedStyle(element).lineHeight));
}

/** A heading whose addresses are as long as two lines of the pane allow. */
export function Title({ text }: { readonly text: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const names = useContext(NamesContext);
  const [width, setWidth] = useState(0);
  const [tried, setTried] = useState({ text, names, width, step: 0 });
  const step = tried.text === text && tried.names === names && tried.width === width ? tried.step : 0;

  useLayoutEffect(() => {
    const element = heading.current;
    if (!element) return;
    const fit = (): void => {
      setWidth(element.offsetWidth);
      if (step + 1 < ROOMS.length && linesOf(element) > MOST_LINES) setTried({ text, names, width, step: step + 1 });
    };
    fit();
    const resizing = new ResizeObserver(fit);
    resizing.observe(element);
    return () => resizing.disconnect();
  }, [text, names, width, step]);

  return (
    <h4 className="title" ref={heading}>
      <Prose text={text} room={ROOMS[step]} />
    </h4>
  );
}
