import type { ReactNode } from 'react';
import { Capped } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { Consequences } from './FixCard.js';
import { FixTitle } from './FixTitle.js';
import { Section } from './links.js';
import { Names, namesInTitles } from './Names.js';
import { SafetyBadge } from './SafetyBadge.js';

/** The fixes that are in the source by now, with what is still to do about them. */
export function Applied(): ReactNode {
  const applied = useWorkspace((state) => state.applied);
  if (!applied.length) return null;
  return (
    <Section title="Applied" count={applied.length}>
      <Names of={applied} by={namesInTitles}>
        <Capped items={applied} first={4} className="entries">
          {(fix) => (
            <div className="stack">
              <FixTitle fix={fix} />
              <SafetyBadge safety={fix.safety} moved={fix.moved} />
              <Consequences fix={fix} />
            </div>
          )}
        </Capped>
      </Names>
    </Section>
  );
}
