import type { GraphNode, Span } from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { doubtOf, explain, firstHop, lastHop, type Doubt } from '../evaluate/index.js';
import {
  argumentsOf,
  changeOf,
  doubtAbout,
  instancesOfNode,
  repetitionAttribute,
  timingOf,
  type Change,
  type Run,
} from '../predict/index.js';

export interface Effect {
  readonly id: string;
  readonly effect: 'replaced' | 'changed' | 'may-change' | 'deferred' | 'ignored' | 'waits';
  /** The arguments through which it arrives, or at which `ignore_changes` stops it. */
  readonly attributes: readonly string[];
  readonly explanation: string;
  /** Set when the change surely replaces nothing. */
  readonly inPlace?: boolean;
  readonly span: Span | undefined;
}

/** A scenario beside the steady state. */
export interface WhatIf {
  readonly run: Run;
  readonly steady: Run;
  /** The ids of the nodes that the user chose. */
  readonly replaced: ReadonlySet<string>;
  readonly changed: ReadonlySet<string>;
}

type Doubts = ReadonlyMap<string, Doubt>;

const NO_DOUBTS: Doubts = new Map();
const GRAVITY: readonly Change['action'][] = ['replace', 'change', 'update', 'maybe', 'none'];

const changesOf = (run: Run, node: GraphNode): Change[] =>
  instancesOfNode(run, node)
    .map((instance) => changeOf(run, instance))
    .sort((a, b) => GRAVITY.indexOf(a.action) - GRAVITY.indexOf(b.action));

function effectOf(
  node: GraphNode,
  effect: Effect['effect'],
  doubts: Doubts,
  say: (names: string, source: string) => string,
): Effect {
  const hop = firstHop([...doubts.values()][0]?.trail);
  const attributes = [...doubts.keys()];
  const explanation = say(listed(attributes), `\`${hop?.node ?? ''}\``);
  return { id: node.id, effect, attributes, explanation, span: hop?.span ?? node.span };
}

function comesFromChoice({ replaced, changed }: WhatIf, { trail }: Doubt): boolean {
  const origin = lastHop(trail)?.node ?? '';
  return replaced.has(origin) || changed.has(origin);
}

/** A `count` or `for_each` that follows the change decides which instances there are. */
function effectOnInstances(whatIf: WhatIf, node: GraphNode): Effect | undefined {
  const declared = whatIf.run.configuration.declared[node.index];
  const attribute = declared && repetitionAttribute(declared.declaration);
  const doubt = attribute && doubtAbout(whatIf.run, declared.scope, attribute);
  if (!doubt || !comesFromChoice(whatIf, doubt)) return undefined;
  const instances = instancesOfNode(whatIf.run, node);
  if (instances.length && instances.every(({ key }) => key !== undefined)) return undefined;
  const outcome =
    doubt.kind === 'unknown'
      ? `is then not known at plan time, so the plan stops with "Invalid ${attribute.name} argument"`
      : 'may then differ, so instances may be created and destroyed';
  return effectOf(
    node,
    'may-change',
    new Map([[attribute.name, doubt]]),
    (name, source) => `${name} follows ${source}, and ${outcome}.`,
  );
}

function effectOnResource(whatIf: WhatIf, node: GraphNode): Effect | undefined {
  const [changes, usual] = [changesOf(whatIf.run, node), changesOf(whatIf.steady, node)];
  const [gravest] = changes;
  if (!gravest) return undefined;
  // What changes on every run anyway is not this choice's doing.
  const caused = (part: 'through' | 'ignored'): Doubts => {
    const all = changes.flatMap((change) => [...change[part]]);
    const isNew = (name: string): boolean => !usual.some((change) => change[part].has(name));
    return new Map(all.filter(([name, doubt]) => isNew(name) || comesFromChoice(whatIf, doubt)));
  };
  const [through, ignored] = [caused('through'), caused('ignored')];
  const held = ignored.size ? ` \`ignore_changes\` holds back ${listed([...ignored.keys()])}.` : '';
  const inPlace = gravest.action === 'update';

  if (whatIf.replaced.has(node.id)) return effectOf(node, 'replaced', NO_DOUBTS, () => 'You chose to replace it.');
  if (whatIf.changed.has(node.id) && gravest.action !== 'replace')
    return { ...effectOf(node, 'changed', NO_DOUBTS, () => 'You chose to update it in place.'), inPlace };
  if (!through.size && ignored.size)
    return effectOf(
      node,
      'ignored',
      ignored,
      (names, source) => `\`ignore_changes\` stops the change from ${source} at ${names}.`,
    );
  if (!through.size) return effectOf(node, 'waits', through, () => 'It only waits. None of its arguments changes.');
  if (gravest.action === 'replace')
    return effectOf(node, 'replaced', through, (names, source) => `${names} follows ${source}.${held}`);
  const { cause } = gravest;
  if (gravest.action === 'maybe' && cause)
    return effectOf(node, 'may-change', through, (names) => `${names} may change: ${explain(cause)}.${held}`);
  const how = inPlace ? 'It is updated in place.' : 'The provider decides whether that replaces it.';
  return {
    ...effectOf(node, 'changed', through, (names, source) => `${names} gets a new value from ${source}. ${how}${held}`),
    inPlace,
  };
}

function effectOnRead({ run, steady }: WhatIf, node: GraphNode): Effect | undefined {
  const { read, reason, explanation, hasInstances, chain } = timingOf(run, node);
  const usual = timingOf(steady, node);
  if (!hasInstances) return undefined;
  const span = chain[1]?.span ?? node.span;
  if (read === usual.read && reason === usual.reason)
    return { id: node.id, effect: 'waits', attributes: [], explanation: 'It is read when it would be anyway.', span };
  return { id: node.id, effect: read === 'apply' ? 'deferred' : 'may-change', attributes: [], explanation, span };
}

function effectOnOpaqueCall(whatIf: WhatIf, node: GraphNode): Effect {
  const doubts = new Map<string, Doubt>();
  for (const [name, value] of instancesOfNode(whatIf.run, node).flatMap((call) => [...argumentsOf(call)])) {
    const doubt = name === 'providers' ? undefined : doubtOf(value);
    if (doubt && comesFromChoice(whatIf, doubt)) doubts.set(name, doubt);
  }
  const explanation = 'Its source is missing, so what that does inside is not known.';
  return effectOf(node, 'may-change', doubts, (names, source) =>
    doubts.size
      ? `${names} gets a new value from ${source}. ${explanation}`
      : `It waits for what changes. ${explanation}`,
  );
}

/** What the choice does to a node that depends on it. Undefined for one that is no object, or has no instance. */
export function effectOn(whatIf: WhatIf, node: GraphNode): Effect | undefined {
  if (node.missing === 'source') return effectOnOpaqueCall(whatIf, node);
  if (node.kind === 'data') return effectOnRead(whatIf, node);
  if (node.kind === 'module') return node.role === 'expand' ? effectOnInstances(whatIf, node) : undefined;
  if (node.kind !== 'resource') return undefined;
  const own = effectOnResource(whatIf, node);
  return own?.effect === 'replaced' && whatIf.replaced.has(node.id) ? own : (effectOnInstances(whatIf, node) ?? own);
}
