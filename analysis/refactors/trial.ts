import { buildWith, createModuleLoader, derivedOf, type Configuration } from '../../parser/index.js';
import { examine, type Cycle, type Examined } from '../cycles/index.js';
import { repetitionsOf, type Given } from '../predict/index.js';
import { applyEdits, finishEdits, listed, type TextEdit } from '../editing/index.js';
import { checkMeaning } from './meaning.js';
import { distinct, inapplicable, RISK, unfit, type Proposal } from './proposal.js';
import { appliesUnasked } from './safety.js';

export interface Trial {
  readonly edits: readonly TextEdit[];
  readonly after: Examined;
  /** With the risk and the cost that trying it out has shown. */
  readonly proposal: Proposal;
}

const faultsOf = ({ diagnostics }: Configuration): number =>
  diagnostics.filter(({ severity }) => severity !== 'note').length;

function overlaps({ builder }: Proposal): boolean {
  const edits = [...builder.edits, ...builder.additions.values()].sort(
    (a, b) => a.file.localeCompare(b.file) || a.start - b.start || a.end - b.end,
  );
  return edits.some((edit, i) => i > 0 && edits[i - 1]?.file === edit.file && (edits[i - 1]?.end ?? 0) > edit.start);
}

/** `mayNotPlan` are new resources whose `count` or keys come from a value that is partly unknown at plan time. */
function withDoubts(proposal: Proposal, mayNotPlan: readonly string[]): Proposal {
  const cost = `The instances of ${listed(mayNotPlan)} may not be known on a first plan, which then fails with "Invalid count argument" or "Invalid for_each argument".`;
  if (!mayNotPlan.length) return proposal;
  return {
    ...proposal,
    risk: Math.max(proposal.risk, RISK.mayNotPlan),
    safety: appliesUnasked(proposal.safety) ? 'unverified' : proposal.safety,
    costs: [cost, ...proposal.costs],
  };
}

function checkNoNewKnot(before: Examined, after: Examined): void {
  const knotted = new Set(before.cycles.flatMap(({ members }) => members));
  const isNew = (id: string): boolean => !before.configuration.graph.byId.has(id);
  const isNewKnot = ({ members }: Cycle): boolean =>
    members.every(isNew) || members.some((id) => !isNew(id) && !knotted.has(id));
  if (after.cycles.some(isNewKnot)) unfit('that would make another cycle');
}

/** The new resources whose instances may not be known at plan time. Where they surely are not, the edit is unfit. */
function doubtfulResources(before: Examined, { configuration, run }: Examined): string[] {
  const doubts = configuration.graph.nodes.flatMap(({ id, kind, index }) => {
    const isNew = kind === 'resource' && !before.configuration.graph.byId.has(id);
    const declared = isNew ? configuration.declared[index] : undefined;
    return declared ? repetitionsOf(run, declared).map(({ doubt }) => ({ id, ...doubt })) : [];
  });
  if (doubts.some(({ kind, likely }) => kind === 'unknown' || likely))
    unfit('the number of new resources would not be known at plan time');
  return distinct(doubts.filter(({ hasUnknownPart }) => hasUnknownPart).map(({ id }) => id));
}

const breaksByFile = (): Map<string, number[]> => new Map();

/** A proposal's edits. None where they get in each other's way. */
export function editsOf({ configuration }: Examined, proposal: Proposal): TextEdit[] {
  return overlaps(proposal) ? [] : finishEdits(proposal.builder, derivedOf(configuration, breaksByFile));
}

/** Edits a copy of the source and diagnoses it. Throws `Unfit` when the edit breaks something or changes a value. */
export function tryOut(
  before: Examined,
  proposal: Proposal,
  edits: readonly TextEdit[] = editsOf(before, proposal),
): Trial {
  const { configuration, run } = before;
  if (!edits.length) inapplicable();
  const loader = createModuleLoader(applyEdits(configuration.files, edits), configuration.modules);
  const diagnoseRoot = (root: string, given: Given): Examined => {
    const examined = examine(buildWith(loader, root, given.variables), given);
    return faultsOf(examined.configuration) > faultsOf(configuration)
      ? unfit('the result would not be valid')
      : examined;
  };
  const after = diagnoseRoot(configuration.root.module?.folder ?? '.', run.given);
  checkNoNewKnot(before, after);
  const mayNotPlan = doubtfulResources(before, after);
  // A value that crosses to another root becomes a variable, so there is nothing to compare it with.
  if (!proposal.relocation) checkMeaning(run, after.run, proposal.moves ?? []);
  else if (diagnoseRoot(proposal.relocation.root, { runtime: run.given.runtime }).cycles.length)
    unfit('the second root would have a cycle');
  return { edits, after, proposal: withDoubts(proposal, mayNotPlan) };
}
