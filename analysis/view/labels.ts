import {
  addToGroup,
  splitCode,
  fileName,
  folderOf,
  hasType,
  insideModule,
  KEYWORDS,
  parseAddress,
  printAddress,
  printKey,
  withRole,
  withShortProvider,
  type GraphNode,
  type Role,
} from '../../parser/index.js';
import { categoryOf } from '../knowledge/index.js';
import { moduleName } from './groups.js';
import { STATES } from './states.js';
import type { View, ViewEdge, ViewNode } from './view.js';

const LONGEST_LINE = 32;
const STOCK_NAMES = new Set(['this', 'main', 'default', 'current', 'example', 'self']);
const GROUP_VERTEX = / \(group \d+\) \(\w+\)$/;
/** Roles that a state's mark says already, or that mean nothing to the reader, have no words here. */
const ROLE_WORDS: Readonly<Partial<Record<Role, string>>> = {
  destroy: '',
  forget: '',
  expand: '',
  deposed: ', old object',
};
const MODULE_ROLES: Readonly<Partial<Record<Role, string>>> = { expand: 'module call', close: 'whole module' };

/** Names differ at their ends more often than in the middle. */
export function shortened(line: string, longest = LONGEST_LINE): string {
  const characters = [...line];
  if (characters.length <= longest) return line;
  const half = Math.floor(longest / 2);
  return `${characters.slice(0, half - 1).join('')}…${characters.slice(-half).join('')}`;
}

/** An id as its author would write it: `module.m` for either of its vertices, and a provider without its registry. */
export function writtenName(id: string): string {
  const address = withShortProvider(parseAddress(id.replace(GROUP_VERTEX, '')));
  const isInternal = ['expand', 'close', 'validation', 'report'].includes(address.role);
  return printAddress(isInternal ? withRole(address, 'object') : address);
}

/** The provider prefix of most of these nodes' types. Helpers such as `random_id` keep theirs, and do not count. */
export function sharedPrefix(nodes: readonly Pick<GraphNode, 'id' | 'kind'>[]): string {
  const all = new Set(nodes.filter(({ kind }) => hasType(kind)).map(({ id }) => parseAddress(id).type));
  const types = [...all].filter((type) => categoryOf(type) !== 'utility');
  const byPrefix = new Map<string, string[]>();
  for (const type of types) addToGroup(byPrefix, type.slice(0, type.indexOf('_') + 1), type);
  return [...byPrefix].find(([, { length }]) => 2 * length > types.length)?.[0] ?? '';
}

export const withoutPrefix = (type: string, prefix: string): string =>
  type.startsWith(prefix) ? type.slice(prefix.length) : type;

/** A node's name, and the type to put below it. */
export function labelOf({ id, kind, role, module }: GraphNode, prefix: string): Pick<ViewNode, 'name' | 'type'> {
  if (kind === 'root')
    return { name: fileName(id) || '.', type: folderOf(id) === '.' ? 'root module' : `${folderOf(id)}/` };
  const address = withShortProvider(parseAddress(id.replace(GROUP_VERTEX, '[*]')));
  if (kind === 'module')
    return {
      name: moduleName(module) + printKey(address.module.at(-1)?.key),
      type: MODULE_ROLES[role] ?? 'module',
    };
  if (kind === 'provider') return { name: [address.type, address.name].filter(Boolean).join('.'), type: 'provider' };
  if (kind === 'other') return { name: printAddress(insideModule(address)) || '(no name)', type: '' };
  const type = hasType(kind) ? [KEYWORDS[kind], withoutPrefix(address.type, prefix)].filter(Boolean).join('.') : kind;
  const suffix = address.suffix && (ROLE_WORDS[role] ?? ` (${role === 'other' ? address.suffix : role})`);
  return { name: address.name + printKey(address.key), type: type + suffix };
}

export const hasStockName = ({ id, kind }: GraphNode): boolean =>
  hasType(kind) && STOCK_NAMES.has(parseAddress(id).name);

/** A name such as `this` says nothing, so such a node leads with its type. */
export function tellingLabel(node: GraphNode, prefix: string): Pick<ViewNode, 'name' | 'type'> {
  const { name, type } = labelOf(node, prefix);
  if (!hasStockName(node)) return { name, type };
  // `data.` would lead every data source alike, so it goes below with the name.
  return node.kind === 'data'
    ? { name: type.replace('data.', ''), type: `${name} (data)` }
    : { name: type, type: name };
}

/** The module that holds a node, for a picture without frames. */
export function placeLine({ id, kind }: GraphNode): string {
  const steps = kind === 'root' ? [] : parseAddress(id).module.slice(0, kind === 'module' ? -1 : undefined);
  return steps.length ? `in ${steps.map(({ name, key }) => name + printKey(key)).join(' › ')}` : '';
}

/** What is written on an edge: that it is missing, its step, or how many it stands for, if more than one. */
export function numberOn({ step, bundle, missing }: Pick<ViewEdge, 'step' | 'bundle' | 'missing'>): string {
  if (missing && bundle) return `${bundle.count} missing`;
  if (missing) return missing === 'labelled' ? 'missing' : '';
  if (step) return String(step.number);
  if (!bundle || (bundle.count === 1 && bundle.isExact)) return '';
  return `${bundle.count}${bundle.isExact ? '' : '+'}`;
}

export const LACKS_WAIT = 'lacks a wait';

/** The lines of a box, for a format that has only plain text. */
export function plainLinesOf({ name, type, remark, state, lacksWait }: ViewNode): string[] {
  return [name, type, remark, state ? STATES[state].note : '', lacksWait ? LACKS_WAIT : ''].filter(Boolean);
}

export function textOn(edge: ViewEdge): string {
  if (edge.missing) return numberOn(edge) || 'missing';
  return [edge.mark ?? numberOn(edge), edge.step?.attribute].filter(Boolean).join(' · ');
}

/** What a picture says about itself, in one line for each part. */
export function captionOf({ title }: View, remarks: readonly string[]): string {
  return splitCode([title, ...remarks].join(' · ')).join('');
}
