// Whether a source has the references that a plan's JSON lists, and no others where the JSON would list them.
import { nodesOfKind, parseAddress, printModule, type Block, type GraphNode } from '../../../../parser/index.js';
import type { PlanLink } from '../../../../parser/plan/index.js';
import { blockOf, linksOf, type Wiring } from '../../../apply-graph/index.js';

const isWritten = ({ role }: PlanLink): boolean => role === 'argument' || role === 'depends_on';

/** The two forms differ in whether a reference to a module leads to one output or to all. */
function keyOf({ from, to }: PlanLink): string {
  const { kind, module } = parseAddress(to);
  return `${from}\n${kind === 'output' || kind === 'module' ? printModule(module) : to}`;
}

/** The two forms name providers differently, and the JSON has neither local values nor checks. */
function isInBothForms({ kind, role, module }: GraphNode): boolean {
  if (kind === 'module') return role === 'expand';
  return kind === 'resource' || kind === 'data' || ((kind === 'output' || kind === 'variable') && !!module);
}

/** The block whose own arguments the JSON lists for a node. For a variable, that is the call. */
function listedBlockOf(wiring: Wiring, node: GraphNode): Block | undefined {
  const declared = wiring.configuration?.declared[node.index];
  return node.kind === 'variable' ? declared?.scope.caller?.call.block : blockOf(wiring, node);
}

export function hasSameReferences(links: readonly PlanLink[], source: Wiring): boolean {
  const { graph } = source;
  const ownLinks = linksOf(source).filter(isWritten);
  const inSource = new Set(ownLinks.map(keyOf));
  const inJson = new Set(links.filter(isWritten).map(keyOf));
  const comparable = (id: string): GraphNode | undefined => {
    const node = graph.byId.get(id);
    return node && isInBothForms(node) ? node : undefined;
  };
  const wouldBeListed = ({ from, to, argument = '' }: PlanLink): boolean => {
    const node = comparable(from);
    return !!node && !to.endsWith('(validation)') && !!listedBlockOf(source, node)?.attributes.has(argument);
  };
  const linked = new Set(links.map(({ from }) => from));
  return (
    nodesOfKind(graph, 'resource').every(({ id }) => linked.has(id)) &&
    links.every((link) => !isWritten(link) || !comparable(link.from) || inSource.has(keyOf(link))) &&
    ownLinks.every((link) => !wouldBeListed(link) || inJson.has(keyOf(link)))
  );
}
