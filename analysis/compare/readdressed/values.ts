// Each argument, instance key and root output is the same for every value of the variables.
import {
  hasType,
  isLocalSource,
  joinPath,
  nodesOfKind,
  reachable,
  spanOf,
  textOf,
  vertexId,
  type Configuration,
  type Declared,
  type GraphNode,
} from '../../../parser/index.js';
import { lifecycleOf, sourceText } from '../../editing/index.js';
import type { Difference } from '../difference.js';
import { declarationDifferences } from '../expressions.js';
import { declaredAs, reachOf, standsForDeclaration, type Reach } from '../reach.js';
import { runUnder, variablesBehind, variationsOf } from '../settings.js';
import type { Sides } from '../sides.js';
import { valueDifferences } from '../values.js';
import { createConverter } from './conversions.js';
import type { Matching } from './matching.js';

/** The nodes whose code may mean something else though it is written as it was. */
function unsettledNodes({ before, after, readdresses, currentOf }: Matching): GraphNode[] {
  const { byId } = after.configuration.graph;
  const arrived = [...readdresses.values()].flatMap((id) => byId.get(id) ?? byId.get(vertexId(id, 'expand')) ?? []);
  const takesValue = (node: GraphNode): GraphNode[] =>
    node.neededBy.flatMap(({ kind, from }) => (kind === 'implicit' || from.kind === 'variable' ? from : []));
  const goneOutputs = nodesOfKind(before.configuration.graph, 'output').filter((node) => !currentOf(node));
  const shrunk = goneOutputs.flatMap(({ module }) => {
    const whole = module ? before.configuration.graph.byId.get(vertexId(module, 'close')) : undefined;
    return (whole && currentOf(whole)) ?? [];
  });
  return [...arrived, ...arrived.flatMap(takesValue), ...shrunk];
}

export function reachOfMove(matching: Matching): Reach {
  const { before, after, formerId } = matching;
  return reachOf(before.configuration, after.configuration, formerId, unsettledNodes(matching));
}

function ignoredIn({ files }: Configuration, { declaration }: Declared): string {
  const ignored = lifecycleOf(declaration.block)?.attributes.get('ignore_changes');
  return ignored ? sourceText(files, spanOf(ignored.file, ignored.value)).replace(/\s/g, '') : '';
}

/** Which configuration a name stands for is the graph's to say. Only its key is a value. */
const namesOfProviders = ({ declaration }: Declared): string[] =>
  declaration.references.some(({ role }) => role === 'provider') ? [] : ['provider', 'providers'];

/** The folder that a call's relative `source` leads to, be the module there or not. */
function calledFolder({ scope, declaration }: Declared): string | undefined {
  const source = declaration.kind === 'module' ? textOf(declaration.block.attributes.get('source')?.value) : undefined;
  return source && isLocalSource(source) ? joinPath(scope.module?.realFolder ?? '.', source) : undefined;
}

function* termDifferences(matching: Matching, sides: Sides, node: GraphNode): Iterable<Difference> {
  const [before, after] = [matching.before.configuration, matching.after.configuration];
  const id = matching.formerId(node.id);
  const [old, current] = [declaredAs(before, id), after.declared[node.index]];
  if (!old || !current) return;
  const hasSameSource = calledFolder(old) !== undefined && calledFolder(old) === calledFolder(current);
  const excused = [...namesOfProviders(old), ...(hasSameSource ? ['source'] : [])];
  yield* declarationDifferences(sides, id, [old, sides.after, current], excused);
  if (hasType(node.kind) && ignoredIn(before, old) !== ignoredIn(after, current))
    yield { kind: 'changed', id, argument: 'lifecycle', setting: { kind: 'as-given' } };
}

/** Looks for values of the variables under which the nodes differ. */
function* refutations({ before, after, formerId, variableFiles }: Matching, nodes: GraphNode[]): Iterable<Difference> {
  for (const variation of variationsOf(after.run, variablesBehind(after.run, nodes), variableFiles)) {
    const runs = { before: runUnder(before.run, variation), after: runUnder(after.run, variation) };
    const evaluating = { ...runs, setting: variation.setting, formerId, excused: () => [], isProved: () => false };
    for (const node of nodes) yield* valueDifferences(evaluating, node);
  }
}

/** A new variable on the way to a node, whose type surely converts what it is given. */
function* wrongTypes({ after, oldOf, formerId }: Matching, nodes: readonly GraphNode[]): Iterable<Difference> {
  const conversionOf = createConverter(after.run);
  for (const node of nodes) {
    for (const source of reachable([node], 'needs', ({ kind, to }) => kind === 'implicit' && !hasType(to.kind))) {
      const declared = source.kind === 'variable' && !oldOf(source) && after.configuration.declared[source.index];
      if (declared && conversionOf(declared) === 'other')
        yield { kind: 'converted', id: formerId(node.id), other: source.id };
    }
  }
}

export function* argumentDifferences(matching: Matching, sides: Sides, { affected }: Reach): Iterable<Difference> {
  const unproved: GraphNode[] = [];
  for (const node of affected) {
    const differences = standsForDeclaration(node) ? [...termDifferences(matching, sides, node)] : [];
    if (differences.length) unproved.push(node);
    yield* differences;
  }
  if (!unproved.length) return;
  yield* refutations(matching, unproved);
  yield* wrongTypes(matching, unproved);
}
