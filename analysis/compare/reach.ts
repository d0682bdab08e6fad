// Which nodes an edit touches.
import {
  hasType,
  spanOf,
  vertexId,
  type Attribute,
  type Block,
  type Configuration,
  type Declared,
  type GraphNode,
} from '../../parser/index.js';
import { repetitionArgument, RESERVED_VARIABLES, sourceText } from '../editing/index.js';
import { readersOfNewOutput } from './new-outputs.js';

/** Nodes of the new revision. */
export interface Reach {
  /** Those that are new, or whose values are written differently. */
  readonly rewritten: ReadonlySet<GraphNode>;
  /** Those, and all that their values reach without passing through a resource. */
  readonly affected: ReadonlySet<GraphNode>;
}

function codeOfAttribute({ files }: Configuration, { name, file, value }: Attribute): string {
  return name === 'depends_on' ? '' : `${name}=${sourceText(files, spanOf(file, value))}\n`;
}

function codeOfBlock(configuration: Configuration, { attributes, blocks }: Block): string {
  const own = [...attributes.values()].map((attribute) => codeOfAttribute(configuration, attribute));
  const nested = blocks.map((inner) => `${inner.type} ${String(inner.labels)}{${codeOfBlock(configuration, inner)}}`);
  return [...own, ...nested].join('');
}

/** A module's variable gets a part of its value in the call. */
function passedTo({ scope, declaration: { kind, name } }: Declared): Attribute | undefined {
  return kind === 'variable' ? scope.caller?.call.block.attributes.get(name) : undefined;
}

/** All that gives a node its value. */
function codeOf(configuration: Configuration, declared: Declared): string {
  const { kind, value, block } = declared.declaration;
  if (kind === 'local') return value ? codeOfAttribute(configuration, value) : '';
  const argument = passedTo(declared);
  return codeOfBlock(configuration, block) + (argument ? codeOfAttribute(configuration, argument) : '');
}

export function declaredAs({ graph, declared }: Configuration, id: string): Declared | undefined {
  return declared[graph.byId.get(id)?.index ?? -1];
}

/** For a whole address without keys. */
export const isDeclared = (configuration: Configuration, address: string): boolean =>
  configuration.scopes.has(address) || !!declaredAs(configuration, address);

function isRewritten(before: Configuration, after: Configuration, node: GraphNode, formerId: string): boolean {
  const [old, current] = [declaredAs(before, formerId), after.declared[node.index]];
  if (!current || node.role === 'close') return false;
  // A file that was not edited keeps its syntax tree.
  const isSameBlock =
    old?.declaration.block === current.declaration.block && old.declaration.value === current.declaration.value;
  if (isSameBlock && passedTo(old) === passedTo(current)) return false;
  const isInOtherFolder = old?.scope.module?.folder !== current.scope.module?.folder;
  return !old || isInOtherFolder || codeOf(before, old) !== codeOf(after, current);
}

/** The nodes that take their value from this one. */
function readersOf({ graph, declared }: Configuration, node: GraphNode): GraphNode[] {
  if (hasType(node.kind)) return [];
  const call = node.role === 'expand' ? declared[node.index]?.declaration : undefined;
  const passesEach = !!call && !!repetitionArgument(call.block);
  const readers = node.neededBy.filter(
    ({ kind, from }) => kind === 'implicit' || (passesEach && from.kind === 'variable'),
  );
  const isPartOfCall = (node.kind === 'output' && node.module) || passesEach;
  const whole = isPartOfCall ? graph.byId.get(vertexId(node.module, 'close')) : undefined;
  return [...readers.map(({ from }) => from), ...(whole ? [whole] : [])];
}

/** A call's inputs count with its module's variables, so that one new input does not touch them all through `each`. */
function hasOnlyNewInputs(before: Configuration, after: Configuration, node: GraphNode): boolean {
  const [old, current] = [declaredAs(before, node.id), after.declared[node.index]];
  if (node.role !== 'expand' || !old || !current?.scope.children.get(current.declaration.name)?.module) return false;
  const ownCode = (configuration: Configuration, { declaration: { block } }: Declared): string => {
    const own = [...block.attributes].filter(([name]) => RESERVED_VARIABLES.includes(name));
    return codeOfBlock(configuration, { ...block, attributes: new Map(own) });
  };
  return ownCode(before, old) === ownCode(after, current);
}

/** `unsettled` count as rewritten, however they are written. */
export function reachOf(
  before: Configuration,
  after: Configuration,
  formerId = (id: string): string => id,
  unsettled: readonly GraphNode[] = [],
): Reach {
  const rewritten = new Set(after.graph.nodes.filter((node) => isRewritten(before, after, node, formerId(node.id))));
  const isNewOutput = ({ kind, module, id }: GraphNode): boolean =>
    kind === 'output' && !!module && !before.graph.byId.has(formerId(id));
  const newOutputs = [...rewritten].filter(isNewOutput);
  const spreading = new Set([
    ...unsettled,
    ...[...rewritten].filter((node) => !isNewOutput(node) && !hasOnlyNewInputs(before, after, node)),
    ...newOutputs.flatMap((output) => readersOfNewOutput(after, output)),
  ]);
  // These are not the same as wholes, though most of what reads them cannot tell.
  const grown = newOutputs.flatMap(({ module }) => after.graph.byId.get(vertexId(module, 'close')) ?? []);
  for (const node of spreading) for (const reader of readersOf(after, node)) spreading.add(reader);
  return { rewritten, affected: new Set([...rewritten, ...grown, ...spreading]) };
}

export const standsForDeclaration = ({ role }: GraphNode): boolean => role !== 'close' && role !== 'validation';
