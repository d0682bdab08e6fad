import type { ReactNode } from 'react';
import { Capped, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { Consequences } from './FixCard.js';
import { Section } from './links.js';
import { SafetyBadge } from './SafetyBadge.js';

/** The fixes that are in the source by now, with what is still to do about them. */
export function Applied(): ReactNode {
  const applied = useWorkspace((state) => state.applied);
  if (!applied.length) return null;
  return (
    <Section title="Applied" count={applied.length}>
      <Capped items={applied} first={4} className="entries">
        {(fix) => (
          <div className="stack">
            <h4>
              <Prose text={fix.title} />
            </h4>
            <SafetyBadge safety={fix.safety} />
            <Consequences fix={fix} />
          </div>
        )}
      </Capped>
    </Section>
  );
}
