import { addToGroup, hasType, parseAddress, type GraphNode } from '../../parser/index.js';
import type { Cycle } from '../cycles/index.js';
import { counted } from '../editing/index.js';
import { categoryOf, type Category } from '../knowledge/index.js';
import type { Box } from './folding.js';
import { isGroup, moduleName, nodesIn, type Group } from './groups.js';
import { labelOf, placeLine, shortened, withoutPrefix } from './labels.js';
import { STATES, type NodeState } from './states.js';
import type { ViewGroup, ViewNode } from './view.js';

/** A box breaks its lines, so it can take more than a line's worth. */
const LONGEST_TEXT = 44;
const MOST_REMARKS = 2;
const STOCK_NAMES = new Set(['this', 'main', 'default', 'current', 'example', 'self']);
const MISSING = { source: 'source missing', declaration: 'not here' };

/** What is known about the nodes, for their boxes. */
export interface NodeFacts {
  readonly prefix: string;
  readonly cycleOf: ReadonlyMap<GraphNode, Cycle>;
  readonly stateOf: (node: GraphNode) => NodeState | undefined;
  /** The number of warnings and errors on each node id or module path. */
  readonly findings: ReadonlyMap<string, number>;
  readonly twins: ReadonlySet<GraphNode>;
}

const hasStockName = ({ id, kind }: GraphNode): boolean => hasType(kind) && STOCK_NAMES.has(parseAddress(id).name);

const categoryOfNode = ({ id, kind }: GraphNode): Category | undefined =>
  hasType(kind) ? categoryOf(parseAddress(id).type) : undefined;

export function groupName({ kind, name }: Pick<ViewGroup, 'kind' | 'name'>, prefix: string): string {
  return shortened(kind === 'type' || kind === 'service' ? withoutPrefix(name, prefix) : name);
}

/** What is wrong or changes inside a folded group, gravest first. */
function remarkOn(group: Group, nodes: readonly GraphNode[], { cycleOf, stateOf, findings }: NodeFacts): string {
  const cycles = new Set(nodes.flatMap((node) => cycleOf.get(node) ?? [])).size;
  const ids = new Set([
    group.id,
    ...nodes.flatMap(({ id, module }) => [id, module.startsWith(group.id) ? module : id]),
  ]);
  const found = [...ids].reduce((sum, id) => sum + (findings.get(id) ?? 0), 0);
  const byState = new Map<string | undefined, GraphNode[]>();
  for (const node of nodes) addToGroup(byState, stateOf(node), node);
  const states = Object.entries(STATES).flatMap(([state, { meaning, isNotable }]) =>
    isNotable && byState.has(state) ? `${byState.get(state)?.length} ${meaning}` : [],
  );
  const isEmpty = byState.get('no-instances')?.length === nodes.length;
  if (isEmpty) states.push(STATES['no-instances'].meaning);
  const remarks = [cycles && counted(cycles, 'cycle'), found && counted(found, 'finding'), ...states].filter(Boolean);
  return remarks.slice(0, MOST_REMARKS).join(', ') + (remarks.length > MOST_REMARKS ? ', …' : '');
}

function foldedNode(part: Group, group: string | undefined, facts: NodeFacts): ViewNode {
  const nodes = nodesIn(part);
  const [first] = nodes;
  const hasOneCategory = part.kind === 'service' || part.kind === 'type';
  return {
    id: part.id,
    kind: 'module',
    name: groupName(part, facts.prefix),
    type: counted(nodes.length, first?.kind === 'root' ? 'root' : 'object'),
    remark: remarkOn(part, nodes, facts),
    category: hasOneCategory && first ? categoryOfNode(first) : undefined,
    group,
    fold: { kind: part.kind, size: nodes.length },
    onCycle: nodes.some((node) => facts.cycleOf.has(node)),
  };
}

/** A name such as `this` says nothing, so its box leads with its type, or with its module where the type is shared. */
function tellingLabel(node: GraphNode, { prefix, twins }: NodeFacts): Pick<ViewNode, 'name' | 'type'> {
  const label = labelOf(node, prefix);
  if (!hasStockName(node)) return label;
  const module = twins.has(node) ? moduleName(node.module) : '';
  if (module) return { name: module, type: `${label.type}.${label.name}` };
  // `data.` would lead every data source alike, so it goes below with the name.
  const keyword = label.type.startsWith('data.') ? 'data.' : '';
  return { name: label.type.slice(keyword.length), type: keyword ? `${label.name} (data)` : label.name };
}

/** The nodes with a stock name that only their modules tell apart, where no frame does. */
export function twinsAmong(boxes: readonly Box[]): Set<GraphNode> {
  const nodes = boxes.flatMap(({ part, isAway }) => (isAway && !isGroup(part) ? part : []));
  const namesakes = new Map<string, GraphNode[]>();
  for (const node of nodes.filter(hasStockName)) addToGroup(namesakes, labelOf(node, '').type, node);
  const differing = [...namesakes.values()].filter((same) => same.some(({ module }) => module !== same[0]?.module));
  return new Set(differing.flat());
}

export function drawNode({ part, group, isAway }: Box, facts: NodeFacts): ViewNode {
  if (isGroup(part)) return foldedNode(part, group, facts);
  const { id, kind, missing } = part;
  const { name, type } = tellingLabel(part, facts);
  const onCycle = facts.cycleOf.has(part);
  const state = facts.stateOf(part);
  // A frame names the module, but not which of its instances.
  const isInInstance = id.includes('].');
  const remarks = [(isAway || isInInstance) && placeLine(part), missing && MISSING[missing]];
  return {
    id,
    kind,
    name: shortened(name, LONGEST_TEXT),
    type: shortened(type, LONGEST_TEXT),
    remark: shortened(remarks.filter(Boolean).join(', ')),
    category: categoryOfNode(part),
    group,
    missing,
    onCycle,
    // A source on a cycle is never read, and saying "unknown" would only distract from the loop.
    state: onCycle && state === 'read-unknown' ? undefined : state,
  };
}
