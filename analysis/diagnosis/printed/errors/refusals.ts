// Which finding a failed step bears out. One whose error would have read otherwise does not count.
import {
  codeSpan,
  distinct,
  refusalIn,
  waitsFor,
  type ErrorCause,
  type GraphNode,
  type PrintedError,
} from '../../../../parser/index.js';
import { lifecycleFlag, listed } from '../../../editing/index.js';
import type { Finding } from '../../../findings/index.js';
import { PREREQUISITES, type Prerequisite } from '../../../knowledge/index.js';
import type { Analysis } from '../../analysis.js';
import { findingsIn } from '../../findings.js';
import { bestOf } from '../matching.js';
import { declarationAt, endedBefore, findingsNeeding, findingsOn, IF_NEWER } from './evidence.js';
import type { Explanation, Inquiry } from './explanation.js';
import { isDestroy, isVague, mayBeHeld } from './steps.js';

const NO_FIT = 0;
const LIKELY = 1;
const EXACT = 2;

/** These mean one thing only. */
const NARROW: readonly ErrorCause[] = ['not-enabled', 'in-use', 'already-exists', 'provisioner-failed'];

function rowsBetween(analysis: Analysis, waiter: string, needs: readonly string[]): Prerequisite[] {
  const typeOf = (id: string): string => declarationAt(analysis, id)?.type ?? '';
  const needed = distinct(needs.map(typeOf));
  return PREREQUISITES.filter((row) => row.waiter.test(typeOf(waiter)) && needed.some((type) => row.needs.test(type)));
}

function fitOfRow({ failsWith, isSilent }: Prerequisite, cause: ErrorCause): number {
  if (isSilent) return NO_FIT;
  const known = failsWith === undefined ? undefined : refusalIn(failsWith);
  const expected = known === 'other' ? undefined : known;
  if (expected === cause) return EXACT;
  if (NARROW.includes(cause) || (expected && NARROW.includes(expected))) return NO_FIT;
  if (cause === 'concurrent-change') return failsWith ? NO_FIT : LIKELY;
  return !expected || isVague(expected) || isVague(cause) ? LIKELY : NO_FIT;
}

function fitOfWait(
  { analysis, error: { cause } }: Pick<Inquiry, 'analysis' | 'error'>,
  { rule, node, needs = [] }: Finding,
): number {
  if (!needs.length) return NO_FIT;
  if (rule === 'missing-order')
    return rowsBetween(analysis, node, needs).reduce((best, row) => Math.max(best, fitOfRow(row, cause)), NO_FIT);
  // A cloud may deny access to what does not exist, so as not to tell that.
  return cause === 'not-found' ? EXACT : cause === 'not-permitted' || isVague(cause) ? LIKELY : NO_FIT;
}

/** For an error that names no block. */
export function onlyFittingWait(analysis: Analysis, error: PrintedError): Explanation | undefined {
  const fitting = findingsIn(analysis).filter(
    (each) => each.rule === 'missing-order' && fitOfWait({ analysis, error }, each) === EXACT,
  );
  if (distinct(fitting.map(({ id, group }) => group?.id ?? id)).length !== 1) return undefined;
  return {
    finding: fitting[0],
    sentence: 'The text names no block. This is the one missing wait that gives such an error.',
  };
}

export function explainMissingKind({ analysis, nodes: [node] }: Inquiry): Explanation {
  const [finding] = findingsOn(analysis, node, 'missing-order');
  const sentence =
    'No wait is enough by itself, since the kind is looked up during plan. Apply what defines it first, with `-target`.';
  return finding
    ? { finding, sentence }
    : { sentence: 'No wait in the source can help, since this happens during plan.' };
}

function lackedWait(inquiry: Inquiry, node: GraphNode): Explanation | undefined {
  const { analysis } = inquiry;
  const isAwaited = (id: string): boolean => {
    const needed = analysis.graph.byId.get(id);
    return !!needed && waitsFor(node, needed);
  };
  // Another call of the module may lack a wait that this one has.
  const lacks = findingsOn(analysis, node, 'missing-order', 'missing-reference').filter(
    (finding) => finding.node === node.id || !finding.needs?.every(isAwaited),
  );
  const [finding] = bestOf(lacks, (each) => fitOfWait(inquiry, each));
  const isLoose = finding && fitOfWait(inquiry, finding) === LIKELY;
  return (
    finding && {
      finding,
      sentence: isLoose ? 'This is the likely cause, though the error’s words do not prove it.' : undefined,
    }
  );
}

