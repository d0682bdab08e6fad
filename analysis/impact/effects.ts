import { parentModule, vertexId, type GraphNode, type Span } from '../../parser/index.js';
import { withCommas } from '../editing/index.js';
import { firstHop } from '../evaluate/index.js';
import { chosenNodes, instancesOfNode, timingOf } from '../predict/index.js';
import { arrivalsAt, hasEffect, isRetimed, isSure, type Arrival } from './arrivals.js';
import { argumentDoubts, changesOf, ignoredDoubts, repetitionDoubts, writeOnlyDoubts } from './doubts.js';
import type { WhatIf } from './what-if.js';
import { sayArrivals, sayForcing, sayIgnored, sayOutcome, sayRepetition, sayWriteOnly } from './wording.js';

export interface Effect {
  readonly id: string;
  readonly effect: 'replaced' | 'goes-with-container' | 'changed' | 'may-change' | 'deferred' | 'ignored' | 'waits';
  /** The arguments through which it arrives, or at which `ignore_changes` stops it. */
  readonly attributes: readonly string[];
  /** For each of those, the id of what it reads. */
  readonly sources: readonly Pick<Arrival, 'attribute' | 'source'>[];
  /** The id of its provider, where that may get new settings. */
  readonly provider?: string | undefined;
  /** The id of the replaced object that it lives in, at any depth. */
  readonly container?: string | undefined;
  readonly explanation: string;
  /** Set when the change surely replaces nothing. */
  readonly inPlace?: boolean | undefined;
  /** Set on a replacement that is not certain, since the provider may take some new values in place. */
  readonly likely?: boolean | undefined;
  readonly span: Span | undefined;
}

/** One way in which the choice bears on an object. */
interface Part extends Pick<Effect, 'effect' | 'inPlace' | 'likely' | 'provider'> {
  readonly sentences: readonly string[];
  readonly arrivals?: readonly Arrival[];
  readonly span?: Span | undefined;
}

/** Gravest first. */
export const EFFECTS: readonly Effect['effect'][] = [
  'replaced',
  'goes-with-container',
  'changed',
  'deferred',
  'may-change',
  'ignored',
  'waits',
];

/** A `count` or `for_each` that follows the change decides which instances there are, also of all that a call holds. */
function throughRepetition(whatIf: WhatIf, node: GraphNode): Part | undefined {
  const [own] = arrivalsAt(whatIf, node, repetitionDoubts);
  if (own) return { effect: 'may-change', sentences: [sayRepetition(own, undefined)], arrivals: [own] };
  for (let path = node.kind === 'module' ? parentModule(node.module) : node.module; path; path = parentModule(path)) {
    const call = whatIf.run.configuration.graph.byId.get(vertexId(path, 'expand'));
    const [outer] = call ? arrivalsAt(whatIf, call, repetitionDoubts) : [];
    if (outer) return { effect: 'may-change', sentences: [sayRepetition(outer, call)], span: outer.span };
  }
  return undefined;
}

function throughProvider({ run, reconfigured }: WhatIf, node: GraphNode): Part | undefined {
  const settings = reconfigured.get(node);
  if (!settings) return undefined;
  const { provider, doubt } = settings;
  const label = run.configuration.declared[provider.index]?.declaration.address.slice('provider.'.length);
  const hop = firstHop(doubt.trail);
  const subject = node.missing ? 'It may use the provider' : 'It uses the provider';
  const sentence = `${subject} \`${label ?? provider.id}\`, whose settings follow \`${hop?.node ?? ''}\`.`;
  return { effect: 'may-change', sentences: [sentence], provider: provider.id, span: hop?.span };
}

/** Where a new value arrives and plans nothing. */
function heldBack(whatIf: WhatIf, node: GraphNode, ignored: readonly Arrival[]): Part | undefined {
  if (ignored.length) return { effect: 'ignored', sentences: sayIgnored(ignored), arrivals: ignored };
  const writeOnly = arrivalsAt(whatIf, node, writeOnlyDoubts);
  return writeOnly.length ? { effect: 'waits', sentences: sayWriteOnly(writeOnly) } : undefined;
}

function onResource(whatIf: WhatIf, node: GraphNode): Part | undefined {
  const [gravest] = changesOf(whatIf.run, node);
  const inPlace = gravest?.action === 'update';
  const cause = gravest?.cause?.cause;
  if (cause?.kind === 'chosen' && cause.action === 'replace')
    return { effect: 'replaced', sentences: ['You chose to change it, and any change replaces one of its type.'] };

  const [arrivals, ignored] = [arrivalsAt(whatIf, node, argumentDoubts), arrivalsAt(whatIf, node, ignoredDoubts)];
  if (chosenNodes(whatIf.run).has(node) && gravest?.action !== 'replace') {
    const sentences = inPlace
      ? ['You chose to update it in place.']
      : ['You chose to update it.', ...sayArrivals(arrivals), 'The provider decides whether that replaces it.'];
    return { effect: 'changed', sentences, inPlace };
  }
  if (!arrivals.length) return heldBack(whatIf, node, ignored);
  const said = (...outcome: string[]): string[] => [...sayArrivals(arrivals), ...outcome, ...sayIgnored(ignored)];
  if (!arrivals.some(isSure)) return { effect: 'may-change', sentences: said(), arrivals };
  if (gravest?.action === 'replace' && cause?.kind === 'changes') {
    const likely = cause.likely === 'replace' || undefined;
    return { effect: 'replaced', sentences: said(sayForcing(cause.argument, arrivals, likely)), arrivals, likely };
  }
  return { effect: 'changed', sentences: said(sayOutcome(changesOf(whatIf.run, node))), arrivals, inPlace };
}

