import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import { ask } from './client.js';
import type { EngineApi } from './engine.worker.js';
import { useEngine } from './state.js';

/** The worker's answer for the current diagnosis. `question` must be memoised; the last answer stays until the next. */
export function useQuery<T>(question: (api: Remote<EngineApi>) => Promise<T>): T | undefined {
  const isDiagnosed = useEngine(({ result }) => result.kind === 'diagnosed');
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let isAsking = true;
    const askAgain = async (): Promise<void> => {
      const { result } = useEngine.getState();
      if (result.kind !== 'diagnosed') return;
      const isWanted = (): boolean => isAsking && result === useEngine.getState().result;
      const value = await ask(async (api) => (isWanted() ? question(api) : undefined));
      if (isWanted()) setAnswer(() => value);
    };
    void askAgain();
    // Not through rendering: a new diagnosis changes nothing here until its answer comes.
    const unsubscribe = useEngine.subscribe(({ result }, before) => {
      if (result !== before.result) void askAgain();
    });
    return () => {
      isAsking = false;
      unsubscribe();
    };
  }, [question]);
  return isDiagnosed ? answer : undefined;
}
