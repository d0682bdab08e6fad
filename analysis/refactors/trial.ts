import { buildConfiguration, type Configuration } from '../../parser/index.js';
import { examine, type Examined } from '../cycles/index.js';
import { repetitionsOf } from '../timing/index.js';
import { applyEdits, finishDraft, type TextEdit } from './editing/index.js';
import { distinct, listed, RISK, type Proposal } from './proposal.js';

export interface Trial {
  readonly edits: readonly TextEdit[];
  readonly after: Examined;
  /** With the risk and the cost that trying it out has shown. */
  readonly proposal: Proposal;
}

const faultsOf = ({ diagnostics }: Configuration): number =>
  diagnostics.filter(({ severity }) => severity !== 'note').length;

function overlaps({ draft }: Proposal): boolean {
  const edits = [...draft.edits, ...draft.additions.values()].sort(
    (a, b) => a.file.localeCompare(b.file) || a.start - b.start || a.end - b.end,
  );
  return edits.some((edit, i) => i > 0 && edits[i - 1]?.file === edit.file && (edits[i - 1]?.end ?? 0) > edit.start);
}

/** `mayNotPlan` are new resources whose `count` or keys come from a value that is partly unknown at plan time. */
function withDoubts(proposal: Proposal, mayNotPlan: readonly string[]): Proposal {
  const cost = `The instances of ${listed(mayNotPlan)} may not be known on a first plan, which then fails with "Invalid count argument" or "Invalid for_each argument".`;
  return mayNotPlan.length
    ? { ...proposal, risk: Math.max(proposal.risk, RISK.mayNotPlan), costs: [cost, ...proposal.costs] }
    : proposal;
}

/** Edits a copy of the source and diagnoses it. Undefined when the edit breaks something or ties a new knot. */
export function tryOut(before: Examined, proposal: Proposal): Trial | undefined {
  if (overlaps(proposal)) return undefined;
  const { configuration } = before;
  const edits = finishDraft(proposal.draft);
  const files = applyEdits(configuration.files, edits);
  const diagnoseRoot = (root: string | undefined): Examined =>
    examine(buildConfiguration(files, root, configuration.modules));
  const after = diagnoseRoot(configuration.root.module?.folder);
  if (!edits.length || faultsOf(after.configuration) > faultsOf(configuration)) return undefined;

  const knotted = new Set(before.cycles.flatMap(({ members }) => members));
  const isNew = (id: string): boolean => !configuration.graph.byId.has(id);
  if (after.cycles.some(({ members }) => members.every(isNew) || members.some((id) => !isNew(id) && !knotted.has(id))))
    return undefined;
  const doubts = after.configuration.graph.nodes.flatMap(({ id, kind, index }) => {
    const declared = kind === 'resource' && isNew(id) ? after.configuration.declared[index] : undefined;
    return declared ? repetitionsOf(after.run, declared).map(({ doubt }) => ({ id, ...doubt })) : [];
  });
  const cannotBePlanned = doubts.some(({ kind, likely }) => kind === 'unknown' || likely);
  const mayNotPlan = distinct(doubts.filter(({ hasUnknownPart }) => hasUnknownPart).map(({ id }) => id));
  const second = proposal.newRoot === undefined ? undefined : diagnoseRoot(proposal.newRoot);
  return cannotBePlanned ||
    (second && (second.cycles.length || faultsOf(second.configuration) > faultsOf(configuration)))
    ? undefined
    : { edits, after, proposal: withDoubts(proposal, mayNotPlan) };
}
