import { useEffect, useState, type RefObject } from 'react';
import { screenOf, type Size } from '../../picture/index.js';

const RESIZE_PAUSE = 250;

/** A phone has not shown the stage yet while another tab is on show, and then the window stands for it. */
export function screenOn(stage: HTMLElement | null): Size {
  return screenOf({ width: stage?.clientWidth || innerWidth, height: stage?.clientHeight || innerHeight }, innerHeight);
}

const differ = (a: Size, b: Size): boolean =>
  Math.abs(a.width - b.width) > b.width / 10 || Math.abs(a.height - b.height) > b.height / 5;

/** Counts the times that the stage has come to rest at a clearly different size. */
export function useResizes(stage: RefObject<HTMLElement | null>): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let screen = screenOn(stage.current);
    let timer: ReturnType<typeof setTimeout>;
    const settle = (): void => {
      if (!stage.current?.clientWidth || !differ(screenOn(stage.current), screen)) return;
      screen = screenOn(stage.current);
      setCount((before) => before + 1);
    };
    const resizing = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(settle, RESIZE_PAUSE);
    });
    if (stage.current) resizing.observe(stage.current);
    return () => resizing.disconnect();
  }, [stage]);
  return count;
}
