import { useState, type ReactNode } from 'react';
import { withCommas } from '../../analysis/index.js';

interface Props<T> {
  readonly items: readonly T[];
  readonly first?: number;
  readonly className?: string;
  readonly children: (item: T, index: number) => ReactNode;
}

/** A list that shows its first items and more on request, so that thousands cost nothing. */
export function Capped<T>({ items, first = 12, className = 'stack', children }: Props<T>): ReactNode {
  const [more, setMore] = useState(0);
  const shown = first + more;
  if (!items.length) return null;
  return (
    <ul className={className}>
      {items.slice(0, shown).map((item, i) => (
        <li key={i}>{children(item, i)}</li>
      ))}
      {items.length > shown && (
        <li>
          <button className="link small" onClick={() => setMore(more + 100)}>
            Show more ({withCommas(items.length - shown)} left)
          </button>
        </li>
      )}
    </ul>
  );
}
