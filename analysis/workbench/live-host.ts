import type { Files } from '../../parser/index.js';
import type { Options } from '../diagnosis/index.js';
import { memorySource } from '../project/index.js';
import { choicesOf, requestOf, type Choices } from '../sharing/index.js';
import { createHost, type Host } from './host.js';
import { baseStage, snapshotOf, type Snapshot, type Stage } from './snapshot.js';

/** The choices of a revision, and the files that differ from the one before. */
export interface Change extends Choices {
  readonly revision: number;
  readonly changed: readonly (readonly [path: string, text: string])[];
  readonly removed: readonly string[];
}

/** A host that follows a workspace: it takes changes, and hands out snapshots. */
export interface LiveHost extends Host {
  /** Undefined for a workspace with nothing in it. Throws an `InputError` for one that cannot be diagnosed. */
  readonly take: (change: Change, onProgress?: Options['onProgress']) => Promise<Snapshot | undefined>;
  /** Of the last change that is done, if it had one. */
  readonly snapshot: () => Snapshot | undefined;
  /** Of the last change that was begun. */
  readonly revision: () => number;
  readonly files: () => Files;
}

function withChange(files: Files, { changed, removed }: Change): Files {
  if (!changed.length && !removed.length) return files;
  const next = new Map(files);
  for (const [path, text] of changed) next.set(path, text);
  for (const path of removed) next.delete(path);
  return next;
}

function isBlank(files: Files): boolean {
  return !files.size || (files.size === 1 && files.get('main.tf')?.trim() === '');
}

/** All that the source's own diagnosis rests on, besides the files. */
const questionOf = (change: Change): string => JSON.stringify(choicesOf({ ...change, simulation: [] }));

export function createLiveHost(): LiveHost {
  const host = createHost();
  let files: Files = new Map();
  let latest = -1;
  let current: Snapshot | undefined;
  let last: { readonly files: Files; readonly question: string; readonly base: Stage } | undefined;

  const baseFor = async (own: Files, change: Change, onProgress: Options['onProgress']): Promise<Stage> => {
    const question = questionOf(change);
    if (last?.files === own && last.question === question) return last.base;
    const project = await host.open(memorySource(own), requestOf({ ...change, files: own }));
    const base = await baseStage(project, change, onProgress);
    last = { files: own, question, base };
    return base;
  };

  const take: LiveHost['take'] = async (change, onProgress) => {
    const { revision, simulation } = change;
    files = withChange(files, change);
    latest = revision;
    let snapshot: Snapshot | undefined;
    try {
      if (!isBlank(files)) snapshot = await snapshotOf(revision, await baseFor(files, change, onProgress), simulation);
      return snapshot;
    } finally {
      // Work that a newer change has overtaken is dropped.
      if (latest === revision) current = snapshot;
    }
  };
  return { ...host, take, snapshot: () => current, revision: () => latest, files: () => files };
}
