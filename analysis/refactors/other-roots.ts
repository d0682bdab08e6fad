// An edit to a module reaches every root that calls it.
import {
  buildWith,
  createModuleLoader,
  distinct,
  folderOf,
  outcomeWithinLimits,
  reachable,
  remembered,
  type Configuration,
  type Edge,
  type Files,
  type Graph,
  type ModuleLoader,
} from '../../parser/index.js';
import { compare, edgesOnlyIn, reachOf, readdressesIn, reinstalled, type Revisions } from '../compare/index.js';
import { examine, type Examined } from '../cycles/index.js';
import { applyEdits, counted, listed, type TextEdit } from '../editing/index.js';
import type { Given } from '../predict/index.js';
import type { OutputRead } from '../roots/index.js';
import { objectionTo, type Objection } from './objections.js';
import type { Proposal } from './proposal.js';
import { validityObjections } from './validity.js';

/** Each root is diagnosed twice, so only as many are as this number of nodes allows. */
const NODES_IN_OTHER_ROOTS = 20_000;

/** What lies around a root module, and is read only if a proof needs it. */
export interface Repository {
  /** The roots whose files are open. */
  readonly openRoots: readonly string[];
  /** Whether the folder is a Terragrunt unit, or the module of one. */
  readonly isOfUnit: (folder: string) => boolean;
  /** What the open roots read of each other's states. */
  readonly stateReads: (runtime: Given['runtime']) => readonly OutputRead[];
  /** The files of `terraform test` for a folder. They are never edited. */
  readonly testFilesOf: (folder: string) => Files;
  /** Every module that could be found. */
  readonly loader: () => ModuleLoader;
  /** The roots whose calls lead to any of these folders. */
  readonly rootsReaching: (folders: readonly string[]) => readonly string[];
  /** The folders but `known` that call this one, be it through a link or from outside what was opened. */
  readonly callersBeside: (folder: string, known: string) => readonly string[];
  /** The paths under which other folders have the same file, by a link. */
  readonly namesElsewhere: (file: string) => readonly string[];
  /** Whether every root that might call the folder was seen. */
  readonly seesCallersOf: (folder: string) => boolean;
  readonly variableFilesOf: (root: string) => Files;
  /** The roots that have been diagnosed for earlier proofs. Undefined for one that is past a limit. */
  readonly examined: Map<string, Examined | undefined>;
}

/** The root that fixes are made for. */
export interface Original extends Examined {
  readonly repository: Repository;
}

export interface OtherRoots {
  readonly names: readonly string[];
  readonly objections: Iterable<Objection>;
}

export const folderOfRoot = ({ root }: Configuration): string => root.module?.folder ?? '.';

/** The proposal as it reads in `root`, with its addresses in every call of their modules. It was made in `origin`. */
export function intentIn(root: Configuration, origin: Configuration, proposal: Proposal): Proposal {
  const { readdresses } = proposal;
  return readdresses ? { ...proposal, readdresses: readdressesIn(root, origin, readdresses) } : proposal;
}

function examineAt(loader: ModuleLoader, folder: string, { run }: Examined): Examined | undefined {
  const built = outcomeWithinLimits(() => buildWith(loader, folder));
  return built && examine(built, { runtime: run.given.runtime });
}

function isImplied({ from, to }: Edge, graph: Graph): boolean {
  const [start, goal] = [graph.byId.get(from.id), graph.byId.get(to.id)];
  return !!start && !!goal && reachable([start], 'needs').has(goal);
}

/** Whether no value is written differently, and everything waits for what it did. Then no caller can tell. */
function isInvisible({ before, after }: Revisions): boolean {
  const [old, current] = [before.configuration, after.configuration];
  if (reachOf(old, current).rewritten.size || old.graph.nodes.length !== current.graph.nodes.length) return false;
  const lost = edgesOnlyIn(old.graph, current.graph);
  return !edgesOnlyIn(current.graph, old.graph).length && lost.every((edge) => isImplied(edge, current.graph));
}

/** A wait that is on no cycle in this root is one that works there. */
function* lostOrders({ before, after }: Revisions, inRoot: string): Iterable<Objection> {
  const { graph } = after.configuration;
  for (const edge of edgesOnlyIn(before.configuration.graph, graph)) {
    const { kind, from, to } = edge;
    const isBetweenObjects =
      from.kind !== 'module' && to.kind !== 'module' && graph.byId.has(from.id) && graph.byId.has(to.id);
    if (kind === 'explicit' && isBetweenObjects && !before.knotted.has(from) && !isImplied(edge, graph))
      yield { refusal: `\`${from.id}\`${inRoot} needs its wait for \`${to.id}\`` };
  }
}

function* objectionsIn(revisions: Revisions, root: string, proposal: Proposal): Iterable<Objection> {
  const inRoot = ` in \`${root}\``;
  yield* validityObjections(revisions.before, revisions.after, inRoot, proposal);
  if (!proposal.readdresses) yield* lostOrders(revisions, inRoot);
  yield* proposal.objectionsIn?.(revisions.before, inRoot) ?? [];
  for (const difference of compare(revisions, proposal))
    yield objectionTo(difference, revisions.before.configuration, inRoot);
}

function* objectionsOfRoots(
  original: Original,
  edits: readonly TextEdit[],
  proposal: Proposal,
  roots: readonly string[],
): Iterable<Objection> {
  const { repository } = original;
  const loader = repository.loader();
  const edited = createModuleLoader(applyEdits(loader.files, edits), loader.modules);
  const intentFor = ({ configuration }: Examined): Proposal =>
    intentIn(configuration, original.configuration, proposal);
  const revisionsOf = (root: string): Revisions | undefined => {
    const before = remembered(repository.examined, root, () => examineAt(loader, root, original));
    if (!before) return undefined;
    const { readdresses } = intentFor(before);
    const after = examineAt(
      readdresses ? reinstalled(edited, before.configuration, readdresses) : edited,
      root,
      original,
    );
    return after && { before, after, variableFiles: () => repository.variableFilesOf(root) };
  };
  const [folder = '.', another] = distinct(edits.map(({ file }) => folderOf(file)));
  const alone = another === undefined && !proposal.readdresses ? revisionsOf(folder) : undefined;
  if (alone && isInvisible(alone)) return;

  let nodesLeft = NODES_IN_OTHER_ROOTS;
  const unproved: string[] = [];
  for (const root of roots) {
    const revisions = nodesLeft > 0 ? revisionsOf(root) : undefined;
    if (!revisions) unproved.push(root);
    else yield* objectionsIn(revisions, root, intentFor(revisions.before));
    nodesLeft -= revisions?.before.configuration.graph.nodes.length ?? 0;
  }
  if (unproved.length)
    yield {
      assumption: `It assumes that the edit also suits ${listed(unproved, 2)}: ${counted(unproved.length, 'root')} too many or too big to prove it in.`,
    };
}

export function otherRootsOf(original: Original, edits: readonly TextEdit[], proposal: Proposal): OtherRoots {
  const own = folderOfRoot(original.configuration);
  const folders = distinct(edits.map(({ file }) => folderOf(file)));
  const names = original.repository
    .rootsReaching(folders)
    .filter((root) => root !== own && root !== proposal.relocation?.root);
  const needsProof = names.length > 0 && !proposal.leavesOtherRoots;
  return { names, objections: needsProof ? objectionsOfRoots(original, edits, proposal, names) : [] };
}
