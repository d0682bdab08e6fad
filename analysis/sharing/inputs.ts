import type { EdgeKind, Files } from '../../parser/index.js';
import type { Cut, FixReport, Options } from '../diagnosis/index.js';
import { applyEdits, type TextEdit } from '../editing/index.js';
import type { ProjectRequest } from '../project/index.js';
import type { MoveRequest } from '../refactors/index.js';
import type { Moved } from '../view/index.js';

export type Selection =
  /** Of several nodes, `id` is the one that was chosen last. */
  | { readonly kind: 'node'; readonly id: string; readonly others?: readonly string[] | undefined }
  /** The node ids along a drawn edge, both ends included. Without `edgeKind`, every edge that joins them. */
  | { readonly kind: 'edge'; readonly path: readonly string[]; readonly edgeKind?: EdgeKind | undefined }
  /** A cycle, by one of its members. */
  | { readonly kind: 'cycle'; readonly id: string };

export interface Consequences
  extends Pick<FixReport, 'costs' | 'migration' | 'inModule'>, Partial<Pick<FixReport, 'safety'>> {
  readonly moved?: Moved | undefined;
}

/** A fix as its text edits, so that it does not depend on how a later release names or writes it. Or a what-if. */
export interface SimulatedStep {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  readonly cuts: readonly Cut[];
  /** For a plan's way out: the run on show, from 0. */
  readonly run?: number | undefined;
  /** Set on a step that came with the one before it, so that Undo takes them back together. */
  readonly isJoined?: boolean | undefined;
  /** For a move: what was asked for, from which the reader of a link works out its consequences again. */
  readonly move?: MoveRequest | undefined;
  /** Never in a link, whose sender could otherwise make Unknot give any advice. */
  readonly consequences?: Consequences | undefined;
}

/** How the files are diagnosed. */
export interface Choices {
  readonly root: string | undefined;
  /** The folder that was opened, where the search for settings starts. By default, the top. */
  readonly folder?: string | undefined;
  /** Whether the files are only a part of their module. By default, a single file is. */
  readonly isFragment?: boolean | undefined;
  /** `replace` is the steady state with `replace` and `change` on top. By default, as the settings say. */
  readonly scenario?: 'first-apply' | 'steady' | 'replace' | undefined;
  readonly replace: readonly string[];
  readonly change?: readonly string[] | undefined;
  /** Paths in the workspace. The last one wins. */
  readonly varFiles?: readonly string[] | undefined;
  readonly simulation: readonly SimulatedStep[];
}

/** The inputs of a diagnosis: what a permalink, a saved diagnosis and the draft hold. */
export interface Inputs extends Choices {
  readonly files: Files;
  readonly selection: Selection | undefined;
}

export const NO_INPUTS: Inputs = {
  files: new Map(),
  root: undefined,
  replace: [],
  selection: undefined,
  simulation: [],
};

/** Names every choice, so that spreading the result overwrites them all. */
export function choicesOf(choices: Choices): Choices {
  const { root, folder, isFragment, scenario, replace, change, varFiles, simulation } = choices;
  return { root, folder, isFragment, scenario, replace, change, varFiles, simulation };
}

export function inputsOf(whole: Inputs): Inputs {
  return { files: whole.files, ...choicesOf(whole), selection: whole.selection };
}

export function optionsOf({ root, scenario, replace, change }: Choices): Options {
  if (scenario !== 'replace') return { root, scenario };
  return { root, scenario: 'steady', replace, change };
}

/** Stored files may lack a variable file that their settings name, since a link leaves those out. */
export function requestOf({ files, folder, isFragment, varFiles }: Omit<Inputs, 'selection'>): ProjectRequest {
  return { files, folder, isFragment, variables: varFiles?.map((file) => ({ file })), isLenient: true };
}

export function simulatedFiles({ files, simulation }: Pick<Inputs, 'files' | 'simulation'>): Files {
  return simulation.reduce((edited, { edits }) => applyEdits(edited, edits), files);
}