function ofReplacement({ analysis, error, printout }: Inquiry, node: GraphNode, rule: string): Explanation | undefined {
  const [finding] = findingsOn(analysis, node, rule);
  const isPlanned = printout.plan?.changes.some(({ address }) => address === error.address);
  return finding && { finding, sentence: isPlanned ? undefined : 'If the run was replacing it, this is why.' };
}

function explainTaken(inquiry: Inquiry, node: GraphNode): Explanation | undefined {
  const { analysis } = inquiry;
  const makesIt = (finding: Finding): boolean =>
    finding.rule === 'missing-order' &&
    rowsBetween(analysis, finding.node, [node.id]).some(
      ({ isSilent, failsWith }) => isSilent || refusalIn(failsWith ?? '') === 'already-exists',
    );
  const finding = findingsNeeding(analysis, node).find(makesIt);
  if (finding) return { finding };
  const [mixed] = findingsOn(analysis, node, 'mixed-inline-standalone');
  return ofReplacement(inquiry, node, 'name-taken') ?? (mixed && { finding: mixed }) ?? lackedWait(inquiry, node);
}

/** A destroy runs the graph backwards, so a wait that is missing lets the needed object go first. */
function explainDestroy(inquiry: Inquiry, node: GraphNode): Explanation | undefined {
  const { analysis, error } = inquiry;
  const sentence = 'A destroy runs in reverse, so the same missing wait lets the two be destroyed in the wrong order.';
  const isHeld = mayBeHeld(error);
  const replaced = isHeld ? ofReplacement(inquiry, node, 'destroyed-in-use') : undefined;
  if (replaced) return replaced;
  const [ofUser] = isHeld ? findingsNeeding(analysis, node) : [];
  const finding = ofUser ?? lackedWait(inquiry, node)?.finding;
  return finding && { finding, sentence };
}

/** The prerequisites of this kind of error that the node has in place. */
function describeWaits(inquiry: Inquiry, node: GraphNode): Explanation {
  const { analysis, error } = inquiry;
  const isNeeded = ({ id }: GraphNode): boolean =>
    rowsBetween(analysis, node.id, [id]).some((row) => fitOfRow(row, error.cause) === EXACT);
  const waits = node.needs.filter(({ kind, to }) => kind !== 'provider' && isNeeded(to)).map(({ to }) => to.id);
  if (!waits.length) return {};
  if (endedBefore(inquiry, waits))
    return {
      sentence: `It began after ${listed(waits, 3)} had ended.`,
      remedy: 'The cloud may need longer: put a pause between the two.',
    };
  return {
    sentence: `It waits for ${listed(waits, 3)}. ${IF_NEWER}`,
    mayBeMended: true,
    remedy: 'If not, the cloud needed longer: put a pause between the two.',
  };
}

function describeUsers({ analysis }: Inquiry, node: GraphNode): Explanation {
  const elsewhere = 'a user in another root, or one that the cloud or a cluster made';
  const block = declarationAt(analysis, node.id)?.block;
  if (block && lifecycleFlag(block, 'create_before_destroy'))
    return {
      sentence: 'It has `create_before_destroy`. If the error is from a replacement before that, it is mended.',
      remedy: `If not, look for ${elsewhere}.`,
      mayBeMended: true,
    };
  const users = distinct(node.neededBy.flatMap(({ from }) => (from.kind === 'resource' ? from.id : [])));
  const known = users.length
    ? `Terraform orders it with ${listed(users, 3)}.`
    : `No resource here refers to ${codeSpan(node.id)} directly.`;
  return { sentence: `${known} There may be ${elsewhere}.` };
}

export function explainRefusal(inquiry: Inquiry): Explanation {
  const { error } = inquiry;
  const { cause } = error;
  const explain = isDestroy(error) ? explainDestroy : cause === 'already-exists' ? explainTaken : lackedWait;
  for (const node of inquiry.nodes) {
    const explanation = explain(inquiry, node);
    if (explanation) return explanation;
  }
  const [node] = inquiry.nodes;
  if (cause === 'in-use' && isDestroy(error)) return describeUsers(inquiry, node);
  return describeWaits(inquiry, node);
}
