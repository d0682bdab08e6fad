import {
  hasType,
  reachable,
  type Configuration,
  type Declared,
  type Edge,
  type GraphNode,
  type Span,
} from '../../parser/index.js';
import { changedPaths, rootName, sourceText } from '../editing/index.js';
import { isDoubt, type Value } from '../evaluate/index.js';
import {
  addressOf,
  argumentsOf,
  createRun,
  instancesOfNode,
  repetitionsOf,
  valuesOf,
  type Run,
} from '../predict/index.js';
import { unfit } from './proposal.js';

const MOST_SWITCHES = 8;

/** Whether a value that was known is another now. One that was in doubt cannot be compared. */
function differs(before: Value, after: Value | undefined): boolean {
  if (isDoubt(before) || before.kind === 'sampled') return false;
  if (!after) return true;
  if (isDoubt(after)) return after.fails === true;
  if (before.kind === 'opaque') return false;
  if (before.kind === 'constant') return after.kind !== 'constant' || String(before.value) !== String(after.value);
  if (before.kind === 'list' && after.kind === 'list') {
    const isOrdered = before.form !== 'set' && after.form !== 'set';
    return (
      isOrdered &&
      (before.items.length !== after.items.length || before.items.some((item, i) => differs(item, after.items[i])))
    );
  }
  if (before.kind === 'mapping' && after.kind === 'mapping')
    return (
      !before.rest && !after.rest && [...before.fields].some(([name, field]) => differs(field, after.fields.get(name)))
    );
  return after.kind === 'constant';
}

/** Where a node gets its value: its declaration, and for a module's variable also the call. */
function placesOf({ declared }: Configuration, { span, kind, index }: GraphNode): Span[] {
  const call = kind === 'variable' ? declared[index]?.scope.caller?.call : undefined;
  return [span, call?.span].filter((place) => place !== undefined);
}

/** The nodes whose text is new, and those that their values reach without passing through a resource. */
function affectedNodes(before: Configuration, after: Configuration): GraphNode[] {
  const editedFiles = new Set(changedPaths(before.files, after.files));
  const codeOf = (configuration: Configuration, node: GraphNode): string =>
    placesOf(configuration, node)
      .map((place) => sourceText(configuration.files, place))
      .join();
  const isEdited = (node: GraphNode): boolean => {
    if (!placesOf(after, node).some(({ file }) => editedFiles.has(file))) return false;
    const old = before.graph.byId.get(node.id);
    return !old || codeOf(before, old) !== codeOf(after, node);
  };
  const passesValue = ({ kind, to }: Edge): boolean => kind === 'implicit' && !hasType(to.kind);
  return [...reachable(after.graph.nodes.filter(isEdited), 'neededBy', passesValue)];
}

/** Each boolean of the root module that the nodes depend on, set the other way. */
function flippedSwitches(run: Run, nodes: readonly GraphNode[]): { name: string; value: boolean }[] {
  const variables = [...reachable(nodes, 'needs')].filter(
    ({ kind, role, module }) => kind === 'variable' && role === 'object' && !module,
  );
  return variables.flatMap(({ index }) => {
    const declaration = run.configuration.declared[index]?.declaration;
    if (!declaration) return [];
    const { name, block } = declaration;
    const written = (run.variableValues.get(name) ?? block.attributes.get('default'))?.value;
    if (written?.kind === 'literal' && /^(true|false)$/.test(String(written.value)))
      return { name, value: String(written.value) === 'false' };
    const isOpenSwitch = !written && rootName(block.attributes.get('type')?.value) === 'bool';
    return isOpenSwitch
      ? [
          { name, value: true },
          { name, value: false },
        ]
      : [];
  });
}

function failsToEvaluate(run: Run, declared: Declared): boolean {
  const { value } = declared.declaration;
  if (value) return valuesOf(run, declared, value.value).some((each) => isDoubt(each) && each.fails);
  return repetitionsOf(run, declared).some(({ doubt }) => doubt?.fails);
}

function changedArgument(
  before: Run,
  after: Run,
  [old, current]: readonly [GraphNode, GraphNode],
  moves: readonly string[],
): string | undefined {
  const instances = new Map(instancesOfNode(after, current).map((instance) => [addressOf(instance), instance]));
  const isListed = [...instances.values()].every(({ isSample }) => !isSample);
  for (const instance of instancesOfNode(before, old)) {
    const twin = instances.get(addressOf(instance));
    if (!twin && isListed && !instance.isSample) return 'the instances';
    const values = twin && argumentsOf(twin);
    for (const [name, value] of values ? argumentsOf(instance) : [])
      if (!moves.includes(name) && differs(value, values?.get(name))) return `\`${name}\``;
  }
  return undefined;
}

/**
 * Evaluates what an edit touches before and after it, with the variables as they are and with each boolean flipped.
 * Throws `Unfit` where a known value differs or new code fails, neither of which `terraform validate` would notice.
 */
export function checkMeaning(original: Run, edited: Run, moves: readonly string[]): void {
  const nodes = affectedNodes(original.configuration, edited.configuration);
  for (const flip of [undefined, ...flippedSwitches(edited, nodes).slice(0, MOST_SWITCHES)]) {
    const flipped = (run: Run): Run =>
      flip
        ? createRun(run.configuration, run.scenario, {
            ...run.given,
            variables: [...(run.given.variables ?? []), flip],
          })
        : run;
    const [before, after] = [flipped(original), flipped(edited)];
    const when = flip ? ` when \`var.${flip.name}\` is ${String(flip.value)}` : '';
    for (const node of nodes) {
      const old = before.configuration.graph.byId.get(node.id);
      const declared = after.configuration.declared[node.index];
      if (!old && declared && failsToEvaluate(after, declared)) unfit(`the new \`${node.id}\` would fail${when}`);
      const changed = old && hasType(node.kind) && changedArgument(before, after, [old, node], moves);
      if (changed) unfit(`that would change ${changed} of \`${node.id}\`${when}`);
    }
  }
}
