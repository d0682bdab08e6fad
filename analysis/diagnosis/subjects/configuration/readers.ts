// How a change in one root goes on in the roots that read its outputs.
import { addToGroup, InputError, strongComponents, type Span } from '../../../../parser/index.js';
import {
  exportedAndReplaced,
  holdsOf,
  impactOf,
  mayReadChange,
  newOutputsOf,
  readingRun,
  type ChangedRead,
  type Effect,
  type NewOutputs,
} from '../../../impact/index.js';
import { chosenNodes, createRun, downstreamOf } from '../../../predict/index.js';
import { graphBetweenAll, openRoot, type OpenRoot, type Project } from '../../../project/index.js';
import { hasUnseenFiles, writtenAt, type OutputRead, type OutputUse } from '../../../roots/index.js';
import type { Evaluated } from '../../analysis.js';
import type { ReaderReport } from '../../report.js';

/** Readers are evaluated until they add up to this many nodes. The rest are only named. */
const NODES_IN_READERS = 50_000;

export interface Reader extends Omit<ReaderReport, 'reads' | 'effects'> {
  readonly reads: readonly { readonly root: string; readonly output: string | undefined; readonly span: Span }[];
  readonly effects: readonly Effect[];
}

interface Outcome extends Pick<Reader, 'effects' | 'preventDestroy' | 'outputs' | 'isPartial'> {
  readonly newOutputs: NewOutputs;
}

const NOT_EVALUATED: Outcome = { effects: [], preventDestroy: [], outputs: [], isPartial: true, newOutputs: new Map() };

async function openedOrNot(project: Project, root: string): Promise<OpenRoot | undefined> {
  try {
    const opened = await openRoot(project, root);
    return opened.configuration.root.module && opened;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A unit may also write what it reads into a file that it generates. */
const isUntraced = ({ read, outputs }: ChangedRead): boolean =>
  read.kind === 'unit' && read.uses.some((use) => use.input === undefined && outputs.has(use.output ?? ''));

function outcomeIn({ loader, survey }: Project, opened: OpenRoot, changed: readonly ChangedRead[]): Outcome {
  const { configuration, given, source } = opened;
  const run = readingRun(configuration, given, changed);
  const impact = impactOf(run, createRun(configuration, { start: 'steady', replace: [] }, given));
  const felt = impact.effects.filter(({ id, effect }) => effect !== 'waits' && !run.scenario.change?.includes(id));
  const hasGap = configuration.diagnostics.some(({ hidesEdges, code }) => hidesEdges && code !== 'missing-source');
  return {
    effects: felt.map((effect) => ({ ...effect, span: effect.span && writtenAt(source, effect.span) })),
    preventDestroy: impact.preventDestroy,
    outputs: impact.outputs,
    isPartial: hasGap || hasUnseenFiles(loader, survey, source.root) || changed.some(isUntraced),
    newOutputs: newOutputsOf(run, impact.outputs),
  };
}

/** Those that name an output come first. */
function placesOf(changed: readonly ChangedRead[]): Reader['reads'] {
  const places = changed.flatMap(({ read, outputs }) => {
    const uses: readonly OutputUse[] = read.uses;
    return uses
      .filter((use) => mayReadChange(use, outputs))
      .map(({ output, span }) => ({ root: read.to, output, span }));
  });
  const distinct = new Map(places.map((place) => [JSON.stringify(place), place]));
  return [...distinct.values()].sort((a, b) => Number(a.output === undefined) - Number(b.output === undefined));
}

/** Whether the scenario chooses something that an output of the root depends on. */
export function mayChangeOutputs({ chosen }: Evaluated): boolean {
  const reached = downstreamOf(chosen.configuration, chosenNodes(chosen), () => true);
  return [...reached].some(({ kind, module }) => kind === 'output' && !module);
}

/** Each comes after the roots that it reads. None where the scenario chooses nothing. */
export async function readersOf(project: Project, root: string, evaluated: Evaluated): Promise<Reader[]> {
  const { chosen, steady } = evaluated;
  if (project.survey.roots.length < 2 || !mayChangeOutputs(evaluated)) return [];
  const { graph, outputReads } = await graphBetweenAll(project);
  if (!outputReads.some(({ to }) => to === root)) return [];
  const readsByRoot = new Map<string, OutputRead[]>();
  for (const read of outputReads) addToGroup(readsByRoot, read.from, read);

  const changes = new Map([[root, newOutputsOf(chosen, impactOf(chosen, steady).outputs)]]);
  const exported = exportedAndReplaced(chosen);
  const readers: Reader[] = [];
  let nodesLeft = NODES_IN_READERS;
  for (const { id } of strongComponents(graph.nodes).flat()) {
    const changed = (id === root ? [] : (readsByRoot.get(id) ?? [])).flatMap((read) => {
      const outputs = changes.get(read.to);
      return outputs?.size && read.uses.some((use) => mayReadChange(use, outputs)) ? [{ read, outputs }] : [];
    });
    if (!changed.length) continue;
    const opened = nodesLeft > 0 ? await openedOrNot(project, id) : undefined;
    nodesLeft -= opened?.configuration.graph.nodes.length ?? 0;
    const { newOutputs, ...outcome } = opened ? outcomeIn(project, opened, changed) : NOT_EVALUATED;
    changes.set(id, newOutputs);
    const reads = placesOf(changed);
    const readHere = reads.filter((read) => read.root === root).map(({ output }) => output);
    const holds = holdsOf(exported, readHere, outcome.effects);
    const isFelt = outcome.isPartial || outcome.effects.length + outcome.outputs.length > 0;
    if (isFelt || reads.some(({ output }) => output !== undefined))
      readers.push({ root: id, certain: changed.some(({ read }) => !read.isDoubtful), reads, holds, ...outcome });
  }
  return readers;
}
