// Whether two resources point at one object: this role, and not any role.
import { providerNodeOf, type GraphNode } from '../../../parser/index.js';
import type { Mention, Path, Sort } from '../../knowledge/index.js';
import { instancesOfNode, type Run } from '../../predict/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { isOneInput, nameIn } from './names.js';
import type { Key } from './origins.js';
import { originsAt, placesAt, textsAt, type Place } from './places.js';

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

export const exists = (run: Run, { node }: DeclaredNode): boolean => instancesOfNode(run, node).length > 0;

const textsOf = (run: Run, resource: DeclaredNode, path: string): string[] =>
  placesAt(run, resource, path).flatMap((place) => textsAt(run, place));

/** The names that a resource of the sort gives itself, or that a lookup asks for. */
export const ownNames = (run: Run, object: DeclaredNode, sort: Sort): string[] =>
  sort.names.flatMap((name) => textsOf(run, object, name)).map((text) => nameIn(text, sort));

/** A lookup that names nothing finds what the provider is set to. */
const IS_LOOKED_UP = /^«(module\.[^.]+\.)*data\./;

function placesOrSetting(run: Run, resource: DeclaredNode, path: Path, { providerSetting }: Sort): Place[] {
  const own = placesAt(run, resource, path);
  return own.length || !providerSetting ? own : placesAt(run, resource, `provider > ${providerSetting}`);
}

export function identityAt(run: Run, resource: DeclaredNode, mention: Mention, sort: Sort): Identity {
  const provider = providerNodeOf(resource.node);
  if (typeof mention !== 'string') {
    const spelt = textsOf(run, resource, mention.at).flatMap((text) => [...text.matchAll(mention.spelt)]);
    return { objects: [], names: new Set(spelt.map(([, name = '']) => nameIn(name, sort))), provider };
  }
  const places = placesOrSetting(run, resource, mention, sort);
  const isPossible = (object: DeclaredNode): boolean => exists(run, object) || !exists(run, resource);
  const pointed = places
    .flatMap((place) => originsAt(run, place))
    .flatMap((origin) => (origin.kind === 'object' ? origin : []))
    .filter(({ object }) => sort.types.test(object.declaration.type) && isPossible(object));
  const texts = places.flatMap((place) => textsAt(run, place));
  const written = sort.providerSetting ? texts.filter((text) => !IS_LOOKED_UP.test(text)) : texts;
  const names = [
    ...written.map((text) => nameIn(text, sort)),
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
  const names = areOthers ? [] : [...a.names].filter((name) => b.names.has(name));
  // An input comes from outside, so it is one object whichever provider uses it.
  return areApart(a.provider, b.provider) ? names.filter(isOneInput) : names;
}

/** Any two identities that share something have one of these in common. */
export const keysOf = ({ objects, names }: Identity): string[] => [...objects.map(({ node }) => node.id), ...names];
