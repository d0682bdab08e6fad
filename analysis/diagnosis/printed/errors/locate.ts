// Finds the block that an error is about. Lines move and folders differ, so names count before places.
import {
  addToGroup,
  derivedOf,
  fileName,
  modulePathOf,
  nodesOfKind,
  parseAddress,
  idInside,
  isWithinModule,
  vertexId,
  withoutInstanceKeys,
  type Configuration,
  type GraphNode,
  type PrintedError,
  type PrintedPlace,
  type Span,
} from '../../../../parser/index.js';
import type { Analysis } from '../../analysis.js';
import { bestOf, sharedEnd } from '../matching.js';

export interface Located {
  readonly nodes: readonly GraphNode[];
  /** Unset where it may be another block of that name, or on that line. Nothing is then called mended. */
  readonly isSure: boolean;
  /** Set where the source is only a module of the root that ran. */
  readonly calledAs?: string;
}

const NOWHERE: Located = { nodes: [], isSure: false };

/** Terraform prints paths from the root module, so a bare file name is a file of that module. */
function nearness({ file }: PrintedPlace, node: GraphNode): number {
  const isInRoot = !(node.kind === 'module' ? parseAddress(node.id).module.length > 1 : node.module);
  const isBare = !/[\\/]/.test(file.replace(/^\.[\\/]/, ''));
  if (isBare && !isInRoot) return 0;
  const shared = sharedEnd(file, node.span?.file ?? '');
  if (isBare) return 1 + shared;
  return shared > 1 ? shared : Number(!isInRoot);
}

function indexBlocks({ graph, declared }: Configuration): Map<string, GraphNode[]> {
  const byBlock = new Map<string, GraphNode[]>();
  for (const node of graph.nodes) {
    const address = declared[node.index]?.declaration.address;
    if (address && (node.role === 'object' || node.role === 'expand')) addToGroup(byBlock, address, node);
  }
  return byBlock;
}

export function nodeAt({ graph }: Configuration, address: string): GraphNode | undefined {
  const id = withoutInstanceKeys(address);
  const node = graph.byId.get(vertexId(id, 'expand')) ?? graph.byId.get(vertexId(id, 'object'));
  return node?.missing === 'declaration' ? undefined : node;
}

/** The call without source that holds the error's block. */
export function opaqueCallOf({ graph }: Configuration, { address, place }: PrintedError): GraphNode | undefined {
  const key = /(?:^|[\\/])\.terraform[\\/]modules[\\/]([\w.-]+)[\\/]/.exec(place?.file ?? '')?.[1];
  const path = address ? modulePathOf(address) : key && `module.${key.replaceAll('.', '.module.')}`;
  return path
    ? nodesOfKind(graph, 'module').find((call) => call.missing && isWithinModule(path, call.module))
    : undefined;
}

export function holdsLine({ locate }: Analysis, span: Span | undefined, place: PrintedPlace | undefined): boolean {
  if (!span || !place || !place.file.endsWith(fileName(span.file))) return false;
  return locate(span).line <= place.line && place.line <= locate({ file: span.file, start: span.end }).line;
}

function byBlock(configuration: Configuration, block: string, place: PrintedPlace | undefined): Located {
  const all = derivedOf(configuration, indexBlocks).get(block) ?? [];
  const near = place ? bestOf(all, (node) => nearness(place, node)) : [];
  const nodes = near.length ? near : all;
  const blocks = new Set(nodes.map(({ index }) => configuration.declared[index]?.declaration));
  return { nodes, isSure: blocks.size === 1 && (near.length > 0 || !place) };
}

function byLine(analysis: Analysis, { graph, declared }: Configuration, place: PrintedPlace): Located {
  const holding = graph.nodes.filter(
    ({ index, role }) => role !== 'close' && holdsLine(analysis, declared[index]?.declaration.span, place),
  );
  return { nodes: bestOf(holding, (node) => nearness(place, node)), isSure: false };
}

export function locateError(analysis: Analysis, configuration: Configuration, error: PrintedError): Located {
  const { address, block, place } = error;
  const exact = address && nodeAt(configuration, address);
  if (exact) return { nodes: [exact], isSure: true };
  if (opaqueCallOf(configuration, error)) return NOWHERE;
  if (address) {
    // Someone may have opened only the module that holds it.
    const path = modulePathOf(address);
    const inRoot =
      path && !configuration.scopes.has(path) && nodeAt(configuration, idInside(path, withoutInstanceKeys(address)));
    return inRoot ? { nodes: [inRoot], isSure: false, calledAs: path } : NOWHERE;
  }
  const named = block ? byBlock(configuration, block, place) : NOWHERE;
  // A local's name is read from the excerpt, where it may be a key inside another local.
  const mayBeLocal = !block || block.startsWith('local.');
  return !named.nodes.length && place && mayBeLocal ? byLine(analysis, configuration, place) : named;
}
