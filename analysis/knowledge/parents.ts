// Which type an argument names, told from a provider's schema alone: `zone_name` of `x_dns_record` is an `x_dns_zone`.
import { derivedOf, groupBy, remembered } from '../../parser/index.js';
import { STORED_AS_TEXT } from './arguments.js';
import { GOOGLE_PATH, type Naming } from './names.js';
import { fieldAt, type Field, type ProviderTypes, type Schema } from './schemas/schema.js';

/** Kubernetes takes most names of objects that are yet to come, so `names.ts` lists those that it does not. */
const CHECKS_FEW_NAMES = /^(kubernetes|helm|tls|archive)_/;

/** Places that keep a name for later, or that name something else than their words say. */
export const UNCHECKED: readonly RegExp[] = [
  /^aws_(cloudwatch_query_definition\.log_group_names|athena_named_query\.database|glue_crawler\.database_name)$/,
  /^aws_[\w.]+\.(cloudwatch_logging_options\.\w+|ecs_parameters\.group)$|^aws_ssm_association\.parameters$/,
  /^azurerm_databricks_workspace\.custom_parameters\./,
  /^google_[\w.]+\.(grpc\.service|clone\.database_names|aws_s3_\w+\.bucket_name)$/,
];

/** Words that end a type's name, but as an argument hold a value of their own. */
const NOT_A_NAME =
  /^(policy|key|value|tag|label|type|version|region|location|zone|description|content|password|permission|setting|config|configuration|certificate|schedule|definition|status|scope|address|port|email|path|token|data|code|source|target|action|member|(account|subscription|tenant)(_id)?)$/;

/** An argument that says where a name is unique, in any type that has it. */
const AREA =
  /^(region|project|location|zone|namespace|catalog_id|(event_bus|resource_group|storage_account|namespace)_name)$/;
/** The same, where the type requires it. */
const AREA_IF_REQUIRED =
  /_id$|(?<!^display|^friendly)_name$|^(instance|cluster|router|dataset|bucket|database|repository|service|key_ring)$/;
/** Here `location` and `zone` say only where an object runs. */
const PLACED_APART = /^(azurerm|azuread)_/;

const withoutVersion = (type: string): string => type.replace(/_v\d+$/, '');

const wordsOf = (type: string): string[] => withoutVersion(type).split('_');

const lastWordOf = (words: string): string => words.slice(words.lastIndexOf('_') + 1);

const endsWith = (type: string, stem: string): boolean => withoutVersion(type).endsWith(`_${stem}`);

/** What one provider's names tell. It is the same in every root, so it is kept with the provider. */
interface Index {
  readonly byLastWord: ReadonlyMap<string, readonly string[]>;
  readonly byStem: Map<string, readonly string[]>;
  /** Of each argument, the stems that some type ends with. */
  readonly stems: Map<string, readonly string[]>;
  /** By the argument and its stem. */
  readonly named: Map<string, ReadonlyMap<string, string | undefined>>;
  /** By the user, the path and the stem. */
  readonly parents: Map<string, readonly Parent[]>;
}

type Parent = readonly [type: string, naming: Naming];

function indexOf(provider: ProviderTypes): Index {
  const byLastWord = groupBy(provider.names(), (type) => lastWordOf(withoutVersion(type)));
  return { byLastWord, byStem: new Map(), stems: new Map(), named: new Map(), parents: new Map() };
}

function typesEndingWith(provider: ProviderTypes, stem: string): readonly string[] {
  const { byLastWord, byStem } = derivedOf(provider, indexOf);
  return remembered(byStem, stem, () => byLastWord.get(lastWordOf(stem))?.filter((type) => endsWith(type, stem)) ?? []);
}

const wordsBefore = (type: string, stem: string): number => wordsOf(type).length - wordsOf(stem).length;

const isWritable = (field: Field | undefined): boolean =>
  field?.type.kind === 'string' && (field.required || field.optional);

/** What the type's name may end with, for an argument that names it. */
function stemsOf(argument: string): string[] {
  const stems = [argument, argument.replace(/_(name|id|identifier)s?$/, ''), argument.replace(/s$/, '')];
  if (NOT_A_NAME.test(argument) || NOT_A_NAME.test(argument.replace(/s$/, ''))) return [];
  return [...new Set(stems)].filter((stem) => !/^(name|id)s?$/.test(stem));
}

function sharedWords(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const differs = first.findIndex((word, i) => word !== second[i]);
  return differs < 0 ? first.length : differs;
}

/** Whether the type is the stem after some first words of `other`: `x_dns_zone` for `x_dns_record`. */
function isHeadOf(type: string, stem: string, other: string): boolean {
  return sharedWords(type, other) >= wordsBefore(type, stem);
}

