import { useEffect, useState } from 'react';
import { ALL_ROOTS } from '../../analysis/index.js';
import { ask, useDiagnosed, useEngine, type InRoots } from '../engine/index.js';

/** The picture is asked for first, and a burst of typing asks once. */
const DELAY = 400;

/** What the roots have inside, while "All roots" is on show and once each has been checked. */
export function useInRoots(): InRoots | undefined {
  const opening = useEngine((state) => state.opening);
  const revision = useDiagnosed(({ summary, revision }) => (summary.root === ALL_ROOTS ? revision : undefined));
  const [answer, setAnswer] = useState<{ opening: number; found: InRoots }>();
  if (answer && revision === undefined) setAnswer(undefined);
  useEffect(() => {
    if (revision === undefined) return;
    let isCurrent = true;
    const look = async (): Promise<void> => {
      const found = await ask(async (api) => (isCurrent ? api.inRoots() : undefined));
      if (isCurrent && found) setAnswer({ opening, found });
    };
    const timer = setTimeout(() => void look(), DELAY);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [opening, revision]);
  return answer?.opening === opening ? answer.found : undefined;
}
