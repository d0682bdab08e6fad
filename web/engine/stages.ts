import { stage, type Stage } from '../../analysis/workbench/index.js';
import { InputError, type Files } from '../../parser/index.js';
import type { Result, Update } from './protocol.js';
import { resultOf } from './result.js';

/** What the worker keeps between updates. */
export interface Stages {
  files: Files;
  /** The last revision that the page has sent. */
  latest: number;
  /** The revision of `base` and `shown`. */
  revision: number;
  /** The source as it is, and as it is shown: the same unless there is a simulation. */
  base: Stage | undefined;
  shown: Stage | undefined;
  hasRehearsed: boolean;
}

export function createStages(): Stages {
  return { files: new Map(), latest: -1, revision: -1, base: undefined, shown: undefined, hasRehearsed: false };
}

function receive(stages: Stages, { changed, removed, revision }: Update): void {
  stages.latest = revision;
  if (!changed.length && !removed.length) return;
  const files = new Map([...stages.files, ...changed]);
  for (const path of removed) files.delete(path);
  stages.files = files;
}

export async function updateStages(
  stages: Stages,
  update: Update,
  onProgress: (progress: string) => void,
): Promise<Result> {
  receive(stages, update);
  const { files } = stages;
  const { revision } = update;
  // The pause lets the worker answer the page.
  const breathe = async (progress: string): Promise<void> => {
    onProgress(progress);
    await new Promise((resolve) => setTimeout(resolve));
  };
  const keep = (base?: Stage, shown?: Stage): void => {
    if (stages.latest === revision) Object.assign(stages, { revision, base, shown });
  };
  if ([...files].every(([path, text]) => path === 'main.tf' && !text.trim())) {
    keep();
    return { kind: 'empty' };
  }
  try {
    const staged = await stage({ ...update, files }, stages.base, breathe);
    keep(staged.base, staged.shown);
    return resultOf(staged);
  } catch (error) {
    keep();
    if (error instanceof InputError) return { kind: 'unusable', message: error.message };
    throw error;
  }
}
