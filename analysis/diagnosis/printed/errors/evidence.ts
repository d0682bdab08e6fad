// What every kind of error asks of the source.
import {
  addToGroup,
  derivedOf,
  groupBy,
  shortestPath,
  withoutInstanceKeys,
  type Declaration,
  type Edge,
  type GraphNode,
} from '../../../../parser/index.js';
import { declaredAs } from '../../../compare/index.js';
import type { Hop } from '../../../evaluate/index.js';
import type { Finding } from '../../../findings/index.js';
import type { Analysis } from '../../analysis.js';
import { findingsIn } from '../../findings.js';
import type { Inquiry } from './explanation.js';

export function declarationAt({ subject }: Analysis, id: string): Declaration | undefined {
  const configuration = subject.evaluated?.configuration;
  return configuration && declaredAs(configuration, id)?.declaration;
}

function indexFindings(analysis: Analysis): Map<Declaration | undefined, Finding[]> {
  return groupBy(findingsIn(analysis), (finding) => declarationAt(analysis, finding.node));
}

/** A module that is called twice has each finding once, so those of the block's other calls follow the node's own. */
export function findingsOn(analysis: Analysis, { id }: GraphNode, ...rules: readonly string[]): Finding[] {
  const block = declarationAt(analysis, id);
  const found = (block && derivedOf(analysis, indexFindings).get(block)) ?? [];
  return found.filter(({ rule }) => rules.includes(rule)).sort((a, b) => Number(b.node === id) - Number(a.node === id));
}

function indexNeeds(analysis: Analysis): Map<string, Finding[]> {
  const byNeed = new Map<string, Finding[]>();
  for (const finding of findingsIn(analysis)) for (const id of finding.needs ?? []) addToGroup(byNeed, id, finding);
  return byNeed;
}

/** The findings of those that should wait for the node, and do not. */
export const findingsNeeding = (analysis: Analysis, { id }: GraphNode): Finding[] =>
  derivedOf(analysis, indexNeeds).get(id) ?? [];

const isReference = ({ kind }: Edge): boolean => kind === 'implicit';

/** The shortest way along references, from the node itself on. With `argument`, it starts in that one. */
export function wayTo(node: GraphNode, isGoal: (other: GraphNode) => boolean, argument?: string): Hop[] | undefined {
  const startsThere = ({ sites }: Edge): boolean => sites.some(({ attribute }) => attribute.split('.')[0] === argument);
  const follow = (edge: Edge): boolean => isReference(edge) && (edge.from !== node || !argument || startsThere(edge));
  const path = shortestPath(node, isGoal, follow);
  return path && [{ node: node.id, span: node.span }, ...path.map(({ to }) => ({ node: to.id, span: to.span }))];
}

/** Whether the text shows that the error came while planning, and not in a step of the apply. */
export const failedInPlan = ({ printout: { plan, run } }: Inquiry): boolean => !!plan?.isPartial && !run;

/** Whether the log shows that the failed step began after each step of these objects, so that it lacked no wait for them. */
export function endedBefore({ printout: { run }, error }: Inquiry, ids: readonly string[]): boolean {
  const failed = run?.steps.findLast(({ address }) => address === error.address);
  const steps = run?.steps.filter(({ address }) => ids.includes(withoutInstanceKeys(address))) ?? [];
  return !!failed && steps.length > 0 && steps.every(({ ended = Infinity }) => ended < failed.began);
}

/** "It already waits" can be no proof: the text does not say whether the wait was there when the run failed. */
export const IF_NEWER = 'If the error is older than that wait, it is mended.';
