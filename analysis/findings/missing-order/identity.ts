// Whether two resources point at one object: this role, and not any role.
import { providerNodeOf, type GraphNode } from '../../../parser/index.js';
import type { Mention, Sort } from '../../knowledge/index.js';
import { instancesOfNode, type Run } from '../../predict/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { textsAmong, type Key } from './origins.js';
import { originsAt, placesAt, textsAt } from './places.js';

interface Pointer {
  readonly node: GraphNode;
  readonly key: Key;
}

/** All that an argument may be pointing at. */
export interface Identity {
  readonly objects: readonly Pointer[];
  readonly names: ReadonlySet<string>;
  readonly provider: GraphNode | undefined;
}

/** An input or an output that goes by two endings, as `role_arn` and `role_name` do, is taken for one object. */
const ENDING = /^(«(?:var|module)\..+?)[._](?:arn|id|name|url|email|self_link)»$/;

/** The last part of an ARN, a path or a member, which is where each of them has the object's name. */
function nameIn(text: string): string {
  const last =
    text
      .replace(/[/:]\*$/, '')
      .split(/[/:]/)
      .at(-1) ?? '';
  return last.replace(/@.*/, '').replace(ENDING, '$1»');
}

const textsOf = (run: Run, resource: DeclaredNode, path: string): string[] =>
  placesAt(run, resource, path).flatMap((place) => textsAt(run, place));

/** The names that a resource of the sort gives itself, or that a lookup asks for. */
export const ownNames = (run: Run, object: DeclaredNode, { names }: Sort): string[] =>
  names.flatMap((name) => textsOf(run, object, name)).map(nameIn);

export function identityAt(run: Run, resource: DeclaredNode, mention: Mention, sort: Sort): Identity {
  const provider = providerNodeOf(resource.node);
  if (typeof mention !== 'string') {
    const spelt = textsOf(run, resource, mention.at).flatMap((text) => [...text.matchAll(mention.spelt)]);
    return { objects: [], names: new Set(spelt.map(([, name = '']) => nameIn(name))), provider };
  }
  const own = placesAt(run, resource, mention);
  const inherits = !own.length && sort.providerSetting;
  const places = inherits ? placesAt(run, resource, `provider > ${sort.providerSetting}`) : own;
  const origins = places.flatMap((place) => originsAt(run, place));
  const pointed = origins
    .flatMap((origin) => (origin.kind === 'object' ? origin : []))
    .filter(({ object }) => sort.types.test(object.declaration.type) && instancesOfNode(run, object.node).length);
  const texts = places.flatMap((place) => textsAt(run, place));
  // A lookup that names nothing finds what the provider is set to.
  const isProviders = (text: string): boolean =>
    !!sort.providerSetting && /^«(module\.[^.]+\.)*data\./.test(text) && textsAmong(origins).includes(text);
  const names = [
    ...texts.filter((text) => !isProviders(text)).map(nameIn),
    ...pointed.flatMap(({ object }) => ownNames(run, object, sort)),
  ];
  const objects = pointed.map(({ object, key }) => ({ node: object.node, key }));
  return { objects, names: new Set(names.filter((name) => name && name !== '*')), provider };
}

/** Two configurations of one provider may be two accounts or regions, where equal names are two objects. */
export function areApart(a: GraphNode | undefined, b: GraphNode | undefined): boolean {
  const sourceOf = (node: GraphNode | undefined): string | undefined => /provider\[.*?\]/.exec(node?.id ?? '')?.[0];
  return a !== b && sourceOf(a) === sourceOf(b);
}

const isManaged = ({ node }: Pointer): boolean => node.kind === 'resource';

const meet = (a: Pointer, b: Pointer): boolean =>
  a.node === b.node && (a.key === undefined || b.key === undefined || String(a.key) === String(b.key));

export const isUnset = ({ objects, names }: Identity): boolean => !names.size && !objects.some(isManaged);

/** What both point at: the ids of objects, or else names. */
export function sharedBy(a: Identity, b: Identity): string[] {
  const objects = a.objects.filter((pointer) => b.objects.some((other) => meet(pointer, other)));
  if (objects.length) return objects.map(({ node, key }) => `${node.id} ${key ?? ''}`);
  const areOthers = a.objects.some(isManaged) && b.objects.some(isManaged);
  if (areOthers || areApart(a.provider, b.provider)) return [];
  return [...a.names].filter((name) => b.names.has(name));
}

/** Any two identities that share something have one of these in common. */
export const keysOf = ({ objects, names }: Identity): string[] => [...objects.map(({ node }) => node.id), ...names];
