import {
  declarationOf,
  derivedOf,
  isGroupVertex,
  nodesOfKind,
  parseAddress,
  printAddress,
} from '../../parser/index.js';
import { counted } from '../editing/index.js';
import type { Analysis } from './analysis.js';
import type { About, Summary } from './report.js';

/** An apply graph has several vertices for one resource. */
function countResources({ graph }: Analysis): number {
  const resources = nodesOfKind(graph, 'resource').filter(({ missing, role }) => !missing && role !== 'close');
  if (resources.every(({ role, id }) => role === 'object' && !id.endsWith(']'))) return resources.length;
  const declared = resources.filter((node) => !isGroupVertex(node));
  return new Set(declared.map(({ id }) => printAddress(declarationOf(parseAddress(id))))).size;
}

export function countsOf(analysis: Analysis): Summary['counts'] {
  const { nodes, edges, modulePaths } = analysis.graph;
  const resources = derivedOf(analysis, countResources);
  return { nodes: nodes.length, edges: edges.length, resources, modules: modulePaths.size };
}

/** What there is to say of any graph of resources. */
export function aboutGraph(analysis: Analysis): About {
  const { resources, modules } = countsOf(analysis);
  const possible = analysis.cycles.filter(({ certain }) => !certain).length;
  const parts = [counted(resources, 'resource')];
  if (modules) parts.push(counted(modules, 'module'));
  if (possible && possible < analysis.cycles.length) parts.push(`also ${counted(possible, 'possible cycle')}`);
  return { caption: parts.join(' · ') };
}
