// What an impact says of replaced containers, and of their contents.
import { addToGroup, type GraphNode } from '../../parser/index.js';
import { counted, lifecycleFlag, withCommas } from '../editing/index.js';
import { instancesOfNode, type Run } from '../predict/index.js';
import type { Container, Content, Deletion } from './contents.js';
import type { Effect } from './effects.js';

export interface ContainerImpact {
  readonly id: string;
  /** `refused` where the provider stops before the cloud deletes anything. */
  readonly deletion: Deletion;
  readonly explanation: string;
  /** The contents that have `prevent_destroy`, which does not protect them. */
  readonly unprotected: readonly string[];
}

function grouped(contents: readonly Content[], keyOf: (content: Content) => GraphNode): [Content, ...Content[]][] {
  const groups = new Map<GraphNode, Content[]>();
  for (const content of contents) addToGroup(groups, keyOf(content), content);
  return [...groups.values()].flatMap(([first, ...others]) => (first ? [[first, ...others]] : []));
}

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

function explain({ node, row: { guard, aftermath }, deletion }: Container, count: number): string {
  const loss = `deletes ${counted(count, 'resource')} in it that the plan keeps. Only a later plan finds ${count > 1 ? 'them' : 'it'} gone.`;
  const end = aftermath ? ` ${aftermath}` : '';
  if (!guard || deletion === 'deleted') return `Destroying \`${node.id}\` also ${loss}${end}`;
  const setting = `\`${guard.path.at(-1) ?? ''}\` is \`${guard.deletes}\``;
  if (deletion === 'refused')
    return `The apply fails at \`${node.id}\`: "${guard.refusal}". If ${setting}, it goes on and ${loss}${end}`;
  return `Unless ${setting}, the apply fails at \`${node.id}\`: "${guard.refusal}". Otherwise it ${loss}${end}`;
}

export function containerImpactsOf(contents: readonly Content[]): ContainerImpact[] {
  return grouped(contents, ({ container }) => container.node).map((inside) => {
    const [{ container }] = inside;
    const resources = grouped(inside, ({ node }) => node).map(([first]) => first);
    const guarded = resources.filter(({ instance }) => lifecycleFlag(instance.declaration.block, 'prevent_destroy'));
    return {
      id: container.node.id,
      deletion: container.deletion,
      explanation: explain(container, resources.length),
      unprotected: guarded.map(({ node }) => node.id),
    };
  });
}
