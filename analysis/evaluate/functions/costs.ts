import { costOf, MEMBERS_PER_UNIT } from '../budget.js';
import { breadthOf } from '../containers.js';
import { isContainer, type Value } from '../value.js';

/** These look at one member, or pay for their own work. */
const PEEKS = /^(length|lookup|element|one|coalesce|contains|merge|(non)?sensitive|ephemeralasnull)$/;

/** These move members without looking inside them. */
const SKIMS = /^(keys|values|concat|slice|reverse|zipmap|coalescelist)$/;

/** How many times slower than copying these go through their arguments. */
const SLOWNESS: readonly (readonly [names: RegExp, factor: number])[] = [
  [/^(yamlencode|csvdecode|base64gunzip)$/, 50],
  [/^(split|cidr\w+|uuidv5|time\w+|formatdate|abs|ceil|floor|min|max|sum)$/, 20],
  [
    /^(json\w+|replace|indent|format(list)?|sort|distinct|set\w+|toset|matchkeys|substr|strrev|trim|title|upper|lower)$/,
    4,
  ],
];

export const READS_FILES = /^(file\w*|templatefile)$/;
const COST_OF_READING = 10;

const isListed = ({ kind }: Value): boolean => kind !== 'opaque' && kind !== 'sampled';

/** What a call costs before it is made. Choosing among members that are not listed goes through all of them. */
export function costOfCall(name: string, args: readonly Value[]): number {
  if (PEEKS.test(name) && args.every(isListed))
    return costOf(args.filter((value) => !isContainer(value))) + args.length;
  if (SKIMS.test(name) && args.every(isListed))
    return args.reduce((sum, value) => sum + 2 * breadthOf(value), 0) / MEMBERS_PER_UNIT;
  if (READS_FILES.test(name)) return COST_OF_READING + costOf(args.slice(0, 1));
  return costOf(args) * (SLOWNESS.find(([names]) => names.test(name))?.[1] ?? 1);
}

/** What a result costs to make. One that is taken from the arguments is paid for already. */
export function costOfResult(name: string, result: Value): number {
  return PEEKS.test(name) || SKIMS.test(name) ? 0 : costOf([result]);
}
