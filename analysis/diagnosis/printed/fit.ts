// How well a printout fits a root, to tell which of several it is from.
import {
  insideModule,
  joinPath,
  parseAddress,
  printAddress,
  withoutInstanceKeys,
  type PrintedError,
} from '../../../parser/index.js';
import { shareAmong } from '../../cycles/index.js';
import type { Analysis } from '../analysis.js';
import { describeErrors } from './errors/index.js';
import type { KeptPrintout } from './printouts.js';

const MOST_SAMPLED = 200;

function declares({ graph }: Analysis, address: string): boolean {
  const node = graph.byId.get(withoutInstanceKeys(address));
  if (node) return !node.missing;
  // What a module without source holds is not known.
  const [call] = parseAddress(address).module;
  return !!call && graph.byId.get(`module.${call.name}`)?.missing === 'source';
}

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
  if (address !== undefined) return [Number(declares(analysis, address))];
  return block === undefined ? [] : [hasBlock(analysis, error)];
}

/** Roots such as `dev` and `prod` declare the same, and only one may have the fault. */
function isExplained(analysis: Analysis, printout: KeptPrintout): boolean {
  const reported = describeErrors({ ...analysis, printouts: [printout], derived: new Map() });
  return reported.some(({ finding, cycle }) => finding ?? cycle);
}

/** From 0, where the root has nothing that the text names, to 1, where no root could fit better. */
export function fitOf(analysis: Analysis, printout: KeptPrintout): number {
  const { errors, plan, run } = printout;
  const objects = (plan?.changes ?? run?.steps ?? []).slice(0, MOST_SAMPLED);
  const fits = [
    ...errors.slice(0, MOST_SAMPLED).flatMap((error) => fitOfError(analysis, error)),
    ...objects.map(({ address }) => Number(declares(analysis, address))),
  ];
  const share = fits.reduce((sum, fit) => sum + fit, 0) / (fits.length || 1);
  const hasOnlyCycles = errors.every(({ members }) => members);
  if (hasOnlyCycles || (!share && fits.length)) return share;
  return 0.8 * share + (isExplained(analysis, printout) ? 0.2 : 0);
}
