import {
  reachable,
  referencesOf,
  type Configuration,
  type Edge,
  type GraphNode,
  type Role,
  type Scope,
} from '../../parser/index.js';
import { sourceOf } from '../cycles/index.js';
import { knottedWriter, removeEntries } from './drop-depends-on.js';
import {
  addAttribute,
  addOutput,
  addToList,
  addVariable,
  createEditBuilder,
  listed,
  quote,
  replace,
  sourceText,
} from '../editing/index.js';
import {
  distinct,
  isEditable,
  NO_MIGRATION,
  RISK,
  unfit,
  type Candidate,
  type Editable,
  type Knot,
  type Proposal,
} from './proposal.js';

/** The module's own nodes of some kinds. A nested call counts by one of its vertices. */
function nodesIn(
  { graph, declared }: Configuration,
  scope: Scope,
  kinds: readonly string[],
  callVertex: Role,
): GraphNode[] {
  return graph.nodes.filter(
    ({ kind, index, role, missing }) =>
      kinds.includes(kind) &&
      declared[index]?.scope === scope &&
      (kind !== 'module' || missing !== undefined || role === callVertex),
  );
}

const addressOf = ({ declared }: Configuration, node: GraphNode): string =>
  declared[node.index]?.declaration.address ?? node.id;

/** Those of `nodes` that no other of them stands between, in the given direction. */
function outermost(
  nodes: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  follow: (edge: Edge) => boolean,
): GraphNode[] {
  const next = nodes.flatMap((node) =>
    node[direction].filter(follow).map((edge) => (direction === 'needs' ? edge.to : edge.from)),
  );
  const implied = reachable(next, direction, follow);
  return nodes.filter((node) => !implied.has(node));
}

/** `depends_on = [module.x]`: wait for all of the module that does not in turn wait for the writer. */
function waitForPart(knot: Knot, edge: Edge): Proposal {
  const { configuration } = knot;
  const writer = knottedWriter(knot, edge);
  const [entry] = referencesOf(edge);
  const scope = configuration.scopes.get(edge.to.module);
  if (!entry || !scope?.module) return unfit('the source of the module is missing');
  const follow = (other: Edge): boolean => other !== edge;
  const blocked = reachable([edge.from], 'neededBy', follow);
  const parts = nodesIn(configuration, scope, ['resource', 'module'], 'close');
  const last = outermost(
    parts.filter((node) => !blocked.has(node)),
    'needs',
    follow,
  );
  const outputs = nodesIn(configuration, scope, ['output'], 'object').filter((node) => !blocked.has(node));
  const builder = createEditBuilder(configuration.files);

  const covering = last.map((node) => {
    const after = reachable([node], 'neededBy', follow);
    return outputs.find((output) => after.has(output));
  });
  const names = distinct(
    covering.flatMap((output) => configuration.declared[output?.index ?? -1]?.declaration.name ?? []),
  );
  const uncovered = last.filter((_, i) => !covering[i]).map((node) => addressOf(configuration, node));
  if (uncovered.length && !scope.downloaded) {
    const description = `description = ${quote('Known once the part of this module that callers can wait for exists.')}`;
    names.push(
      addOutput(
        builder,
        scope.module,
        ['ready'],
        [description, 'value = true'],
        [`depends_on = [${uncovered.join(', ')}]`],
      ),
    );
  }
  if (!names.length) unfit('all of the module waits for it in turn');
  const written = sourceText(configuration.files, entry);
  const isQuoted = configuration.files.get(entry.file)?.[entry.start - 1] === '"';
  const entries = names.map((name) => `${written}.${name}`);
  replace(builder, entry, entries.join(isQuoted ? '", "' : ', '));
  const lost = [
    ...parts.filter((node) => blocked.has(node)).map((node) => addressOf(configuration, node)),
    ...(scope.downloaded ? uncovered : []),
  ];
  return {
    kind: 'narrow-depends-on',
    within: writer.scope,
    subject: `${writer.declaration.address}-${entry.target}`,
    builder,
    risk: RISK.losesIdleOrder,
    safety: 'safe',
    migration: NO_MIGRATION,
    title: `Make \`${writer.declaration.address}\` wait for ${listed(entries)}, not the whole module`,
    summary: `Waiting for an output waits only for what is behind it: ${listed(last.map((node) => addressOf(configuration, node)))}.`,
    costs: lost.length ? [`It no longer waits for ${listed(lost)} in \`${entry.target}\`.`] : [],
  };
}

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

export function* narrowDependsOn(knot: Knot): Iterable<Candidate> {
  const { configuration } = knot;
  for (const edge of knot.edges) {
    if (edge.kind !== 'explicit') continue;
    const goal = `narrow the wait of \`${edge.from.id}\``;
    if (edge.to.role === 'close') yield { goal, attempt: () => waitForPart(knot, edge) };
    if (edge.from.kind === 'module')
      yield { goal, attempt: () => waitInside(configuration, knottedWriter(knot, edge), [edge]) };
  }
}
