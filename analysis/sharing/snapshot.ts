import * as z from 'zod/mini';
import { checkSize, InputError, type Files } from '../../parser/index.js';
import type { Cut, Options } from '../diagnosis/index.js';
import { applyEdits, type TextEdit } from '../refactors/index.js';

export type Selection =
  | { readonly kind: 'node'; readonly id: string }
  /** The node ids along a drawn edge, both ends included. */
  | { readonly kind: 'edge'; readonly path: readonly string[] }
  /** A cycle, by one of its members. */
  | { readonly kind: 'cycle'; readonly id: string };

/** A fix as its text edits, so that it does not depend on how a later release names or writes it. Or a what-if. */
export interface SimulatedStep {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  readonly cuts: readonly Cut[];
}

/** The inputs of a diagnosis: what a permalink, a saved diagnosis and the draft hold. */
export interface Snapshot {
  readonly files: Files;
  readonly root: string | undefined;
  readonly scenario: 'first-apply' | 'steady' | 'replace';
  readonly replace: readonly string[];
  readonly selection: Selection | undefined;
  readonly simulation: readonly SimulatedStep[];
}

export const EMPTY_SNAPSHOT: Snapshot = {
  files: new Map(),
  root: undefined,
  scenario: 'first-apply',
  replace: [],
  selection: undefined,
  simulation: [],
};

/** Paths end up in patches and zips, so none may lead out of its folder. */
export function isSafePath(path: string): boolean {
  return (
    path.length < 1000 &&
    !/[\p{Cc}\\]/u.test(path) &&
    path.split('/').every((part) => part !== '' && part !== '.' && part !== '..')
  );
}

const PATH = z.string().check(z.refine(isSafePath));
const FORMAT_1 = z.object({
  version: z.literal(1),
  files: z.array(z.tuple([PATH, z.string()])),
  root: z.optional(z.string()),
  scenario: z.enum(['first-apply', 'steady', 'replace']),
  replace: z.array(z.string()),
  selection: z.optional(
    z.union([
      z.object({ kind: z.enum(['node', 'cycle']), id: z.string() }),
      z.object({ kind: z.literal('edge'), path: z.array(z.string()) }),
    ]),
  ),
  simulation: z
    .array(
      z.object({
        title: z.string(),
        edits: z.array(z.object({ file: PATH, start: z.int(), end: z.int(), text: z.string() })),
        cuts: z.array(z.object({ from: z.string(), to: z.string() })),
      }),
    )
    .check(z.maxLength(1000)),
});

export function toStored({ files, root, scenario, replace, selection, simulation }: Snapshot): object {
  return {
    version: 1,
    files: [...files],
    root,
    scenario,
    replace,
    selection,
    simulation: simulation.map(({ title, edits, cuts }) => ({ title, edits, cuts })),
  };
}

export function fromStored(stored: unknown, subject: string): Snapshot {
  const version = z.object({ version: z.int() }).safeParse(stored).data?.version ?? 1;
  if (version > 1) throw new InputError(`${subject} was made by a newer Unknot. Open it in the latest release.`);
  const { data } = FORMAT_1.safeParse(stored);
  if (!data) throw new InputError(`${subject} is damaged: it does not hold a diagnosis.`);
  checkSize(
    data.files.length,
    data.files.reduce((sum, [, text]) => sum + text.length, 0),
  );
  const files: Files = new Map(data.files);
  data.simulation.reduce((edited, { edits }) => applyEdits(edited, edits), files);
  return {
    files,
    root: data.root,
    scenario: data.scenario,
    replace: data.replace,
    selection: data.selection,
    simulation: data.simulation,
  };
}

export function optionsOf({ root, scenario, replace }: Pick<Snapshot, 'root' | 'scenario' | 'replace'>): Options {
  return {
    root,
    scenario: scenario === 'first-apply' ? scenario : 'steady',
    replace: scenario === 'replace' ? replace : [],
  };
}
