import type { MouseEvent } from 'react';

/** Whatever comes to lie under the pointer is neither pressed nor selected, until a new click begins. */
function ignoreRestOfClick(): void {
  const listening = new AbortController();
  const ignore = (event: UIEvent): void => {
    if (event.detail < 2) return listening.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    document.addEventListener(type, ignore, { capture: true, signal: listening.signal });
}

/** The second click of a double click is no second wish, and may land on something that the first one brought there. */
export function once(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail > 1) return;
    ignoreRestOfClick();
    act();
  };
}
