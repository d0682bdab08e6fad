import type { Files } from '../../parser/index.js';
import type { Cut, FixReport, Options } from '../diagnosis/index.js';
import { applyEdits, type TextEdit } from '../editing/index.js';

export type Selection =
  | { readonly kind: 'node'; readonly id: string }
  /** The node ids along a drawn edge, both ends included. */
  | { readonly kind: 'edge'; readonly path: readonly string[] }
  /** A cycle, by one of its members. */
  | { readonly kind: 'cycle'; readonly id: string };

export type Consequences = Pick<FixReport, 'costs' | 'migration'>;

/** A fix as its text edits, so that it does not depend on how a later release names or writes it. Or a what-if. */
export interface SimulatedStep {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  readonly cuts: readonly Cut[];
  /** For a plan's way out: the run on show, from 0. */
  readonly run?: number | undefined;
  /** Never in a link, whose sender could otherwise make Unknot give any advice. */
  readonly consequences?: Consequences | undefined;
}

/** How the files are diagnosed. */
export interface Choices {
  readonly root: string | undefined;
  /** `replace` is the steady state with `replace` and `change` on top. */
  readonly scenario: 'first-apply' | 'steady' | 'replace';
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
  scenario: 'first-apply',
  replace: [],
  selection: undefined,
  simulation: [],
};

/** Names every choice, so that spreading the result overwrites them all. */
export function choicesOf({ root, scenario, replace, change, varFiles, simulation }: Choices): Choices {
  return { root, scenario, replace, change, varFiles, simulation };
}

export function inputsOf(whole: Inputs): Inputs {
  return { files: whole.files, ...choicesOf(whole), selection: whole.selection };
}

/** Paths end up in patches and zips, so none may lead out of its folder. */
export function isSafePath(path: string): boolean {
  return (
    path.length < 1000 &&
    !/[\p{Cc}\\]/u.test(path) &&
    path.split('/').every((part) => part !== '' && part !== '.' && part !== '..')
  );
}

/** Whether or not Terraform loads it without being told to. */
export function isVariablesFile(path: string): boolean {
  return /\.tfvars(\.json)?$/.test(path);
}

export function optionsOf({ root, scenario, replace, change, varFiles }: Choices): Options {
  return {
    root,
    scenario: scenario === 'first-apply' ? scenario : 'steady',
    replace: scenario === 'replace' ? replace : [],
    change: scenario === 'replace' ? change : undefined,
    variables: varFiles?.map((file) => ({ file })),
  };
}

export function simulatedFiles({ files, simulation }: Pick<Inputs, 'files' | 'simulation'>): Files {
  return simulation.reduce((edited, { edits }) => applyEdits(edited, edits), files);
}
