// Looks through a project's roots for the one to show.
import { InputError, type Severity } from '../../parser/index.js';
import { isBetweenRoots, shareAmong } from '../cycles/index.js';
import { unitLoopsThrough, type Project } from '../project/index.js';
import { analyseRoot } from './analyse-root.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { ALL_ROOTS } from './options.js';
import { reportedCycles } from './reported.js';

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

/** The root that the last pasted error comes from: one with its cycle, or else with most of its members. */
export async function rootOfError(project: Project, preferred?: string): Promise<string | undefined> {
  const members = reportedCycles(project).at(-1);
  if (!members || project.roots.length < 2) return undefined;
  const roots = project.roots.toSorted((a, b) => Number(b === preferred) - Number(a === preferred));
  return bestRoot(project, roots, ({ graph, cycles }) => {
    const inLoop = Math.max(0, ...cycles.map(({ nodes }) => shareAmong(members, [...nodes])));
    return (inLoop + shareAmong(members, graph.nodes)) / 2;
  });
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
