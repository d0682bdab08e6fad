// Looks through a project's roots for the one to show.
import { addToGroup, InputError, type Severity } from '../../parser/index.js';
import { isBetweenRoots } from '../cycles/index.js';
import { unitLoopsThrough, type Project } from '../project/index.js';
import { analyseRoot } from './analyse-root.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { ALL_ROOTS } from './options.js';
import { fitOf } from './printed/fit.js';
import { placedIn, type Placed } from './printed/named-roots.js';
import type { KeptPrintout } from './printed/printouts.js';
import { gravestOf } from './printed/shown.js';

/** Someone waits for the answer, so a search stops once the roots so far have had this many nodes. */
const NODE_BUDGET = 200_000;
const NODES_WHILE_TYPING = 60_000;

async function* analysesOf(project: Project, roots: readonly string[], budget: number): AsyncGenerator<Analysis> {
  let nodes = 0;
  for (const root of roots) {
    if (nodes > budget) return;
    try {
      const analysis = await analyseRoot(project, root, { isOneOfAll: true });
      nodes += analysis.graph.nodes.length;
      yield analysis;
    } catch (error) {
      // A root that is past a limit says so when it is chosen.
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** The first root with the highest score above 0. None beats 1. */
async function bestRoot(
  project: Project,
  roots: readonly string[],
  scoreOf: (analysis: Analysis) => number,
): Promise<string | undefined> {
  let best: { root?: string; score: number } = { score: 0 };
  for await (const analysis of analysesOf(project, roots, NODE_BUDGET)) {
    const score = scoreOf(analysis);
    if (score > best.score) best = { root: analysis.root, score };
    if (score >= 1) break;
  }
  return best.root;
}

/** Undefined where no root has anything that the text names. */
async function homeOf(project: Project, { printout, named }: Placed, preferred?: string): Promise<string | undefined> {
  const candidates = named.length ? named : project.roots;
  if (candidates.length < 2) return candidates[0];
  const roots = candidates.toSorted((a, b) => Number(b === preferred) - Number(a === preferred));
  return (await bestRoot(project, roots, (analysis) => fitOf(analysis, printout))) ?? named[0];
}

/** The root that the last printed text is from. Where it is from several, the last with an error, or else the gravest. */
export async function rootOfError(project: Project, preferred?: string): Promise<string | undefined> {
  const placed = placedIn(project);
  const latest = placed.filter(({ printout }) => printout.path === placed.at(-1)?.printout.path);
  const gravest = gravestOf(latest.map(({ printout }) => printout));
  const last =
    latest.findLast(({ printout }) => printout.errors.length) ?? latest.find(({ printout }) => printout === gravest);
  return last && project.roots.length > 1 ? homeOf(project, last, preferred) : undefined;
}

/** For a check of all roots, so that each error is told once. What fits no root goes to `ALL_ROOTS`. */
export async function printoutsByRoot(project: Project): Promise<ReadonlyMap<string, readonly KeptPrintout[]>> {
  const byRoot = new Map<string, KeptPrintout[]>();
  for (const placed of placedIn(project)) {
    const home = await homeOf(project, placed);
    addToGroup(byRoot, home !== undefined && project.roots.includes(home) ? home : ALL_ROOTS, placed.printout);
  }
  return byRoot;
}

function gravityOf(analysis: Analysis): number {
  if (analysis.cycles.some(({ certain }) => certain)) return 1;
  const problems = [...analysis.diagnostics, ...findingsIn(analysis)];
  const has = (wanted: Severity): boolean => problems.some(({ severity }) => severity === wanted);
  if (has('error')) return 0.75;
  if (analysis.cycles.length) return 0.5;
  return has('warning') ? 0.25 : 0;
}

/** The root with the gravest problem, where a loop of units goes first. Undefined with no choice, or no problem. */
export async function worstRoot(project: Project): Promise<string | undefined> {
  const { roots } = project;
  if (roots.length < 2) return undefined;
  if (unitLoopsThrough(project, roots).some(({ certain }) => certain)) return ALL_ROOTS;
  return bestRoot(project, [...roots, ALL_ROOTS], gravityOf);
}

/** The root modules besides the diagnosed one that surely have a cycle. A loop of units counts as `ALL_ROOTS`. */
export async function otherRootsWithCycles({ project, root, cycles }: Analysis): Promise<string[]> {
  const loops = unitLoopsThrough(project, project.roots).filter(({ certain }) => certain);
  const found = root !== ALL_ROOTS && loops.length > cycles.filter(isBetweenRoots).length ? [ALL_ROOTS] : [];
  const others = project.roots.filter((other) => other !== root);
  for await (const other of analysesOf(project, others, NODES_WHILE_TYPING))
    if (other.cycles.some((cycle) => cycle.certain && cycle.loop.length && !isBetweenRoots(cycle)))
      found.push(other.root);
  return found;
}
