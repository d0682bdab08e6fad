// The arguments that could be naming a resource of this configuration.
import {
  derivedOf,
  distinct,
  modulesOf,
  parseAddress,
  remembered,
  spanOf,
  within,
  type Declaration,
  type Declared,
  type Expression,
  type Module,
  type Scope,
} from '../../../parser/index.js';
import { splitReference } from '../../editing/index.js';
import {
  mayHaveParentsAt,
  NAME_ROWS,
  NO_CLOUD,
  parentsAt,
  providerTypesOf,
  sharedAreas,
  type NameRow,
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

/** The resource types of a configuration, and the rows that name one of them. */
interface Present {
  readonly types: ReadonlySet<string>;
  readonly rows: readonly NameRow[];
}

function namingsAt(
  provider: ProviderTypes | undefined,
  user: string,
  path: string,
  { types, rows: possible }: Present,
): TypeNaming[] {
  const rows = possible.filter(({ usedIn }) => usedIn.test(`${user}.${path}`));
  const listed = rows.flatMap((row) =>
    [...types].filter((type) => row.types.test(type)).map((type) => [type, row] as const),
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

/** A reference gives the order, and a lookup is `read-back`'s to judge. */
function refersToOne({ references }: Declaration, { argument: { span, value }, namings }: Mention): boolean {
  // Text may refer to one object, and name another.
  if (value.kind === 'template') return false;
  const written = references.filter((reference) => reference.file === span.file && within(reference, span));
  return written.some(({ target }) =>
    namings.some(({ type }) => target.includes(type) && parseAddress(target).type === type),
  );
}

const MOST_STEPS = 8;

/** Whether it is only passed on from a resource. That is nearly every name, and needs neither schema nor value. */
function comesFromResource(scope: Scope, expression: Expression | undefined, steps = MOST_STEPS): boolean {
  if (expression?.kind !== 'reference' || !steps) return false;
  const { address, rest } = splitReference(expression);
  const source = scope.module?.declarations.get(address);
  if (source?.kind === 'resource') return !NO_CLOUD.test(source.type);
  if (!source || rest.length) return false;
  if (source.kind === 'local') return comesFromResource(scope, source.value?.value, steps - 1);
  const caller = source.kind === 'variable' ? scope.caller : undefined;
  return !!caller && comesFromResource(caller.scope, caller.call.block.attributes.get(source.name)?.value, steps - 1);
}

const ANY_ROW = new RegExp(NAME_ROWS.map(({ usedIn }) => usedIn.source).join('|'));

/** The arguments that may name something, whichever root calls the module. */
function candidatesIn({ scope, declaration }: Declared, provider: ProviderTypes | undefined): Argument[] {
  const uncalled = { ...scope, caller: undefined };
  const mayBeName = (value: Expression): boolean =>
    value.kind === 'literal' ? typeof value.value === 'string' : !comesFromResource(uncalled, value);
  const takesName = (path: string): boolean =>
    (!!provider && mayHaveParentsAt(provider, path)) || ANY_ROW.test(`${declaration.type}.${path}`);
  return argumentsWhere(declaration.block, (path, value) => mayBeName(value) && takesName(path)).flatMap(membersOf);
}

interface Candidates {
  /** A module may outlast a schema that the user gave. */
  readonly provider: ProviderTypes | undefined;
  readonly found: readonly Argument[];
}

const noCandidates = (): Map<Declaration, Candidates> => new Map();

function mentionsIn(resource: Declared, provider: ProviderTypes | undefined, at: NamingsAt): Mention[] {
  const { scope, declaration } = resource;
  const known = scope.module ? derivedOf(scope.module, noCandidates) : noCandidates();
  const earlier = known.get(declaration);
  const found = earlier && earlier.provider === provider ? earlier.found : candidatesIn(resource, provider);
  known.set(declaration, { provider, found });
  const mentions = found.map((argument) => ({ argument, namings: at(argument.path) }));
  return mentions.filter((mention) => mention.namings.length && !refersToOne(declaration, mention));
}

const resourceTypesIn = ({ typeGroups }: Module): string[] =>
  typeGroups.filter(({ members }) => members.some(({ kind }) => kind === 'resource')).map(({ type }) => type);

/** Works each type's places out once, and each block's mentions once for all the calls of its module. */
export function mentionFinder({ configuration, given }: Run): (resource: Declared) => readonly Mention[] {
  const types = distinct(modulesOf(configuration.scopes).flatMap(resourceTypesIn));
  const rows = NAME_ROWS.filter((row) => types.some((type) => row.types.test(type)));
  const present = { types: new Set(types), rows };
  const byPlace = new Map<string, TypeNaming[]>();
  const byDeclaration = new Map<Declaration, Mention[]>();
  const find = (resource: Declared): Mention[] => {
    const { type } = resource.declaration;
    const provider = providerTypesOf(given.runtime.schemas, resource);
    const at: NamingsAt = (path) =>
      remembered(byPlace, `${type}.${path}`, () => namingsAt(provider, type, path, present));
    return mentionsIn(resource, provider, at);
  };
  return (resource) => {
    const mentions = remembered(byDeclaration, resource.declaration, () => find(resource));
    return mentions.filter(({ argument }) => !comesFromResource(resource.scope, argument.value));
  };
}
