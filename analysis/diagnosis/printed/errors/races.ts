// The errors about a file that is read before, or while, something writes it.
import { codeSpan, idsOf, waitsFor, within, type GraphNode } from '../../../../parser/index.js';
import { listed } from '../../../editing/index.js';
import { writersFor, type Finding } from '../../../findings/index.js';
import { FILE_FUNCTION, FOLLOWS_FILE, READ_ARGUMENTS, WRITTEN_ARGUMENT } from '../../../knowledge/index.js';
import { timingOf } from '../../../predict/index.js';
import { declarationAt, endedBefore, failedInPlan, findingsOn, IF_NEWER, wayTo } from './evidence.js';
import { UNEXPLAINED, type Explanation, type Inquiry } from './explanation.js';
import { holdsLine } from './locate.js';

const NO_WRITER: Explanation = {
  sentence: 'Nothing in the source is known to write that file.',
  remedy: 'Check the path, and what else runs before or beside Terraform.',
};

const racesOn = ({ analysis }: Inquiry, node: GraphNode): Finding[] => findingsOn(analysis, node, 'plan-time-race');

/** The functions that read a file in the node's own block. */
function fileCallsOf({ analysis, evaluated }: Inquiry, node: GraphNode): string[] {
  const span = declarationAt(analysis, node.id)?.span;
  const file = evaluated.configuration.declared[node.index]?.scope.module?.files.find(
    ({ path }) => path === span?.file,
  );
  const calls = span && file ? file.parsed.calls.filter((call) => within(call, span)) : [];
  return calls.map(({ name }) => name).filter((name) => FILE_FUNCTION.test(name));
}

function raceBehind(inquiry: Inquiry, argument?: string): Explanation | undefined {
  const chain = wayTo(inquiry.nodes[0], (node) => racesOn(inquiry, node).length > 0, argument);
  const reader = inquiry.analysis.graph.byId.get(chain?.at(-1)?.node ?? '');
  if (!reader) return undefined;
  const what = argument ? `Its ${codeSpan(argument)} comes` : 'It takes a value';
  return { finding: racesOn(inquiry, reader)[0], sentence: `${what} from ${codeSpan(reader.id)}.` };
}

function ownRace(inquiry: Inquiry): Finding | undefined {
  const races = inquiry.nodes.flatMap((node) => racesOn(inquiry, node));
  return races.find(({ span }) => holdsLine(inquiry.analysis, span, inquiry.error.place)) ?? races[0];
}

function explainCall(inquiry: Inquiry, call: string): Explanation {
  const { evaluated, nodes } = inquiry;
  const [node] = nodes;
  if (!fileCallsOf(inquiry, node).length) {
    // The call may only have moved into a local.
    const behind = raceBehind(inquiry);
    const isMended = FILE_FUNCTION.test(call);
    return (
      behind ?? (isMended ? { sentence: `It no longer calls \`${call}()\`.`, isMended } : { sentence: UNEXPLAINED })
    );
  }
  const { sure, possible } = writersFor(evaluated, node);
  const writers = sure.length ? sure : possible;
  if (!writers.length) return NO_WRITER;
  return {
    sentence: `${listed(idsOf(writers), 3)} ${sure.length ? 'writes' : 'may write'} there during apply.`,
    chain: [node, ...writers.slice(0, 1)].map(({ id, span }) => ({ node: id, span })),
  };
}

function explainRead(inquiry: Inquiry): Explanation {
  const { evaluated, error, printout, nodes } = inquiry;
  const [node] = nodes;
  const { sure: writers } = writersFor(evaluated, node);
  const waits = writers.length ? writers : node.needs.flatMap(({ kind, to }) => (kind === 'explicit' ? to : []));
  const isLate = node.kind === 'resource' || timingOf(evaluated.firstApply, node).read === 'apply';
  if (!isLate || !waits.length || !waits.every((writer) => waitsFor(node, writer)))
    return raceBehind(inquiry) ?? NO_WRITER;
  const names = listed(idsOf(waits));
  const remedy =
    'see that the step writes to that path. It does not run again for a fresh checkout, unless a trigger says so.';
  if (endedBefore(inquiry, idsOf(waits)))
    return { sentence: `It began after ${names} had ended, so order is not the cause.`, remedy: `First ${remedy}` };
  // A step of the apply that failed had waited already.
  const failedLate = !!printout.run?.steps.some(({ address }) => address === error.address);
  if (!failedLate && (failedInPlan(inquiry) || (writers.length > 0 && !!printout.plan)))
    return { sentence: `It now waits for ${names}, and is read during apply.`, isMended: true };
  return {
    sentence: `It waits for ${names}. ${IF_NEWER}`,
    mayBeMended: true,
    remedy: `If not, ${remedy}`,
  };
}

export function explainFile(inquiry: Inquiry): Explanation {
  const finding = ownRace(inquiry);
  if (finding) return { finding };
  const { call } = inquiry.error;
  return call ? explainCall(inquiry, call) : explainRead(inquiry);
}

export function explainInconsistentPlan(inquiry: Inquiry): Explanation {
  const { analysis, error, nodes } = inquiry;
  const { attribute } = error;
  const [node] = nodes;
  const block = declarationAt(analysis, node.id)?.block;
  const written = block?.attributes.get(attribute ?? '') ?? block?.blocks.find(({ type }) => type === attribute);
  const aboutProvider: Explanation = {
    sentence: `${attribute ? `Its ${codeSpan(attribute)}` : 'It'} comes from no file that the source builds, so a provider’s bug is the likelier cause.`,
    remedy: 'Try the provider’s newest release. A second apply often passes.',
  };
  // What the provider computes follows from any argument, but only some of it from a file.
  if (attribute && !written && !FOLLOWS_FILE.test(attribute)) return aboutProvider;
  const finding = racesOn(inquiry, node).find(({ span }) => !written || (span && within(span, written)));
  const argument = written && attribute;
  const race = finding ? { finding } : raceBehind(inquiry, argument);
  if (race) return race;
  const readsFile = (other: GraphNode): boolean => {
    const type = declarationAt(analysis, other.id)?.type ?? '';
    return READ_ARGUMENTS.has(type) || WRITTEN_ARGUMENT.has(type) || fileCallsOf(inquiry, other).length > 0;
  };
  const chain = wayTo(node, readsFile, argument);
  const reader = chain?.at(-1)?.node ?? (readsFile(node) ? node.id : undefined);
  if (!reader) return aboutProvider;
  return {
    chain,
    sentence: `${codeSpan(reader)} reads or writes a file, and no step in the source races it now. If the error is older than the source, it is mended.`,
    mayBeMended: true,
    remedy: 'If not, look for what changes that file between plan and apply, such as a fresh checkout.',
  };
}
