import type { ReactNode } from 'react';
import { ARROW_MEANING, legendOf, type View } from '../../analysis/index.js';
import { SWATCH, Swatch } from '../../picture/index.js';

export function Legend({ view }: { readonly view: View }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      <li>
        <strong>{ARROW_MEANING}</strong>
      </li>
      {legendOf(view).map((entry) => (
        <li key={entry.label}>
          {entry.kind !== 'text' && (
            <svg {...SWATCH} aria-hidden="true">
              <Swatch entry={entry} />
            </svg>
          )}
          {entry.label}
        </li>
      ))}
    </ul>
  );
}
