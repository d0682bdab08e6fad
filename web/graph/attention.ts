export interface Attention {
  readonly isPointedAt: () => boolean;
  /** Resolves to true once a picture may be swapped for another, or to false if the user has begun to work with it. */
  readonly whenFree: () => Promise<boolean>;
}

/** Watches, until `signal` aborts, whether the user has taken hold of the picture on the stage. */
export function watchAttention(stage: HTMLElement, signal: AbortSignal): Attention {
  let [isInUse, isPointed] = [false, false];
  const listening = { signal, capture: true, passive: true };
  for (const type of ['pointerdown', 'wheel']) stage.addEventListener(type, () => (isInUse = true), listening);
  addEventListener('keydown', () => (isInUse = true), listening);
  stage.addEventListener('pointermove', () => (isPointed = true), listening);
  stage.addEventListener('pointerleave', () => (isPointed = false), { signal });
  const isPointedAt = (): boolean =>
    isPointed || (matchMedia('(hover: hover)').matches && !!stage.querySelector('[data-node]:hover'));
  return {
    isPointedAt,
    async whenFree() {
      if (isPointedAt()) await new Promise((resolve) => stage.addEventListener('pointerleave', resolve, { signal }));
      return !isInUse && !signal.aborted;
    },
  };
}