function onRead(whatIf: WhatIf, node: GraphNode): Part | undefined {
  const arrivals = arrivalsAt(whatIf, node, argumentDoubts);
  const said = sayArrivals(arrivals);
  const { read, explanation, chain } = timingOf(whatIf.run, node);
  const isDeferred = read === 'apply' && isRetimed(whatIf, node);
  if (isDeferred) return { effect: 'deferred', sentences: [...said, explanation], arrivals, span: chain[1]?.span };
  if (arrivals.length) return { effect: 'may-change', sentences: [...said, 'It may find something else.'], arrivals };
  if (read !== 'unknown') return undefined;
  return { effect: 'may-change', sentences: ['It may be read during apply.', explanation], span: chain[1]?.span };
}

function onOpaqueCall(whatIf: WhatIf, node: GraphNode): Part {
  const arrivals = arrivalsAt(whatIf, node, argumentDoubts);
  const said =
    arrivals.length || whatIf.reconfigured.has(node) ? sayArrivals(arrivals) : ['It waits for what changes.'];
  const sentences = [...said, 'Its source is missing, so what that does inside is not known.'];
  return { effect: 'may-change', sentences, arrivals };
}

function throughArguments(whatIf: WhatIf, node: GraphNode): Part | undefined {
  if (node.missing === 'source') return onOpaqueCall(whatIf, node);
  if (node.kind === 'data') return onRead(whatIf, node);
  return node.kind === 'resource' ? onResource(whatIf, node) : undefined;
}

/** Nothing is sure of an instance that may come or go. */
const asUnsure = (part: Part): Part => (part.effect === 'ignored' ? part : { ...part, effect: 'may-change' });

function partsOf(whatIf: WhatIf, node: GraphNode): Part[] {
  if (whatIf.replaced.has(node.id)) return [{ effect: 'replaced', sentences: ['You chose to replace it.'] }];
  const repetition = throughRepetition(whatIf, node);
  const others = [throughArguments, throughProvider].flatMap((find) => find(whatIf, node) ?? []);
  if (repetition) return [repetition, ...others.map(asUnsure)];
  if (others.length || node.kind === 'module') return others;
  const sentence = node.kind === 'data' ? 'It is read when it would be anyway.' : 'It only waits.';
  return [{ effect: 'waits', sentences: [sentence, 'None of its arguments changes.'] }];
}

/** Says so where the effect leaves some of a resource's instances alone. */
function sayShare({ run }: WhatIf, node: GraphNode, effect: Effect['effect']): string[] {
  if (effect !== 'replaced' && effect !== 'changed') return [];
  if (instancesOfNode(run, node).some(({ isSample }) => isSample)) return [];
  const changes = changesOf(run, node);
  const affected = changes.filter(({ action }) => (effect === 'replaced' ? action === 'replace' : action !== 'none'));
  if (affected.length === changes.length) return [];
  return [`That holds for ${withCommas(affected.length)} of its ${withCommas(changes.length)} instances.`];
}

/** What the choice does to a node that depends on it. Undefined for one that is no object, or has no instance. */
export function effectOn(whatIf: WhatIf, node: GraphNode): Effect | undefined {
  if (!hasEffect(node) || !instancesOfNode(whatIf.run, node).length) return undefined;
  const parts = partsOf(whatIf, node);
  const effect = EFFECTS.find((each) => parts.some((part) => part.effect === each));
  if (!effect) return undefined;
  const arrivals = parts.flatMap((part) =>
    part.effect === 'ignored' && parts.length > 1 ? [] : (part.arrivals ?? []),
  );
  return {
    id: node.id,
    effect,
    attributes: arrivals.map(({ attribute }) => attribute),
    sources: arrivals.map(({ attribute, source }) => ({ attribute, source })),
    provider: parts.find(({ provider }) => provider)?.provider,
    explanation: [...parts.flatMap(({ sentences }) => sentences), ...sayShare(whatIf, node, effect)].join(' '),
    inPlace: effect === 'changed' ? parts.every(({ inPlace }) => inPlace) : undefined,
    likely: effect === 'replaced' ? parts.find((part) => part.effect === effect)?.likely : undefined,
    span: parts.flatMap((part) => part.span ?? part.arrivals?.[0]?.span ?? [])[0] ?? node.span,
  };
}
