import {
  addNode,
  attach,
  componentsById,
  connect,
  createGraph,
  type Diagnostic,
  type EdgeKind,
  type Graph,
  type Module,
  type ModuleLoader,
  type OpenGraph,
  type RootCause,
  type Site,
  type VariableSetting,
} from '../../parser/index.js';
import type { Supplies } from '../predict/index.js';
import { distinctDiagnostics } from './diagnostics.js';
import type { OutputRead } from './output-read.js';
import { sourceOfRoot, type RootSource } from './root-source.js';
import { stateWaits, type StateWait } from './states/index.js';
import type { Survey } from './survey.js';
import type { Unit } from './terragrunt/index.js';
import { templateGaps } from './unseen-files.js';

export interface RootGraph {
  readonly graph: Graph;
  readonly modules: ReadonlyMap<string, Module>;
  readonly stateWaits: readonly StateWait[];
  readonly outputReads: readonly OutputRead[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Wait {
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  readonly site: Site;
  readonly isDoubtful: boolean;
}

/** A doubtful wait adds nothing to an edge that is sure. What is waited for and is no root is drawn as missing. */
function addWaits(graph: OpenGraph, cause: RootCause['kind'], waits: readonly Wait[]): void {
  for (const wait of waits.toSorted((a, b) => Number(a.isDoubtful) - Number(b.isDoubtful))) {
    const { kind, isDoubtful } = wait;
    const from = addNode(graph, wait.from, 'root', '');
    const to = addNode(graph, wait.to, 'root', '', undefined, 'declaration');
    const sites = [wait.site];
    const earlier = from.needs.findLast((edge) => edge.to === to && edge.kind === kind);
    if (!earlier || (earlier.unconfirmed && !isDoubtful))
      attach(graph, { from, to, kind, cause: { kind: cause, sites }, sites, ...(isDoubtful && { unconfirmed: true }) });
    else if (!!earlier.unconfirmed === isDoubtful && !earlier.sites.includes(wait.site))
      connect(graph, from, to, kind, { kind: cause, sites });
  }
}

function graphWith({ roots, units }: Survey, waits: readonly Wait[]): OpenGraph {
  const graph = createGraph();
  for (const root of roots) addNode(graph, root, 'root', '', units.get(root)?.span);
  addWaits(graph, 'unit', waits);
  return graph;
}

/** The waits that lie on a loop of `dependency` blocks. */
function loopsOfBlocks(survey: Survey, waits: readonly Wait[]): Set<Wait> {
  const ofBlocks = waits.filter(({ kind }) => kind === 'implicit');
  const componentOf = componentsById(graphWith(survey, ofBlocks));
  return new Set(ofBlocks.filter(({ from, to }) => componentOf.get(from) === componentOf.get(to)));
}

/** An excluded unit has no place in a run's order. Terragrunt refuses a loop of `dependency` blocks all the same. */
function withExclusions(survey: Survey, waits: readonly Wait[]): readonly Wait[] {
  const isExcluded = ({ from }: Wait): boolean => survey.units.get(from)?.mayBeExcluded === true;
  if (!waits.some(isExcluded)) return waits;
  const refused = loopsOfBlocks(survey, waits);
  return waits.map((wait) => (isExcluded(wait) && !refused.has(wait) ? { ...wait, isDoubtful: true } : wait));
}

/** Terragrunt's own order, which needs no module to be evaluated. */
export function graphOfUnits(survey: Survey): OpenGraph {
  const waitsIn = (list: 'dependencies' | 'unordered'): Wait[] =>
    survey.roots.flatMap((from) =>
      (survey.units.get(from)?.[list] ?? []).map(({ folder, ...rest }) => ({ ...rest, from, to: folder })),
    );
  const [ordered, unordered] = [waitsIn('dependencies'), waitsIn('unordered')];
  const looping = unordered.length ? loopsOfBlocks(survey, [...ordered, ...unordered]) : undefined;
  // Terragrunt does not always read all of a unit to get its outputs, so such a loop is only possible.
  const closing = unordered.filter((wait) => looping?.has(wait)).map((wait) => ({ ...wait, isDoubtful: true }));
  return graphWith(survey, [...withExclusions(survey, ordered), ...closing]);
}

/** An include may give the same `dependency` another path, and then only one of the two is read. */
function readsOfUnit(from: string, unit: Unit | undefined): OutputRead[] {
  const { dependencies = [], outputUses = [] } = unit ?? {};
  return dependencies.flatMap(({ folder: to, site: { attribute }, isDoubtful }): OutputRead[] => {
    const uses = outputUses.filter(({ node }) => node === attribute);
    const hasRival = dependencies.some(({ site, folder }) => site.attribute === attribute && folder !== to);
    return uses.length ? [{ kind: 'unit', from, to, isDoubtful: isDoubtful || hasRival, uses }] : [];
  });
}

/** Root modules, each depending on the units that it names and on the roots whose state it reads. */
export async function graphOfRoots(
  loader: ModuleLoader,
  survey: Survey,
  supplies: Supplies,
  variables: readonly VariableSetting[],
): Promise<RootGraph> {
  const { roots, units } = survey;
  const sourceOf = (root: string): RootSource => sourceOfRoot(loader, root, units.get(root), variables);
  const states = await stateWaits(loader, survey, sourceOf, supplies);
  const graph = graphOfUnits(survey);
  addWaits(
    graph,
    'remote-state',
    states.waits.map((wait) => ({ ...wait, kind: 'implicit' })),
  );

  const modules = new Map<string, Module>();
  for (const root of roots) {
    const module = loader.load(units.get(root)?.moduleFolder ?? root);
    if (module) modules.set(root, module);
  }
  const ofRoots = roots.flatMap((root) => [
    ...(units.get(root)?.diagnostics ?? []),
    ...templateGaps(loader, survey, root),
  ]);
  return {
    graph,
    modules,
    stateWaits: states.waits,
    outputReads: [...roots.flatMap((root) => readsOfUnit(root, units.get(root))), ...states.reads],
    diagnostics: distinctDiagnostics([...ofRoots, ...states.diagnostics]),
  };
}
