// Which arguments a choice arrives at, and from where.
import { reachable, referencesOf, type Edge, type GraphNode, type Span } from '../../parser/index.js';
import { firstHop, type Doubt } from '../evaluate/index.js';
import { chosenNodes, comesFromChoice, timingOf } from '../predict/index.js';
import { argumentDoubts, repetitionDoubts, type DoubtsAt } from './doubts.js';
import type { Comparison, WhatIf } from './what-if.js';

export interface Arrival {
  readonly attribute: string;
  /** The id of what the argument reads. */
  readonly source: string;
  readonly span: Span | undefined;
  /** Undefined where a doubt of another origin hides the one from the choice. */
  readonly doubt: Doubt | undefined;
}

export const isSure = ({ doubt }: Arrival): boolean => !!doubt && doubt.kind !== 'undecided';

/** Resources, data sources and module calls, as opposed to what only passes values on. */
export function hasEffect({ kind, role }: GraphNode): boolean {
  return kind === 'resource' || kind === 'data' || (kind === 'module' && role !== 'close');
}

/** Any argument may read `each.value`, and so whatever `for_each` reads. */
function feeds(edge: Edge, attribute: string): boolean {
  return referencesOf(edge).some(({ role, attribute: path }) => {
    const [first, second] = path.split('.');
    return role === 'repetition' || (first === 'lifecycle' ? second : first) === attribute;
  });
}

export function arrivalsAt({ run, steady, touched }: WhatIf, node: GraphNode, doubtsAt: DoubtsAt): Arrival[] {
  const doubts = doubtsAt(run, node);
  const usual = doubts.size ? doubtsAt(steady, node) : doubts;
  return [...doubts].flatMap(([attribute, doubt]): Arrival[] => {
    const hop = firstHop(doubt.trail);
    const traced = hop ? [{ attribute, source: hop.node, span: hop.span, doubt }] : [];
    if (comesFromChoice(run, doubt)) return traced;
    const edge = node.needs.find((each) => touched.has(each.to) && feeds(each, attribute));
    if (edge) return [{ attribute, source: edge.to.id, span: edge.sites[0], doubt: undefined }];
    // What changes on every run anyway is not this choice's doing.
    return usual.has(attribute) ? [] : traced;
  });
}

/** Whether a data source that the choice reaches is, or may be, read at another time than usual. */
export function isRetimed({ run, steady }: Comparison, node: GraphNode): boolean {
  const [now, usual] = [timingOf(run, node), timingOf(steady, node)];
  return now.read === 'unknown' || now.read !== usual.read || now.reason !== usual.reason;
}

/**
 * The nodes whose value may change. The evaluation shows most of them. Where an argument is in doubt anyway, as behind a
 * module without source, it shows nothing, and the references are followed.
 */
export function touchedAmong(comparison: Comparison, reached: Iterable<GraphNode>): Set<GraphNode> {
  const { run, reconfigured } = comparison;
  const traceOnly = { ...comparison, touched: new Set<GraphNode>() };
  const inputs = [argumentDoubts, repetitionDoubts];
  const isShown = (node: GraphNode): boolean =>
    node.missing === 'source' ||
    reconfigured.has(node) ||
    (node.kind === 'data' && isRetimed(comparison, node)) ||
    inputs.some((doubtsAt) => arrivalsAt(traceOnly, node, doubtsAt).length);
  const objects = [...reached].filter(hasEffect);
  const doubtful = new Map(
    objects.map((node) => [node, inputs.flatMap((doubtsAt) => [...doubtsAt(run, node).keys()])]),
  );
  const carries = (edge: Edge): boolean =>
    doubtful.get(edge.from)?.some((attribute) => feeds(edge, attribute)) ?? edge.kind !== 'explicit';
  return reachable([...chosenNodes(run), ...objects.filter(isShown)], 'neededBy', carries);
}
