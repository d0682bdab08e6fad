// What an impact says of replaced containers, and of their contents.
import { distinct, groupBy, type GraphNode } from '../../parser/index.js';
import { counted, lifecycleFlag, listed, withCommas } from '../editing/index.js';
import { instancesOfNode, type Run } from '../predict/index.js';
import type { Container, Content, Deletion } from './contents.js';
import type { Effect } from './effects.js';
import type { OpaqueContent } from './opaque-contents.js';

export interface ContainerImpact {
  readonly id: string;
  /** `refused` where the provider stops before the cloud deletes anything. */
  readonly deletion: Deletion;
  readonly explanation: string;
  /** The contents that have `prevent_destroy`, which does not protect them. */
  readonly unprotected: readonly string[];
  /** The module calls without source that are given its name, and so probably have resources in it. */
  readonly calls: readonly string[];
}

const grouped = <T>(contents: readonly T[], keyOf: (content: T) => GraphNode): [T, ...T[]][] => [
  ...groupBy(contents, keyOf).values(),
];

function effectOn(run: Run, alike: readonly [Content, ...Content[]], planned: Effect | undefined): Effect {
  const [{ node, container, parent, attribute, span }] = alike;
  const outer = parent === container.node ? '' : `, which goes with \`${container.node.id}\``;
  const changes = planned && planned.effect !== 'waits' && planned.effect !== 'ignored' ? planned : undefined;
  const all = instancesOfNode(run, node).length;
  const sentences = [
    `It lives in \`${parent.id}\`${outer}.`,
    ...(alike.length < all ? [`That holds for ${withCommas(alike.length)} of its ${withCommas(all)} instances.`] : []),
    changes?.explanation ?? 'Terraform plans no change for it.',
  ];
  const sources = [{ attribute, source: parent.id }, ...(changes?.sources ?? [])];
  return {
    id: node.id,
    effect: 'goes-with-container',
    container: container.node.id,
    attributes: sources.map((each) => each.attribute),
    sources,
    explanation: sentences.join(' '),
    span,
  };
}

/** The effects of the plan, and those that the cloud adds. */
export function withContents(run: Run, planned: readonly Effect[], contents: readonly Content[]): Effect[] {
  if (!contents.length) return [...planned];
  const effects = new Map(planned.map((effect) => [effect.id, effect]));
  for (const alike of grouped(contents, ({ node }) => node)) {
    const { id } = alike[0].node;
    if (effects.get(id)?.effect !== 'replaced') effects.set(id, effectOn(run, alike, effects.get(id)));
  }
  return [...effects.values()];
}

/** Follows "deletes". */
function sayLoss(count: number, calls: readonly string[]): string {
  const kept = `${counted(count, 'resource')} in it that the plan keeps`;
  if (!calls.length) return `${kept}. Only a later plan finds ${count > 1 ? 'them' : 'it'} gone.`;
  const lost = count ? `at least ${kept}` : 'what is in it, which the plan keeps';
  const [verb, source] = calls.length > 1 ? ['are', 'their'] : ['is', 'its'];
  const holders = `${listed(calls, 3)} ${verb} given its name and probably ${calls.length > 1 ? 'have' : 'has'} resources in it`;
  return `${lost}. Only a later plan finds the loss. ${holders}, but ${source} source is missing.`;
}

function explain({ node, row: { guard, aftermath }, deletion }: Container, count: number, calls: string[]): string {
  const loss = `deletes ${sayLoss(count, calls)}${aftermath ? ` ${aftermath}` : ''}`;
  if (!guard || deletion === 'deleted') return `Destroying \`${node.id}\` also ${loss}`;
  const setting = `\`${guard.path.at(-1) ?? ''}\` is \`${guard.deletes}\``;
  const failure = `apply ${count ? '' : 'probably '}fails at \`${node.id}\`: "${guard.refusal}"`;
  if (deletion === 'refused') return `The ${failure}. If ${setting}, it goes on and ${loss}`;
  return `Unless ${setting}, the ${failure}. Otherwise it ${loss}`;
}

export function containerImpactsOf(contents: readonly Content[], opaque: readonly OpaqueContent[]): ContainerImpact[] {
  return grouped([...contents, ...opaque], ({ container }) => container.node).map((inside) => {
    const [{ container }] = inside;
    const seen = inside.filter((each) => 'node' in each);
    const resources = grouped(seen, ({ node }) => node).map(([first]) => first);
    const guarded = resources.filter(({ instance }) => lifecycleFlag(instance.declaration.block, 'prevent_destroy'));
    const calls = distinct(inside.flatMap((each) => ('call' in each ? [each.call.id] : [])));
    return {
      id: container.node.id,
      deletion: container.deletion,
      explanation: explain(container, resources.length, calls),
      unprotected: guarded.map(({ node }) => node.id),
      calls,
    };
  });
}
