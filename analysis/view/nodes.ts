import { addToGroup, hasType, parentModule, parseAddress, type GraphNode } from '../../parser/index.js';
import type { Cycle } from '../cycles/index.js';
import { counted } from '../editing/index.js';
import { categoryOf, type Category } from '../knowledge/index.js';
import type { Box } from './folding.js';
import { isGroup, moduleName, nodesIn, type Group } from './groups.js';
import { hasStockName, labelOf, placeLine, shortened, tellingLabel, withoutPrefix } from './labels.js';
import { STATES, type NodeState } from './states.js';
import type { ViewGroup, ViewNode } from './view.js';

/** A box breaks its lines, so only a freak is cut. */
const LONGEST_TEXT = 120;
const MOST_REMARKS = 2;
const MISSING = { source: 'source missing', declaration: 'not here' };

/** What is known about the nodes, for their boxes. */
export interface NodeFacts {
  readonly prefix: string;
  readonly cycleOf: ReadonlyMap<GraphNode, Cycle>;
  readonly stateOf: (node: GraphNode) => NodeState | undefined;
  /** The warnings and errors on each node id or module path, where those of one group have one id. */
  readonly findings: ReadonlyMap<string, readonly string[]>;
  readonly leads: ReadonlyMap<GraphNode, Lead>;
  /** Whether a node is the destroying half of a replacement, which its other half counts for. */
  readonly isSecondHalf: (node: GraphNode) => boolean;
}

const categoryOfNode = ({ id, kind }: GraphNode): Category | undefined =>
  hasType(kind) ? categoryOf(parseAddress(id).type) : undefined;

export function groupName({ kind, name }: Pick<ViewGroup, 'kind' | 'name'>, prefix: string): string {
  return shortened(kind === 'type' || kind === 'service' ? withoutPrefix(name, prefix) : name, LONGEST_TEXT / 2);
}

/** What is wrong or changes inside a folded group, gravest first. */
function remarkOn(group: Group, nodes: readonly GraphNode[], { cycleOf, stateOf, findings }: NodeFacts): string {
  const cycles = new Set(nodesIn(group).flatMap((node) => cycleOf.get(node) ?? [])).size;
  const ids = new Set([
    group.id,
    ...nodes.flatMap(({ id, module }) => [id, module.startsWith(group.id) ? module : id]),
  ]);
  const found = new Set([...ids].flatMap((id) => findings.get(id) ?? [])).size;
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
  const all = nodesIn(part);
  const wholes = all.filter((node) => !facts.isSecondHalf(node));
  const nodes = wholes.length ? wholes : all;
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
    fold: { kind: part.kind, size: all.length },
    onCycle: all.some((node) => facts.cycleOf.has(node)),
  };
}

/** What a box with a stock name leads with, where its type would not tell it apart. */
export type Lead = 'name' | 'module';

export function leadsAmong(boxes: readonly Box[]): Map<GraphNode, Lead> {
  const byType = new Map<string, GraphNode[]>();
  const awayFrom = new Map<string, GraphNode[]>();
  for (const { part, isAway } of boxes) {
    if (isGroup(part) || !hasStockName(part)) continue;
    addToGroup(byType, labelOf(part, '').type, part);
    if (isAway && part.module) addToGroup(awayFrom, part.module, part);
  }
  const leads = new Map<GraphNode, Lead>();
  for (const namesakes of byType.values()) {
    for (const node of namesakes) {
      const { name } = parseAddress(node.id);
      const away = awayFrom.get(node.module) ?? [];
      if (namesakes.some(({ id, module }) => module === node.module && parseAddress(id).name !== name))
        leads.set(node, 'name');
      else if (away.length === 1 && away[0] === node && namesakes.length > 1) leads.set(node, 'module');
    }
  }
  return leads;
}

function labelWith(node: GraphNode, lead: Lead | undefined, prefix: string): Pick<ViewNode, 'name' | 'type'> {
  if (!lead) return tellingLabel(node, prefix);
  const label = labelOf(node, prefix);
  return lead === 'name' ? label : { name: moduleName(node.module), type: `${label.type}.${label.name}` };
}

export function drawNode({ part, group, isAway }: Box, facts: NodeFacts): ViewNode {
  if (isGroup(part)) return foldedNode(part, group, facts);
  const { id, kind, missing } = part;
  const lead = facts.leads.get(part);
  const { name, type } = labelWith(part, lead, facts.prefix);
  const onCycle = facts.cycleOf.has(part);
  const state = facts.stateOf(part);
  // A frame names the module, but not which of its instances.
  const isInInstance = id.includes('].');
  const isNamedByLead = lead === 'module' && !parentModule(part.module);
  const remarks = [((isAway && !isNamedByLead) || isInInstance) && placeLine(part), missing && MISSING[missing]];
  return {
    id,
    kind,
    name: shortened(name, LONGEST_TEXT),
    type: shortened(type, LONGEST_TEXT),
    remark: shortened(remarks.filter(Boolean).join(', '), LONGEST_TEXT / 2),
    category: categoryOfNode(part),
    group,
    missing,
    onCycle,
    // A source on a cycle is never read, and saying "unknown" would only distract from the loop.
    state: onCycle && state === 'read-unknown' ? undefined : state,
  };
}
