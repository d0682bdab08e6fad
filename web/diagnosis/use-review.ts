import { useEffect, useState } from 'react';
import type { Reviewed } from '../../analysis/workbench/index.js';
import { ask, currentOpening, useDiagnosed, useEngine } from '../engine/index.js';
import { useWorkspace } from '../workspace/index.js';

/** The picture is asked for first, and a burst of typing asks once. */
const DELAY = 400;

export interface ReviewAnswer {
  readonly review: Reviewed | undefined;
}

/** What the edits since the opening do. While the text has a syntax error, the last answer stays. Undefined until there is one. */
export function useReview(): ReviewAnswer | undefined {
  const opening = useEngine((state) => state.opening);
  const opened = useWorkspace((state) => state.opened);
  const revision = useDiagnosed((diagnosed) => diagnosed.revision);
  const steps = useDiagnosed(({ simulation }) => simulation?.steps.length) ?? 0;
  const root = useDiagnosed(({ summary }) => summary.root);
  const subject = JSON.stringify([opening, root, steps]);
  const [answer, setAnswer] = useState<ReviewAnswer & { subject: string }>();
  useEffect(() => {
    let isCurrent = true;
    const look = async (): Promise<void> => {
      if (useWorkspace.getState().revision !== revision) return;
      const since = currentOpening();
      const isEdited = steps > 0 || since.changes.length > 0;
      const review = isEdited ? await ask(async (api) => (isCurrent ? api.review(since) : undefined)) : undefined;
      if (isCurrent && !review?.unforetold) setAnswer({ subject, review });
    };
    const timer = setTimeout(() => void look(), steps ? 0 : DELAY);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [subject, steps, opened, revision]);
  return answer?.subject === subject ? answer : undefined;
}
