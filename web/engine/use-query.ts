import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import { ask, useDiagnosed } from './client.js';
import type { EngineApi } from './engine.worker.js';

/** The worker's answer for the current diagnosis. `question` must be memoised; the last answer stays until the next. */
export function useQuery<T>(question: (api: Remote<EngineApi>) => Promise<T>): T | undefined {
  const diagnosed = useDiagnosed();
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let isCurrent = true;
    if (diagnosed) void ask(question).then((value) => isCurrent && setAnswer(() => value));
    return () => void (isCurrent = false);
  }, [question, diagnosed]);
  return diagnosed && answer;
}
