// Apart from `moved-files.ts`, so that the command and the library need none of the stored formats.
import { type Files } from '../../parser/index.js';
import { simulatedFiles, type Inputs } from '../sharing/index.js';
import { withoutEmptied } from './moved-files.js';

/** What applying the simulation leaves. */
export function filesAfterSimulation(inputs: Pick<Inputs, 'files' | 'simulation'>): Files {
  const ofMoves = inputs.simulation.flatMap(({ move, edits }) => (move ? edits : []));
  return withoutEmptied(simulatedFiles(inputs), ofMoves);
}
