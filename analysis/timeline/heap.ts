export interface Heap {
  readonly push: (item: number) => void;
  readonly peek: () => number | undefined;
  readonly pop: () => number | undefined;
}

/** Hands out its items by ascending key. An item's key must not change while it is in the heap. */
export function createHeap(keyOf: (item: number) => number): Heap {
  const items: number[] = [];
  const keyAt = (i: number): number => (i < items.length ? keyOf(items[i] ?? 0) : Infinity);
  const swap = (i: number, j: number): void => {
    [items[i], items[j]] = [items[j] ?? 0, items[i] ?? 0];
  };
  return {
    peek: () => items[0],
    push(item) {
      let i = items.push(item) - 1;
      for (; i > 0 && keyAt(i) < keyAt((i - 1) >> 1); i = (i - 1) >> 1) swap(i, (i - 1) >> 1);
    },
    pop() {
      if (items.length > 1) swap(0, items.length - 1);
      const least = items.pop();
      for (let i = 0; ;) {
        const child = keyAt(2 * i + 2) < keyAt(2 * i + 1) ? 2 * i + 2 : 2 * i + 1;
        if (keyAt(child) >= keyAt(i)) return least;
        swap(i, child);
        i = child;
      }
    },
  };
}
