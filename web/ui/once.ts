import type { MouseEvent } from 'react';

/** The second click of a double click is no second wish, and may land on a button that the first one brought there. */
export function once(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) act();
  };
}
