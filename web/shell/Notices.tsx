import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Capped, Diff, Prose } from '../ui/index.js';
import { NOTICE_TOPICS, notify, useWorkspace } from '../workspace/index.js';

export function Notices(): ReactNode {
  const notices = useWorkspace((state) => state.notices);
  return NOTICE_TOPICS.map((topic) => {
    const notice = notices[topic];
    if (!notice) return null;
    return (
      <div key={topic} className={`notice ${notice.tone}`} role={notice.tone === 'plain' ? 'note' : 'alert'}>
        <div className={notice.comparison ? 'notice-body comparing' : 'notice-body'}>
          <p>
            <Prose text={notice.text} />
          </p>
          {notice.actions?.map(({ label, run }) => (
            <button key={label} className={notice.comparison ? 'button' : 'link'} onClick={run}>
              {label}
            </button>
          ))}
          {notice.comparison && (
            <div className="comparison stack" role="group" aria-label="The difference" tabIndex={0}>
              <Capped items={notice.comparison} first={3}>
                {(diff) => <Diff diff={diff} copyLabel="Copy my text" />}
              </Capped>
            </div>
          )}
        </div>
        <button className="button quiet icon push" aria-label="Dismiss" onClick={() => notify(topic, undefined)}>
          <X size={14} />
        </button>
      </div>
    );
  });
}
