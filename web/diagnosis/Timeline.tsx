import { memo, useId, type ReactNode } from 'react';
import {
  counted,
  duration,
  shortNames,
  writtenName,
  type ShortNames,
  type TimedWait,
  type TimelineReport,
} from '../../analysis/index.js';
import { Capped, NAME_ROOM, Prose } from '../ui/index.js';
import { cutAsWhatIf, showTimeline, useWorkspace } from '../workspace/index.js';
import { ActionButton } from './ActionButton.js';
import { CriticalPath } from './CriticalPath.js';
import { PlaceLink, Section } from './links.js';
import { Names } from './Names.js';
import './timeline.css';

function namesInRun({ criticalPath, dependsOn, headline, notes }: TimelineReport): ShortNames {
  return shortNames(criticalPath, [headline, ...notes, ...dependsOn.map(({ sentence = '' }) => sentence)]);
}

function Wait({ wait }: { readonly wait: TimedWait }): ReactNode {
  const { from, to, seconds, location, cuts, caution, sentence = `\`${from}\` waits for \`${to}\`` } = wait;
  const id = useId();
  const simulate = (): void => {
    const [waiter, target] = [from, to].map(writtenName);
    cutAsWhatIf(`Drop \`${target}\` from the \`depends_on\` of \`${waiter}\``, cuts);
    showTimeline();
  };
  return (
    <div className="entry-head">
      <div>
        <p id={id}>
          {seconds > 0 && <strong>{duration(seconds)}: </strong>}
          <Prose text={sentence} room={NAME_ROOM} /> <PlaceLink place={location} />
        </p>
        {caution && (
          <p className="soft small">
            <Prose text={caution} room={NAME_ROOM} />
          </p>
        )}
      </div>
      {cuts.length > 0 && (
        <ActionButton aria-describedby={id} title="See the run without this wait" act={simulate}>
          Simulate
        </ActionButton>
      )}
    </div>
  );
}

function Waits({ waits }: { readonly waits: readonly TimedWait[] }): ReactNode {
  const costly = waits.filter(({ seconds }) => seconds > 0);
  const free = waits.filter(({ seconds }) => seconds <= 0);
  const list = (some: readonly TimedWait[]): ReactNode => (
    <Capped items={some} first={5}>
      {(wait) => <Wait wait={wait} />}
    </Capped>
  );
  return (
    <>
      {costly.length > 0 && (
        <h4>
          What each <code>depends_on</code> added
        </h4>
      )}
      {list(costly)}
      {free.length > 0 && (
        <details>
          <summary>
            {counted(free.length, 'wait')} in a <code>depends_on</code> added no time
          </summary>
          {list(free)}
        </details>
      )}
    </>
  );
}

/** What the timeline's picture shows, in words. */
export const Timeline = memo(function Timeline({ timeline }: { readonly timeline: TimelineReport }): ReactNode {
  const { headline, notes, dependsOn } = timeline;
  const isShown = useWorkspace((state) => state.isTimelineShown);
  return (
    <Section title="Where the time went">
      <Names of={timeline} by={namesInRun}>
        <p>
          <Prose text={`${headline}.`} room={NAME_ROOM} />
        </p>
        <CriticalPath timeline={timeline} />
        <Waits waits={dependsOn} />
        {notes.map((note) => (
          <p key={note} className="soft small">
            <Prose text={note} room={NAME_ROOM} />
          </p>
        ))}
        <p className={isShown ? 'narrow-only' : undefined}>
          <button className="link small" onClick={showTimeline}>
            See it on the timeline
          </button>
        </p>
      </Names>
    </Section>
  );
});
