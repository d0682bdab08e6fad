import { buildWith, createModuleLoader, derivedOf, distinct } from '../../parser/index.js';
import { compare, reinstalled, type Revisions } from '../compare/index.js';
import { examine, type Examined } from '../cycles/index.js';
import { applyEdits, finishEdits, listed, type TextEdit } from '../editing/index.js';
import { objectionTo, type Objection } from './objections.js';
import { folderOfRoot, intentIn, otherRootsOf, type Original } from './other-roots.js';
import { assuming, type Proposal } from './proposal.js';
import { inapplicable, unfit } from './unfit.js';
import { sharedFileObjections } from './shared-files.js';
import { generatedFileObjections, modulesWithNewInputs, secondRootObjections, validityObjections } from './validity.js';

const MOST_ASSUMPTIONS = 3;

export interface Trial {
  readonly edits: readonly TextEdit[];
  readonly after: Examined;
  /** With the safety, the risk and the costs that the proof has shown. */
  readonly proposal: Proposal;
}

function overlaps({ builder }: Proposal): boolean {
  const edits = [...builder.edits, ...builder.additions.values()].sort(
    (a, b) => a.file.localeCompare(b.file) || a.start - b.start || a.end - b.end,
  );
  return edits.some((edit, i) => i > 0 && edits[i - 1]?.file === edit.file && (edits[i - 1]?.end ?? 0) > edit.start);
}

const breaksByFile = (): Map<string, number[]> => new Map();

/** A proposal's edits. None where they get in each other's way. */
export function editsOf({ configuration }: Examined, proposal: Proposal): TextEdit[] {
  return overlaps(proposal) ? [] : finishEdits(proposal.builder, derivedOf(configuration, breaksByFile));
}

/** Throws `Unfit` at the first refusal, so that nothing after it is worked out. */
function assumptionsAmong(objections: Iterable<Objection>): string[] {
  const assumptions: string[] = [];
  for (const objection of objections)
    assumptions.push('refusal' in objection ? unfit(objection.refusal, objection.span) : objection.assumption);
  return assumptions;
}

function revisionsOf(before: Original, { relocation, readdresses }: Proposal, edits: readonly TextEdit[]): Revisions {
  const { configuration, run, repository } = before;
  const root = folderOfRoot(configuration);
  const edited = createModuleLoader(applyEdits(configuration.files, edits), configuration.modules);
  const loader = readdresses ? reinstalled(edited, configuration, readdresses) : edited;
  return {
    before,
    after: examine(buildWith(loader, root, run.given.variables), run.given),
    second: relocation && examine(buildWith(loader, relocation.root), { runtime: run.given.runtime }),
    variableFiles: () => repository.variableFilesOf(root),
  };
}

function* objectionsHere(
  { repository }: Original,
  revisions: Revisions,
  proposal: Proposal,
  edits: readonly TextEdit[],
): Iterable<Objection> {
  const { before, after, second } = revisions;
  const intent = intentIn(before.configuration, before.configuration, proposal);
  yield* validityObjections(before, after, '', intent);
  if (second) yield* secondRootObjections(before, second, proposal.kind === 'move');
  for (const difference of compare(revisions, intent)) yield objectionTo(difference, before.configuration);
  const changed = modulesWithNewInputs(before.configuration, after.configuration, edits);
  for (const folder of changed.filter((each) => each !== proposal.relocation?.root && !repository.seesCallersOf(each)))
    yield {
      assumption: `It changes the inputs of \`${folder}\`, and assumes that nothing outside what was opened calls that.`,
    };
}

function naming(proposal: Proposal, otherRoots: readonly string[]): Proposal {
  if (!otherRoots.length) return proposal;
  const callers = `It edits a module that ${listed(otherRoots, 5)} ${otherRoots.length > 1 ? 'call' : 'calls'} too.`;
  return { ...proposal, costs: [...proposal.costs, callers] };
}

/**
 * Edits a copy of the source, and compares the two in every root that the edit reaches. Throws `Unfit` when anything
 * differs beyond what the proposal sets out to change.
 */
export function tryOut(
  before: Original,
  proposal: Proposal,
  edits: readonly TextEdit[] = editsOf(before, proposal),
): Trial {
  if (!edits.length) inapplicable();
  assumptionsAmong(generatedFileObjections(before.configuration.files, edits));
  if (proposal.readdresses) assumptionsAmong(sharedFileObjections(before, edits, proposal.readdresses.keys()));
  const revisions = revisionsOf(before, proposal, edits);
  const here = assumptionsAmong(objectionsHere(before, revisions, proposal, edits));
  const others = otherRootsOf(before, edits, proposal);
  const assumptions = [...here, ...assumptionsAmong(others.objections)];
  return {
    edits,
    after: revisions.after,
    proposal: assuming(naming(proposal, others.names), distinct(assumptions).slice(0, MOST_ASSUMPTIONS)),
  };
}
