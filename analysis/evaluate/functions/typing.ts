// What each function takes and gives, for calls that an unknown argument keeps from being worked out.
import { all, fits, type Demand } from '../fitting.js';
import { BOOL, DYNAMIC, mayTellShape, NUMBER, STRING, typeOf, UNSIZED } from '../typing.js';
import type { KnownType, Value } from '../value.js';

type Types = readonly (KnownType | undefined)[];

/** `own` is a result that is one of the arguments or a member of one, and has its type already. */
type Outcome = KnownType | 'own' | ((types: Types) => KnownType | undefined);

const elementOf = (type: KnownType | undefined): KnownType | undefined =>
  type && 'element' in type ? type.element : undefined;

const collectionOf =
  (kind: 'list' | 'set' | 'map'): Outcome =>
  ([first]) =>
    first?.kind === 'dynamic' ? UNSIZED : { kind, element: elementOf(first) };

const sameCollection: Outcome = ([first]) => (mayTellShape(first) ? undefined : first);

const STRINGS: KnownType = { kind: 'list', element: STRING };

/** The last parameter repeats. */
const SIGNATURES: readonly (readonly [names: string, parameters: readonly Demand[], outcome: Outcome])[] = [
  ['upper lower title chomp strrev trim trimspace trimprefix trimsuffix replace', ['text'], STRING],
  [
    'basename dirname abspath pathexpand file filebase64 filemd5 filesha1 filesha256 filebase64sha256',
    ['text'],
    STRING,
  ],
  ['md5 sha1 sha256 sha512 base64sha256 base64sha512 base64encode base64decode base64gzip', ['text'], STRING],
  ['urlencode uuidv5 formatdate timeadd cidrnetmask tostring', ['text'], STRING],
  ['substr cidrhost cidrsubnet', ['text', 'number'], STRING],
  ['indent', ['number', 'text'], STRING],
  ['format', ['text', 'any'], STRING],
  ['join', ['text', 'texts'], STRING],
  ['jsonencode yamlencode', ['any'], STRING],
  ['startswith endswith strcontains fileexists', ['text'], BOOL],
  ['tobool', ['bool'], BOOL],
  ['contains', ['list', 'any'], BOOL],
  ['alltrue anytrue', ['texts'], BOOL],
  ['abs ceil floor min max signum pow log tonumber', ['number'], NUMBER],
  ['timecmp', ['text'], NUMBER],
  ['parseint', ['text', 'number'], NUMBER],
  ['length', ['sized'], NUMBER],
  ['index', ['texts', 'text'], NUMBER],
  ['sum', ['texts'], NUMBER],
  ['split', ['text'], STRINGS],
  ['compact sort', ['texts'], STRINGS],
  ['cidrsubnets', ['text', 'number'], STRINGS],
  ['formatlist', ['text', 'any'], STRINGS],
  ['range', ['number'], { kind: 'list', element: NUMBER }],
  ['regexall', ['text'], { kind: 'list' }],
  ['fileset', ['text'], { kind: 'set', element: STRING }],
  ['jsondecode yamldecode csvdecode', ['text'], DYNAMIC],
  ['templatefile templatestring', ['text', 'map'], DYNAMIC],
  ['tolist distinct', ['list'], collectionOf('list')],
  ['toset', ['list'], collectionOf('set')],
  ['setunion setintersection setsubtract', ['texts'], collectionOf('set')],
  ['tomap', ['map'], collectionOf('map')],
  ['keys', ['map'], ([first]) => (first?.kind === 'map' ? STRINGS : UNSIZED)],
  ['values', ['map'], (types) => (mayTellShape(types[0]) ? undefined : { kind: 'list', element: elementOf(types[0]) })],
  ['reverse', ['sequence'], sameCollection],
  ['slice', ['sequence', 'number'], sameCollection],
  ['concat', ['sequence'], UNSIZED],
  ['flatten setproduct', ['list'], UNSIZED],
  ['merge', ['map'], UNSIZED],
  ['chunklist', ['list', 'number'], UNSIZED],
  ['regex', ['text'], 'own'],
  ['one', ['list'], 'own'],
  ['element', ['sequence', 'number'], 'own'],
  ['lookup', ['map', 'text', 'any'], 'own'],
  ['coalescelist', ['sequence'], DYNAMIC],
  ['coalesce sensitive nonsensitive ephemeralasnull', ['any'], 'own'],
];

const BY_NAME = new Map(
  SIGNATURES.flatMap(([names, parameters, outcome]) => names.split(' ').map((name) => [name, { parameters, outcome }])),
);

/** These look at an argument's type only once its value is known. */
const CHECKS_LATE = new Set('sum flatten index coalescelist contains merge concat setproduct one'.split(' '));

const mayBeDynamic = (type: KnownType | undefined): boolean =>
  !type || type.kind === 'dynamic' || type.kind === 'unsized';

/** Whether Terraform takes these arguments, going by their types. Undefined where that cannot be told. */
export function takesTypes(name: string, args: readonly Value[]): boolean | undefined {
  const { parameters } = BY_NAME.get(name) ?? {};
  if (!parameters) return undefined;
  const verdict = all(args.map((value, i) => fits(value, parameters[i] ?? parameters.at(-1) ?? 'any')));
  const mayNotLook =
    CHECKS_LATE.has(name) || args.some((value) => value.kind === 'unknown' && mayBeDynamic(value.type));
  return verdict === false && mayNotLook ? undefined : verdict;
}

/** The type of an unknown result. Undefined where it cannot be told. */
export function typeOfResult(name: string, args: readonly Value[], result: Value): KnownType | undefined {
  const { outcome } = BY_NAME.get(name) ?? {};
  if (outcome === 'own') return typeOf(result);
  return typeof outcome === 'function' ? outcome(args.map(typeOf)) : outcome;
}
