import {
  outermost,
  reachable,
  referencesOf,
  type Configuration,
  type Edge,
  type GraphNode,
} from '../../../parser/index.js';
import { sourceOf } from '../../cycles/index.js';
import { removeEntries } from '../drop-depends-on.js';
import {
  addAttribute,
  addToList,
  addVariable,
  createEditBuilder,
  listed,
  quote,
  replace,
  sourceText,
} from '../../editing/index.js';
import { NO_MIGRATION, RISK, type Proposal } from '../proposal.js';
import { isEditable, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { addressOf, nodesIn } from './parts.js';

/**
 * `depends_on` on a module call: hand the wait to the module as a variable, and let only some of it wait. Whatever
 * the targets need does not wait, whatever `mayWait` says.
 */
export function waitInside(
  configuration: Configuration,
  call: Editable,
  edges: readonly Edge[],
  mayWait: (node: GraphNode) => boolean = () => true,
): Proposal {
  const { address, name, block } = call.declaration;
  const scope = call.scope.children.get(name);
  if (!scope?.module || scope.downloaded) return unfit('the module is downloaded');
  const follow = (edge: Edge): boolean => !edges.includes(edge);
  const needed = reachable(
    edges.map(({ to }) => to),
    'needs',
    follow,
  );
  const parts = nodesIn(configuration, scope, ['resource', 'data', 'module'], 'expand');
  const waiting = parts.filter((node) => !needed.has(node) && mayWait(node));
  // A data source may be read early, so a wait is not trusted to pass through one.
  const first = outermost(waiting, 'neededBy', (edge) => follow(edge) && edge.from.kind !== 'data');
  // Whoever reads an output waited for the targets too, also where nothing that waits stands behind it.
  const behind = reachable(waiting, 'neededBy', follow);
  const bare = nodesIn(configuration, scope, ['output'], 'object').filter(
    (node) => !needed.has(node) && !behind.has(node) && node.neededBy.some(({ kind }) => kind === 'implicit'),
  );
  const gates = [...first, ...bare].flatMap(({ index }) => configuration.declared[index] ?? []);
  if (!first.length || !gates.every(isEditable)) unfit('nothing inside can wait');

  const entries = edges.flatMap(referencesOf);
  const targets = entries.map((entry) => sourceOf(configuration.files, entry));
  const builder = createEditBuilder(configuration.files);
  const description = `description = ${quote('What part of this module waits for. Unlike depends_on on the call, it does not hold back the rest.')}`;
  const variable = addVariable(builder, scope.module, 'wait_for', [description, 'type = any', 'default = null']);
  for (const { declaration } of gates) addToList(builder, declaration.block, 'depends_on', [`var.${variable}`]);
  const holder = block.attributes.get('depends_on');
  const argument = `${variable} = [${entries.map((entry) => sourceText(configuration.files, entry)).join(', ')}]`;
  if (holder?.value.kind === 'tuple' && holder.value.items.length === entries.length) {
    replace(builder, { file: holder.file, start: holder.start, end: holder.start + holder.name.length }, variable);
    for (const item of holder.value.items)
      if (item.kind === 'literal')
        replace(builder, { file: holder.file, start: item.start, end: item.end }, String(item.value));
  } else {
    removeEntries(builder, entries);
    addAttribute(builder, block, argument);
  }
  const freed = parts.filter((node) => !waiting.includes(node)).map((node) => addressOf(configuration, node));
  return {
    kind: 'narrow-depends-on',
    within: call.scope,
    subject: `${address}-inside`,
    builder,
    risk: RISK.losesIdleOrder + 0.5,
    safety: 'safe',
    migration: NO_MIGRATION,
    title: `Make only ${listed(
      gates.map(({ declaration }) => declaration.address),
      2,
    )} in \`${address}\` wait for ${listed(targets, 2)}`,
    summary: `\`depends_on\` on a call holds back everything in the module. A new variable, \`${variable}\`, carries the wait to just the part that can wait. Other calls leave it unset.`,
    costs: freed.length
      ? [`${listed(freed)} no longer ${freed.length > 1 ? 'wait' : 'waits'} for ${listed(targets, 2)}.`]
      : [],
  };
}
