// How well a printout fits a root, to tell which of several it is from.
import { insideModule, joinPath, parseAddress, printAddress, type PrintedError } from '../../../parser/index.js';
import { shareAmong } from '../../cycles/index.js';
import type { Analysis } from '../analysis.js';
import { averageOf, declaredAmong, MOST_SAMPLED } from './declared-share.js';
import { describeErrors } from './errors/index.js';
import type { KeptPrintout } from './printouts.js';

function hasBlock({ graph, root, locate }: Analysis, { block, place }: PrintedError): number {
  const file = place && joinPath(root, place.file);
  const named = graph.nodes.filter(({ id }) => printAddress(insideModule(parseAddress(id))) === block);
  const isInFile = named.some(({ span }) => span && locate(span).file === file);
  return isInFile ? 1 : named.length ? 0.5 : 0;
}

function fitOfError(analysis: Analysis, error: PrintedError): number[] {
  const { members, address, block } = error;
  if (members) {
    const inLoop = Math.max(0, ...analysis.cycles.map(({ nodes }) => shareAmong(members, [...nodes])));
    return [(inLoop + shareAmong(members, analysis.graph.nodes)) / 2];
  }
  return address !== undefined || block === undefined ? [] : [hasBlock(analysis, error)];
}

/** Roots such as `dev` and `prod` declare the same, and only one may have the fault. */
function faultIn(analysis: Analysis, printout: KeptPrintout): number {
  const reported = describeErrors({ ...analysis, printouts: [printout], derived: new Map() });
  if (reported.some(({ finding, cycle }) => finding ?? cycle)) return 1;
  // A root that never had the fault would call it mended.
  return averageOf(reported.map(({ isMended, mayBeMended }) => (isMended ? 0 : mayBeMended ? 0.25 : 0.5)));
}

/** From 0, where the root has nothing that the text names, to 1, where no root could fit better. */
export function fitOf(analysis: Analysis, printout: KeptPrintout): number {
  const { errors } = printout;
  const fits = [
    ...errors.slice(0, MOST_SAMPLED).flatMap((error) => fitOfError(analysis, error)),
    ...declaredAmong(analysis.graph, printout),
  ];
  const share = averageOf(fits);
  const hasOnlyCycles = errors.every(({ members }) => members);
  if (hasOnlyCycles || (!share && fits.length)) return share;
  return 0.8 * share + 0.2 * faultIn(analysis, printout);
}
