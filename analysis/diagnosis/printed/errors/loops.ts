import { derivedOf, isGap, type GraphNode, type PrintedError } from '../../../../parser/index.js';
import { isAmongMoves, isBetweenRoots, isBetweenStates, shareAmong, type Cycle } from '../../../cycles/index.js';
import { listed } from '../../../editing/index.js';
import { unitLoopsThrough } from '../../../project/index.js';
import type { Analysis } from '../../analysis.js';
import { bestOf, sharedEnd } from '../matching.js';
import type { Explanation, Inquiry } from './explanation.js';
import { holdsLine } from './locate.js';
import { unitAt } from './units.js';

const isWhole = ({ diagnostics, options }: Analysis): boolean => !diagnostics.some(isGap) && !options.cuts?.length;

/** `withErrorText` has joined it to the cycles already, or said why not. */
export function explainCycle(analysis: Analysis, { members = [] }: PrintedError): Explanation {
  const share = ({ nodes, members: own }: Cycle): number =>
    nodes.size ? shareAmong(members, [...nodes]) : Number(own.join() === members.join());
  const reported = analysis.cycles.filter((each) => each.reported);
  const [cycle = reported[0]] = bestOf(reported, share);
  if (cycle && (share(cycle) || [...cycle.nodes].some(({ missing }) => missing))) return { cycle };
  const isOfThisSource = !!analysis.subject.evaluated && shareAmong(members, analysis.graph.nodes) === 1;
  return { isMended: isOfThisSource && isWhole(analysis) };
}

function indexCycles({ cycles }: Analysis): Map<string, Cycle> {
  return new Map(cycles.flatMap((cycle) => cycle.members.map((id) => [id, cycle] as const)));
}

export const cycleThrough = (analysis: Analysis, { id }: GraphNode): Cycle | undefined =>
  derivedOf(analysis, indexCycles).get(id);

export function explainSelfReference({ analysis, evaluated, nodes }: Inquiry): Explanation {
  const [cycle] = nodes.flatMap((node) => cycleThrough(analysis, node) ?? []);
  if (cycle) return { cycle };
  const own = evaluated.configuration.selfReferences.find(({ node }) => nodes.includes(node));
  if (own)
    return {
      sentence: 'It names itself here. Whether Terraform minds depends on how many instances it has.',
      span: own.reference,
    };
  return { sentence: 'It no longer refers to itself.', isMended: isWhole(analysis) };
}

export function explainMoveCycle(analysis: Analysis, { moves = [] }: PrintedError): Explanation {
  const loops = analysis.cycles.filter(isAmongMoves);
  const shared = ({ nodes }: Cycle): number =>
    [...nodes].filter(({ span }) => moves.some((place) => holdsLine(analysis, span, place))).length;
  const [cycle = loops[0]] = bestOf(loops, shared);
  if (cycle) return { cycle };
  const modules = [...(analysis.subject.evaluated?.configuration.modules.values() ?? [])];
  const isNamed = (path: string): boolean => moves.some(({ file }) => sharedEnd(file, path));
  const hasTheirFile = modules.some(({ files }) => files.some(({ path }) => isNamed(path)));
  if (!modules.some((module) => module.moves.length))
    return {
      sentence: 'The source has no `moved` block. If they were here, it is mended.',
      remedy: 'If not, check the root that has them.',
      mayBeMended: true,
    };
  if (hasTheirFile && isWhole(analysis)) return { sentence: 'The `moved` blocks form no loop now.', isMended: true };
  return { sentence: 'The `moved` blocks that are here form no loop. Some that it names may be missing.' };
}

export const loopsOfUnits = ({ cycles }: Analysis): Cycle[] =>
  cycles.filter((cycle) => isBetweenRoots(cycle) && !isBetweenStates(cycle));

export function explainUnitCycle(analysis: Analysis, { units = [] }: PrintedError): Explanation {
  const { project } = analysis;
  const named = units.map((path) => unitAt(project, path)?.folder);
  const loops = loopsOfUnits(analysis);
  const [cycle = units.length ? undefined : loops[0]] = bestOf(
    loops,
    ({ members }) => members.filter((id) => named.includes(id)).length,
  );
  if (cycle) return { cycle };
  if (!project.survey.units.size)
    return { sentence: 'There is no Terragrunt unit here. Add the folder that holds the units.' };
  const lacking = units.filter((_, i) => named[i] === undefined);
  if (lacking.length)
    return { sentence: `The source has no unit at ${listed(lacking, 2)}. Add the folder that holds all the units.` };
  const [elsewhere] = unitLoopsThrough(
    project,
    units.length ? named.flatMap((each) => each ?? []) : [...project.survey.units.keys()],
  );
  if (elsewhere) return { sentence: `The loop is between ${listed(elsewhere.members)}. Choose all roots to see it.` };
  const all = [...project.survey.units.values()];
  const isMended = all.length > 1 && all.every(({ orderGap, isUnread }) => !orderGap && !isUnread);
  const doubt = 'The units that are here form no loop, but some dependencies cannot be seen.';
  return { sentence: isMended ? 'The units form no loop now.' : doubt, isMended };
}
