import type { ReactNode } from 'react';
import { counted, type Split } from '../../analysis/index.js';
import { Code } from '../ui/index.js';

/** More would not fit into the rows of a narrow pane. */
const MOST_TILES = 48;
const MOST_ARROWS = 8;
const ARROW = { gap: 12, height: 26 };

/** The resources of a module without source cannot be counted. */
export function sizeOf({ resources, unseenModules }: Split['upper']): string {
  const parts = [
    resources > 0 && counted(resources, 'resource'),
    unseenModules > 0 && counted(unseenModules, 'module'),
  ];
  return parts.filter(Boolean).join(' and ') || 'no resource';
}

function Layer({ split, layer }: { readonly split: Split; readonly layer: Split['leaving'] }): ReactNode {
  const { resources } = split[layer];
  const scale = Math.min(1, MOST_TILES / Math.max(split.upper.resources, split.lower.resources));
  const isLeaving = split.leaving === layer;
  return (
    <div className={isLeaving ? 'split-layer leaving' : 'split-layer'}>
      <p className="entry-head">
        <strong>{isLeaving ? <Code text={split.intoRoot} /> : 'This root'}</strong>
        <span className="soft">{sizeOf(split[layer])}</span>
      </p>
      <p className="split-tiles">
        {Array.from({ length: Math.ceil(resources * scale) }, (_, i) => (
          <i key={i} />
        ))}
      </p>
    </div>
  );
}

/** The two layers, with tiles in proportion to their sizes, and an arrow for each value that the upper one takes. */
export function SplitPicture({ split }: { readonly split: Split }): ReactNode {
  const { upper, lower, values, waits, leaving, intoRoot } = split;
  const count = Math.min(values.length, MOST_ARROWS);
  const arrows = Array.from(
    { length: count },
    (_, i) => `M${(i + 0.5) * ARROW.gap},1v${ARROW.height - 3}m-3,-5l3,5l3,-5`,
  );
  const withoutValues = waits ? 'is applied after' : 'needs nothing from';
  const relation = values.length ? `takes ${counted(values.length, 'value')} from` : withoutValues;
  const [above, below] = leaving === 'upper' ? [intoRoot, 'this root'] : ['This root', intoRoot];
  const label = `${above}, with ${sizeOf(upper)}, ${relation} ${below}, with ${sizeOf(lower)}`;
  return (
    <div className="split-picture small" role="img" aria-label={label}>
      <Layer split={split} layer="upper" />
      <p className="split-crossing soft">
        {count > 0 && (
          <svg width={count * ARROW.gap} height={ARROW.height}>
            <path d={arrows.join('')} />
          </svg>
        )}
        {relation}
      </p>
      <Layer split={split} layer="lower" />
    </div>
  );
}
