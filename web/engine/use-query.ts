import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import { ask, useDiagnosed } from './client.js';
import type { EngineApi } from './engine.worker.js';

/** A delay for what can wait: the picture is drawn first, and a burst of typing asks once. */
export const AFTER_PICTURE = 400;

/**
 * The worker's answer for the current diagnosis, asked for after `delay`. `question` must be memoised; the last answer
 * stays until the next.
 */
export function useQuery<T>(question: (api: Remote<EngineApi>) => Promise<T>, delay = 0): T | undefined {
  const diagnosed = useDiagnosed();
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let isCurrent = true;
    const askNow = (): void => void ask(question).then((value) => isCurrent && setAnswer(() => value));
    const timer = diagnosed && delay ? setTimeout(askNow, delay) : undefined;
    if (diagnosed && !delay) askNow();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [question, diagnosed, delay]);
  return diagnosed && answer;
}
