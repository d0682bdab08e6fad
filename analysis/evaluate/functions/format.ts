import { costOf, costOfText } from '../budget.js';
import { numberOf, stringOf, truthOf } from '../plain.js';
import { isNull, LONGEST_STRING, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../value.js';
import { toJson } from './json.js';
import { charge, strict, type CallContext, type FunctionTable, type Result } from './signature.js';
import { charactersOf } from './text.js';

const VERB = /%(?:%|([-+ 0#]*)(\d*)(?:\.(\d*))?(?:\[(\d+)\])?(.?))/gs;
const RADIX: Readonly<Record<string, number>> = { d: 10, b: 2, o: 8, x: 16, X: 16 };

interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

function pad(string: string, { flags, width }: Verb, context: CallContext): string {
  if (!width) return string;
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(0, width - charactersOf(string, context).length));
  return flags.includes('-') ? string + padding : padding + string;
}

/** Zeros go between the sign and the digits. */
function padNumber(number: number, digits: string, { flags, width }: Verb): string {
  const sign = number < 0 ? '-' : (['+', ' '].find((flag) => flags.includes(flag)) ?? '');
  if (flags.includes('-')) return (sign + digits).padEnd(width);
  return flags.includes('0') ? sign + digits.padStart(width - sign.length, '0') : (sign + digits).padStart(width);
}

function formatNumber(number: number, verb: Verb): Result {
  const { letter, precision, flags } = verb;
  const radix = RADIX[letter];
  if (radix) {
    if (!Number.isInteger(number)) return undefined;
    if (flags.includes('#') || precision !== undefined) return OPAQUE;
    const digits = Math.abs(number).toString(radix);
    return padNumber(number, letter === 'X' ? digits.toUpperCase() : digits, verb);
  }
  // Which way a half is rounded depends on bits that we do not have.
  const decimals = String(number).split('.')[1] ?? '';
  const isHalf = decimals.length === (precision ?? 6) + 1 && decimals.endsWith('5');
  if (letter !== 'f' || isHalf || (precision ?? 0) > 12) return OPAQUE;
  return padNumber(number, Math.abs(number).toFixed(precision ?? 6), verb);
}

function formatOne(value: Value, verb: Verb, context: CallContext): Result {
  const { letter, flags, precision } = verb;
  const [string, number] = [stringOf(value), numberOf(value)];
  if (letter === 'v') {
    const isNumber = value.kind === 'constant' && typeof value.value === 'number';
    const mayHaveExponent = isNumber && number && (Math.abs(number) < 1e-4 || Math.abs(number) >= 1e6);
    return mayHaveExponent
      ? OPAQUE
      : pad(flags.includes('#') || string === undefined ? toJson(value) : string, verb, context);
  }
  if (isNull(value) || string === undefined) return undefined;
  if (letter === 't') return truthOf(value)?.toString();
  if (letter === 's' || letter === 'q') {
    const cut = precision ? charactersOf(string, context).slice(0, precision).join('') : string;
    return pad(letter === 'q' ? toJson({ kind: 'constant', value: cut }) : cut, verb, context);
  }
  return number !== undefined && /[dboxXeEfgG]/.test(letter) ? formatNumber(number, verb) : undefined;
}

function format(pattern: string, args: readonly Value[], context: CallContext): Result {
  charge(context, costOfText(pattern.length));
  let [result, position, next, highest] = ['', 0, 0, 0];
  for (const match of pattern.matchAll(VERB)) {
    const [whole, flags = '', width, precision, index, letter = ''] = match;
    result += pattern.slice(position, match.index);
    position = match.index + whole.length;
    if (whole === '%%') {
      result += '%';
      continue;
    }
    next = index ? Number(index) : next + 1;
    highest = Math.max(highest, next);
    const value = args[next - 1];
    const verb = { letter, flags, width: Number(width), precision: precision ? Number(precision) : undefined };
    if (!value) return undefined;
    charge(context, 1 + costOf([value]) + costOfText(verb.width));
    const part = verb.width > LONGEST_STRING ? TOO_LARGE_TO_KEEP : formatOne(value, verb, context);
    if (typeof part !== 'string') return part;
    result += part;
  }
  return highest < args.length ? undefined : result + pattern.slice(position);
}

function formatList(pattern: string, args: readonly Value[], context: CallContext): Result {
  const lengths = new Set(args.flatMap((argument) => (argument.kind === 'list' ? [argument.items.length] : [])));
  const [length = 1, another] = lengths;
  if (another !== undefined) return undefined;
  const row = (i: number): Value[] => args.map((each) => (each.kind === 'list' ? (each.items[i] ?? each) : each));
  charge(context, length * args.length);
  return Array.from({ length }, (_, i) => format(pattern, row(i), context));
}

const withPattern = (apply: typeof format): FunctionTable[string] =>
  strict(([first, ...args], context) => {
    const pattern = stringOf(first);
    return pattern === undefined ? undefined : apply(pattern, args, context);
  });

export const FORMAT_FUNCTIONS: FunctionTable = { format: withPattern(format), formatlist: withPattern(formatList) };
