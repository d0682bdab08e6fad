import type { ReactNode } from 'react';
import type { View } from '../../analysis/index.js';

/** Explains only what is on screen, besides the three kinds of edge that a configuration can have. */
export function Legend({
  view: { nodes, edges },
  hasKinds,
}: {
  readonly view: View;
  readonly hasKinds: boolean;
}): ReactNode {
  const hasEdge = (test: (edge: View['edges'][number]) => boolean): boolean => edges.some(test);
  const entries: [swatch: string, label: string, isShown: boolean][] = [
    ['line implicit', 'implicit (reference)', hasKinds],
    ['line explicit', 'explicit (depends_on)', hasKinds],
    ['line provider', 'provider', hasKinds],
    [
      'line',
      hasKinds ? 'module structure' : 'kind not known from DOT',
      hasEdge(({ kind }) => kind === 'structure' || kind === 'unknown'),
    ],
    ['box bad', 'on a cycle', nodes.some(({ onCycle }) => onCycle)],
    ['box good', 'read at plan', nodes.some(({ read }) => read === 'plan')],
    ['box caution dashed', 'read at apply', nodes.some(({ read }) => read === 'apply')],
    ['box plain dotted', 'read time unknown', nodes.some(({ read }) => read === 'unknown')],
    ['line added', 'added', hasEdge(({ mark }) => mark === 'added')],
    ['line removed', 'removed', hasEdge(({ mark }) => mark === 'removed')],
  ];
  return (
    <ul className="legend" aria-label="Legend">
      <li>
        <strong>A → B: A depends on B</strong>
      </li>
      {entries.map(
        ([swatch, label, isShown]) =>
          isShown && (
            <li key={label}>
              <span className={`swatch ${swatch}`} />
              {label}
            </li>
          ),
      )}
    </ul>
  );
}
