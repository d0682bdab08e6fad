import type { NodeKind } from './graph.js';

export interface VertexName {
  readonly kind: NodeKind;
  readonly module: string;
  /** The address inside its module, without the suffix. Empty for a module call's own vertices. */
  readonly local: string;
  /** What stands in the trailing parentheses, such as `close` or `destroy`. */
  readonly suffix: string;
}

/** As a pattern, to build others from. */
export const INSTANCE_KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const MODULE_PATH = new RegExp(String.raw`^(?:module\.[^.[ ]+(?:${INSTANCE_KEY})?(?:\.|$))+`);
const KEY_OUTSIDE_PROVIDER = new RegExp(`(?<!^provider|\\.provider)${INSTANCE_KEY}`, 'g');
const SUFFIX = / \(([^()"]*)\)$/;
const KINDS = new Map<string, NodeKind>([
  ['data', 'data'],
  ['ephemeral', 'ephemeral'],
  ['var', 'variable'],
  ['local', 'local'],
  ['output', 'output'],
  ['provider', 'provider'],
  ['check', 'check'],
  ['meta', 'other'],
]);

export function withoutInstanceKeys(address: string): string {
  return address.replace(KEY_OUTSIDE_PROVIDER, '');
}

/** Reads a node id, or a vertex as Terraform prints it. */
export function describeVertex(vertex: string): VertexName {
  const suffix = SUFFIX.exec(vertex)?.[1] ?? '';
  const address = vertex.replace(SUFFIX, '');
  const path = MODULE_PATH.exec(address)?.[0] ?? '';
  const local = address.slice(path.length);
  const [, firstWord] = /^([^.[]+)[.[]/.exec(local) ?? [];
  const kind = firstWord ? (KINDS.get(firstWord) ?? 'resource') : path && !local ? 'module' : 'other';
  return { kind, module: withoutInstanceKeys(path.replace(/\.$/, '')), local, suffix };
}

/** The node id of each printed vertex: `(expand)` stays only where it tells two vertices apart. */
export function nodeIdsOf(vertices: readonly string[]): Map<string, string> {
  const unrooted = (vertex: string): string => vertex.replace(/^\[root\] /, '');
  const instances = new Set(vertices.map((vertex) => withoutInstanceKeys(unrooted(vertex))));
  return new Map(
    vertices.map((vertex) => {
      const name = unrooted(vertex);
      const { kind, suffix } = describeVertex(name);
      if (!/^expand(, \w+)?$/.test(suffix) || kind === 'module') return [vertex, name];
      const bare = name.replace(SUFFIX, '');
      return [vertex, kind !== 'variable' && instances.has(bare) ? name : bare];
    }),
  );
}

/** The call that holds a module call: `module.a` for `module.a.module.b`, and empty for `module.a`. */
export function parentModule(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('.module.')));
}

/** A provider without its registry address: `provider.aws.west`. */
export function withoutRegistry(id: string): string {
  return id.replace(/provider\["[^"]*\/([^"/]+)"\]/, 'provider.$1');
}
