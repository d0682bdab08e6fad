import * as z from 'zod/mini';
import { checkSize, holdsValues, InputError, inputKind, outcomeWithinLimits } from '../../parser/index.js';
import { isSafePath } from '../project/index.js';
import { migrateFormat1 } from './format-1.js';
import { simulatedFiles, inputsOf, type Inputs } from './inputs.js';
import { storedSelection } from './selection.js';

export const NEWEST_FORMAT = 3;

const PATH = z.string().check(z.refine(isSafePath));
const EDGE_KIND = z.enum(['implicit', 'explicit', 'provider', 'structure', 'state', 'unknown']);
export const STORED_EDIT = z.object({ file: PATH, start: z.int(), end: z.int(), text: z.string() });
const MOVE = z.union([
  z.object({ address: z.string(), to: z.string() }),
  z.object({ addresses: z.array(z.string()), into: z.string() }),
  z.object({ addresses: z.array(z.string()), intoRoot: z.string() }),
]);
export const STORED_STEP = z.object({
  title: z.string(),
  edits: z.array(STORED_EDIT),
  cuts: z.array(z.object({ from: z.string(), to: z.string(), kind: z.optional(EDGE_KIND) })),
  run: z.optional(z.int()),
  isJoined: z.optional(z.boolean()),
  move: z.optional(MOVE),
});
/** The optional lists came with format 2. `folder`, `isFragment` and leaving `scenario` to the settings came with 3. */
export const STORED_CHOICES = z.object({
  root: z.optional(z.string()),
  folder: z.optional(z.union([z.literal('.'), PATH])),
  isFragment: z.optional(z.boolean()),
  scenario: z.optional(z.enum(['first-apply', 'steady', 'replace'])),
  replace: z.array(z.string()),
  change: z.optional(z.array(z.string())),
  varFiles: z.optional(z.array(PATH)),
  simulation: z.array(STORED_STEP).check(z.maxLength(1000)),
});
const STORED = z.extend(STORED_CHOICES, {
  version: z.literal([1, 2, 3]),
  files: z.array(z.tuple([PATH, z.string()])),
  selection: z.optional(
    z.union([
      z.object({ kind: z.literal('node'), id: z.string(), others: z.optional(z.array(z.string())) }),
      z.object({ kind: z.literal('cycle'), id: z.string() }),
      z.object({ kind: z.literal('edge'), path: z.array(z.string()), edgeKind: z.optional(EDGE_KIND) }),
    ]),
  ),
});

export interface Restored extends Inputs {
  /** Set when the stored edits did not fit the stored text, which is worth more than they are. */
  readonly hasLostSimulation?: true | undefined;
}

export function toStored(inputs: Inputs): { readonly version: number } {
  const stored = {
    version: NEWEST_FORMAT,
    ...inputsOf(inputs),
    selection: storedSelection(inputs.selection),
    // Plans and state are refused on the way in. This holds even for one that was typed.
    files: [...inputs.files].map(([path, text]) => [path, holdsValues(inputKind(text)) ? '' : text]),
    simulation: inputs.simulation.map(({ title, edits, cuts, run, isJoined, move }) => ({
      title,
      edits,
      cuts,
      run,
      isJoined,
      move,
    })),
  };
  return stored;
}

function simulationFits(inputs: Inputs): boolean {
  return outcomeWithinLimits(() => simulatedFiles(inputs)) !== undefined;
}

export function fromStored(stored: unknown, subject: string): Restored {
  const version = z.object({ version: z.int() }).safeParse(stored).data?.version ?? 1;
  if (version > NEWEST_FORMAT)
    throw new InputError(`${subject} was made by a newer Unknot. Open it in the latest release.`);
  const { data } = STORED.safeParse(stored);
  if (!data) throw new InputError(`${subject} is damaged: it does not hold a diagnosis.`);
  checkSize(
    data.files.length,
    data.files.reduce((sum, [, text]) => sum + text.length, 0),
  );
  const read = inputsOf({ ...data, files: new Map(data.files), root: data.root, selection: data.selection });
  // Format 2 is format 3 without its additions, each of which means the same when it is absent.
  const inputs = version === 1 ? migrateFormat1(read) : read;
  return simulationFits(inputs) ? inputs : { ...inputs, simulation: [], hasLostSimulation: true };
}
