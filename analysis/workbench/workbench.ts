import type { Files } from '../../parser/index.js';
import { NO_INPUTS, inputsOf, type Choices, type Consequences, type Inputs } from '../sharing/index.js';
import type { FilesChange } from './files-change.js';

/** `typed` covers pastes and examples too: text that need not be a file anywhere. `disk` can be saved back. */
export type Origin = 'typed' | 'files' | 'disk';

export interface AppliedFix extends Consequences {
  readonly title: string;
  /** Set once it has been saved to disk, with its script. */
  readonly isSaved?: boolean | undefined;
}

export interface Workspace extends Inputs {
  readonly origin: Origin;
  /** The files as they were opened, or as they last were on disk. A patch starts from these. */
  readonly opened: Files;
  readonly applied: readonly AppliedFix[];
  /** The opened files whose bytes were in another encoding, so that no patch fits them. */
  readonly notUtf8: readonly string[];
  /** The variable files that belong to it, and that its stored draft left out. */
  readonly withheld: readonly string[];
}

export type Action = 'type' | 'add' | 'rename' | 'delete' | 'open' | 'reload' | 'choose' | 'simulate' | 'apply';

/** The way from a workspace to its neighbour in the history. It is as small as their difference. */
export interface Step {
  readonly action: Action;
  /** For `open`, the change from no files at all. */
  readonly files: FilesChange;
  readonly choices: Choices;
  /** The change from the neighbour's files to its `opened`. This and the rest are absent where they stay. */
  readonly opened?: FilesChange | undefined;
  readonly origin?: Origin | undefined;
  readonly applied?: readonly AppliedFix[] | undefined;
  readonly notUtf8?: readonly string[] | undefined;
  readonly withheld?: readonly string[] | undefined;
}

/** A workspace at a revision, with its history. Functions return the same object when they change nothing. */
export interface Workbench extends Workspace {
  /** Grows with each change to what is diagnosed, and never comes back, not even by Undo. */
  readonly revision: number;
  /** Both lists end with the nearest step. */
  readonly past: readonly Step[];
  readonly future: readonly Step[];
}

export function workspaceFrom(inputs: Inputs, origin: Origin): Workspace {
  return { ...inputsOf(inputs), origin, opened: inputs.files, applied: [], notUtf8: [], withheld: [] };
}

export function createWorkbench(inputs: Inputs = NO_INPUTS, origin: Origin = 'typed'): Workbench {
  return { ...workspaceFrom(inputs, origin), revision: 0, past: [], future: [] };
}

export function hasText({ files }: Pick<Inputs, 'files'>): boolean {
  return [...files.values()].some((text) => /\S/.test(text));
}