/** The user's closest relatives. Without any, the one type that the stem leaves no doubt about. */
function typesMeant(all: readonly string[], user: string, stem: string, isNested: boolean): readonly string[] {
  const closestOf = (types: readonly string[]): string[] => {
    const most = Math.max(...types.map((type) => sharedWords(type, user)));
    return types.filter((type) => sharedWords(type, user) === most);
  };
  const heads = all.filter((type) => isHeadOf(type, stem, user));
  // A nested block is often about another service.
  const ofService = isNested ? [] : closestOf(all.filter((type) => sharedWords(type, user) > 1));
  const relatives = new Set([
    ...closestOf(heads),
    ...ofService.filter((type) => !heads.length || sharedWords(type, user) > 2),
  ]);
  const isOnly = all.length === 1 && stem.includes('_');
  return relatives.size || !isOnly ? [...relatives] : all.filter((type) => wordsBefore(type, stem) <= 2);
}

/** The argument by which an object of `type` names itself. */
function ownName(schema: Schema, type: string, argument: string, stem: string): string | undefined {
  const nouns = [stem, wordsOf(stem).at(-1) ?? stem];
  const ending = (suffix: string): string[] => nouns.map((noun) => `${noun}_${suffix}`);
  // Beside an id of its own choosing, an object's `name` is only for show.
  const ids = /_names?$/.test(argument)
    ? []
    : ending('id').filter((name) => schema.get(name)?.required || name === argument);
  // In a longer type, the bare word holds a setting: `acl` of `aws_s3_bucket_acl`.
  const bare = wordsOf(type).length <= 3 ? nouns : [];
  const asAsked = stem.endsWith('_name') ? [stem] : [];
  const names = [...ids, 'name', ...asAsked, ...ending('name'), ...ending('identifier'), 'identifier', ...bare];
  return names.find((name) => isWritable(schema.get(name)));
}

/** The types that end with the stem, each with the argument that names it. */
function namedTypes(provider: ProviderTypes, argument: string, stem: string): Map<string, string | undefined> {
  const all = typesEndingWith(provider, stem);
  const named = new Map<string, string | undefined>();
  for (const type of all) {
    const schema = provider.schemaOf(type);
    const name = schema && ownName(schema, type, argument, stem);
    // `user_id` of `x_group_user` is not its own name, but that of an `x_user`.
    const isPointer = name?.startsWith(stem) && all.some((other) => other !== type && isHeadOf(other, stem, type));
    if (!isPointer) named.set(type, name);
  }
  return named;
}

const argumentOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

function stemsAt(provider: ProviderTypes, path: string): readonly string[] {
  const argument = argumentOf(path);
  const endsAny = (stem: string): boolean => typesEndingWith(provider, stem).length > 0;
  return remembered(derivedOf(provider, indexOf).stems, argument, () => stemsOf(argument).filter(endsAny));
}

/** False for an argument that names no object in any configuration. It decodes no schema. */
export const mayHaveParentsAt = (provider: ProviderTypes, path: string): boolean => stemsAt(provider, path).length > 0;

function parentsByStem(provider: ProviderTypes, user: string, path: string, stem: string): Parent[] {
  const argument = argumentOf(path);
  const isOwnName = path === argument && endsWith(user, stem);
  if (isOwnName || STORED_AS_TEXT.test(path) || CHECKS_FEW_NAMES.test(user)) return [];
  if (UNCHECKED.some((places) => places.test(`${user}.${path}`))) return [];
  if (!fieldAt(provider.schemaOf(user), path.split('.'))) return [];
  const known = derivedOf(provider, indexOf).named;
  const named = remembered(known, `${argument} ${stem}`, () => namedTypes(provider, argument, stem));
  return typesMeant([...named.keys()], user, stem, path !== argument).flatMap((type): Parent[] => {
    const name = type !== user && named.get(type);
    return name ? [[type, type.startsWith('google_') ? { name, form: GOOGLE_PATH } : { name }]] : [];
  });
}

/** How the argument at `path` of the type `user` names objects, for each of `wanted` that it does. */
export function parentsAt(provider: ProviderTypes, user: string, path: string, wanted: ReadonlySet<string>): Parent[] {
  const { parents } = derivedOf(provider, indexOf);
  // Schemas are decoded only for a stem that may mean a type which is there.
  const mayMean = (stem: string): boolean =>
    typesEndingWith(provider, stem).some((type) => type !== user && wanted.has(type));
  return stemsAt(provider, path)
    .filter(mayMean)
    .flatMap((stem) => remembered(parents, `${user} ${path} ${stem}`, () => parentsByStem(provider, user, path, stem)))
    .filter(([type]) => wanted.has(type));
}

/** The arguments of `type` within which its name is unique, and which the user can give at or around `path`. */
export function sharedAreas(
  provider: ProviderTypes,
  [user, path]: readonly [string, string],
  [type, { name }]: readonly [string, Naming],
): string[] {
  const steps = path.split('.');
  const blocks = steps.map((_, i) => steps.slice(0, i));
  const isGiven = (area: string): boolean =>
    blocks.some((block) => isWritable(fieldAt(provider.schemaOf(user), [...block, area])));
  const areas: string[] = [];
  for (const [area, field] of provider.schemaOf(type) ?? []) {
    if (area === name || area === steps.at(-1) || !isWritable(field)) continue;
    if (PLACED_APART.test(type) && /^(location|zone)$/.test(area)) continue;
    if ((AREA.test(area) || (field.required && AREA_IF_REQUIRED.test(area))) && isGiven(area)) areas.push(area);
  }
  return areas;
}
