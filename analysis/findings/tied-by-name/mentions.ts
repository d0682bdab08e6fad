// The arguments that could be naming a resource of this configuration.
import {
  modulesOf,
  parseAddress,
  remembered,
  spanOf,
  within,
  type Declaration,
  type Declared,
  type Module,
} from '../../../parser/index.js';
import {
  NAME_ROWS,
  parentsAt,
  providerTypesOf,
  sharedAreas,
  type Naming,
  type ProviderTypes,
} from '../../knowledge/index.js';
import type { Run } from '../../predict/index.js';
import { argumentsWhere, type Argument } from './arguments.js';

/** How one place names the objects of one type. */
export interface TypeNaming extends Naming {
  readonly type: string;
  readonly within: Readonly<Record<string, string>>;
}

export interface Mention {
  /** Of a list that is written out, one member. */
  readonly argument: Argument;
  readonly namings: readonly TypeNaming[];
}

type NamingsAt = (path: string) => readonly TypeNaming[];

function namingsAt(
  provider: ProviderTypes | undefined,
  user: string,
  path: string,
  types: readonly string[],
): TypeNaming[] {
  const rows = NAME_ROWS.filter(({ usedIn }) => usedIn.test(`${user}.${path}`));
  const listed = rows.flatMap((row) =>
    types.filter((type) => row.types.test(type)).map((type) => [type, row] as const),
  );
  const derived = provider ? parentsAt(provider, user, path, types) : [];
  return [...listed, ...derived].map(([type, naming]) => {
    const areas = provider && !naming.within ? sharedAreas(provider, [user, path], [type, naming]) : [];
    return { ...naming, type, within: naming.within ?? Object.fromEntries(areas.map((area) => [area, area])) };
  });
}

function membersOf(argument: Argument): Argument[] {
  const { value, span } = argument;
  if (value.kind !== 'tuple') return [argument];
  return value.items.map((item) => ({ ...argument, value: item, span: spanOf(span.file, item) }));
}

/** Nearly every such argument is a reference, or a lookup, which is `read-back`'s to judge. */
function refersToOne({ references }: Declaration, { argument: { span, value }, namings }: Mention): boolean {
  // Text may refer to one object, and name another.
  if (value.kind === 'template') return false;
  const written = references.filter((reference) => reference.file === span.file && within(reference, span));
  return written.some(({ target }) =>
    namings.some(({ type }) => target.includes(type) && parseAddress(target).type === type),
  );
}

function mentionsIn(declaration: Declaration, at: NamingsAt): Mention[] {
  const found = argumentsWhere(declaration.block, (path) => at(path).length > 0).flatMap(membersOf);
  const mentions = found.map((argument) => ({ argument, namings: at(argument.path) }));
  return mentions.filter((mention) => !refersToOne(declaration, mention));
}

const resourceTypesIn = ({ typeGroups }: Module): string[] =>
  typeGroups.filter(({ members }) => members.some(({ kind }) => kind === 'resource')).map(({ type }) => type);

/** Works each type's places out once, and each block's mentions once for all the calls of its module. */
export function mentionFinder({ configuration, given }: Run): (resource: Declared) => readonly Mention[] {
  const types = [...new Set(modulesOf(configuration.scopes).flatMap(resourceTypesIn))];
  const byType = new Map<string, NamingsAt>();
  const byDeclaration = new Map<Declaration, Mention[]>();
  const placesOf = (resource: Declared): NamingsAt => {
    const provider = providerTypesOf(given.runtime.schemas, resource);
    const byPath = new Map<string, TypeNaming[]>();
    return (path) => remembered(byPath, path, () => namingsAt(provider, resource.declaration.type, path, types));
  };
  return (resource) => {
    const { declaration } = resource;
    const at = remembered(byType, declaration.type, () => placesOf(resource));
    return remembered(byDeclaration, declaration, () => mentionsIn(declaration, at));
  };
}
