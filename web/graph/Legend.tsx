import type { ReactNode } from 'react';
import { ARROW_MEANING, type LegendEntry } from '../../analysis/index.js';
import { SWATCH, Swatch } from '../../picture/index.js';

export function Legend({ entries }: { readonly entries: readonly LegendEntry[] }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      <li>
        <strong>{ARROW_MEANING}</strong>
      </li>
      {entries.map((entry) => (
        <li key={entry.label} className={entry.kind === 'text' ? 'remark' : undefined}>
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
