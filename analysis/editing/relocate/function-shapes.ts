import { ANY, gravest, marked, memberOf, oneOf, partly, sensitivityIn, unmarked, type Shape } from './shape.js';

const RESULTS = [
  [
    'string',
    /^(abspath|base64\w+|basename|bcrypt|chomp|cidr(host|netmask|subnet)|dirname|file(base64)?(md5|sha\d+)?|format(date)?|indent|join|(json|url|yaml)encode|lower|md5|pathexpand|replace|sha\d+|strrev|substr|template(file|string)|timeadd|title|tostring|trim\w*|upper|uuidv5)$/,
  ],
  ['number', /^(abs|ceil|floor|index|max|min|parseint|pow|signum|sum|tonumber)$/],
  ['bool', /^(alltrue|anytrue|can|contains|(ends|starts)with|fileexists|strcontains|tobool)$/],
] as const;

const LISTS_OF_STRINGS = /^(cidrsubnets|compact|formatlist|sort|split)$/;

function merged(args: readonly Shape[]): Shape | undefined {
  const fields = args.flatMap((arg) => (arg.kind === 'object' ? [...arg.fields] : []));
  if (!args.every(({ kind }) => kind === 'object')) return undefined;
  return { kind: 'object', fields: new Map(fields), sensitive: gravest(args.map(({ sensitive }) => sensitive)) };
}

/** Some functions keep the marks on the parts that had them, and others mark the whole. */
const unknownResult = (args: readonly Shape[]): Shape =>
  marked(ANY, ...args.flatMap((arg) => [arg.sensitive, partly(sensitivityIn(arg))]));

/** What a function gives for such arguments. */
export function shapeOfCall(name: string, args: readonly Shape[]): Shape {
  const [first = ANY] = args;
  const sensitive = gravest(args.map(sensitivityIn));
  const primitive = RESULTS.find(([, names]) => names.test(name))?.[0];
  if (primitive) return { kind: primitive, sensitive };
  if (LISTS_OF_STRINGS.test(name)) return { kind: 'list', element: { kind: 'string', sensitive: 'no' }, sensitive };
  switch (name) {
    case 'sensitive':
      return marked(first, 'yes');
    case 'nonsensitive':
      return { ...first, sensitive: 'no' };
    case 'length':
      return { kind: 'number', sensitive: first.sensitive };
    case 'one':
    case 'element':
      return memberOf(first);
    case 'try':
    case 'coalesce':
      return oneOf(args);
    case 'toset':
      return { kind: 'set', element: unmarked(memberOf(first)), sensitive };
    case 'setunion':
    case 'setintersection':
    case 'setsubtract':
      return { kind: 'set', element: unmarked(oneOf(args.map((arg) => memberOf(arg)))), sensitive };
    case 'distinct':
      return { kind: 'list', element: unmarked(memberOf(first)), sensitive };
    case 'tolist':
    case 'tomap':
      return { kind: name === 'tolist' ? 'list' : 'map', element: memberOf(first), sensitive: first.sensitive };
    case 'merge':
      return merged(args) ?? unknownResult(args);
    case 'concat':
      return args.every((arg) => arg.kind === 'list') ? oneOf(args) : unknownResult(args);
    case 'values':
      return first.kind === 'keyed' ? { ...first, kind: 'sequence' } : unknownResult(args);
    default:
      return unknownResult(args);
  }
}
