// Moves on request, and the places where a root can be cut.
import { InputError } from '../../parser/index.js';
import {
  splitsOf,
  tryMove,
  type AddressMove,
  type Fix,
  type MoveRequest,
  type Original,
  type Splits,
} from '../refactors/index.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { placeOf } from './places.js';
import type { Place } from './report.js';
import { isWritable } from './subjects/configuration/fixes.js';

export interface RefusedMove {
  /** A sentence, with code between backticks. */
  readonly refusal: string;
  readonly location: Place | undefined;
  readonly alsoMove: readonly string[];
}

export interface MadeMove {
  readonly fix: Fix;
  readonly moves: readonly AddressMove[];
}

export type MoveResult = MadeMove | RefusedMove;

/** A move as `--json` and the library give it, beside its patch. */
export interface MoveReport extends Pick<Fix, 'title' | 'safety' | 'costs'> {
  readonly moves: readonly AddressMove[];
  /** What to do about infrastructure that exists. */
  readonly steps: readonly string[];
  /** For another root: carries the state. */
  readonly script: string | undefined;
  readonly scriptFile: string | undefined;
}

export function describeMove({ fix: { title, safety, costs, migration }, moves }: MadeMove): MoveReport {
  const { steps = [], script, scriptFile } = migration ?? {};
  return { moves, costs, script, scriptFile, steps, title, safety };
}

function sourceOf({ subject }: Analysis): Original {
  if (subject.evaluated) return subject.evaluated.examined;
  throw new InputError('This needs the source of one root module: a plan, a graph or an error has no blocks to move.');
}

/** Throws an `InputError` for a request that names nothing. */
export function moveIn(analysis: Analysis, request: MoveRequest): MoveResult {
  const outcome = tryMove(sourceOf(analysis), request);
  const refused = (reason: string): RefusedMove => ({
    refusal: `Nothing is moved, because ${reason}.`,
    location: undefined,
    alsoMove: [],
  });
  if ('reason' in outcome)
    return { ...refused(outcome.reason), location: placeOf(analysis, outcome.span), alsoMove: outcome.alsoMove };
  const { evaluated } = analysis.subject;
  return evaluated && isWritable(evaluated, outcome.fix.edits)
    ? outcome
    : refused('the code is generated or downloaded');
}

export const splitsIn = (analysis: Analysis): Splits => splitsOf(sourceOf(analysis), findingsIn(analysis));

/** Outside the page nobody sees a simulation first, so a guess stops the move. `option` overrides that. */
export function refusalIfUnproved({ fix: { safety, costs } }: MadeMove, option: string): RefusedMove | undefined {
  if (safety !== 'unverified') return undefined;
  const [assumption = ''] = costs;
  const advice = `To move all the same, add ${option}, and read the next plan before you apply it.`;
  const refusal = `Nothing is moved, because it could not be proved that Terraform would change nothing. ${assumption} ${advice}`;
  return { refusal, location: undefined, alsoMove: [] };
}
