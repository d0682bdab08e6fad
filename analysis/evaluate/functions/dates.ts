import { OPAQUE } from '../value.js';
import { fixed, text, type FunctionTable, type Parameter, type Result } from './signature.js';

interface Moment {
  /** Its UTC fields show the local time. */
  readonly local: Date;
  /** `Z`, or as `+01:00`. */
  readonly zone: string;
  readonly instant: number;
}

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d:\d\d(?:\.\d+)?(Z|[+-]\d\d:\d\d)$/;
const DURATION_PART = /(?<!\d)(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/g;
const MILLISECONDS: Readonly<Record<string, number>> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 36e5 };
/** Go counts nanoseconds in 63 bits. */
const LONGEST_DURATION = 2 ** 63 / 1e6;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const moment: Parameter<Moment> = (value) => {
  const [stamp = '', day = '', zone = ''] = TIMESTAMP.exec(text(value) ?? '') ?? [];
  const local = new Date(`${stamp.slice(0, -zone.length)}Z`);
  if (Number.isNaN(local.getTime()) || !local.toISOString().startsWith(day)) return undefined;
  return { local, zone: /^.00:00$/.test(zone) ? 'Z' : zone, instant: Date.parse(stamp) };
};

const duration: Parameter<number> = (value) => {
  const written = text(value) ?? '';
  if (/^[+-]?0$/.test(written)) return 0;
  const parts = [...written.matchAll(DURATION_PART)];
  if (!parts.length || !/^[+-]?$/.test(written.replace(DURATION_PART, ''))) return undefined;
  const total = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (MILLISECONDS[unit] ?? 0), 0);
  return written.startsWith('-') ? -total : total;
};

function fieldsOf({ local, zone }: Moment): Readonly<Record<string, string>> {
  const [month = '', weekday = ''] = [MONTHS[local.getUTCMonth()], WEEKDAYS[local.getUTCDay()]];
  const hour = local.getUTCHours();
  const numbers = {
    M: local.getUTCMonth() + 1,
    D: local.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: local.getUTCMinutes(),
    s: local.getUTCSeconds(),
  };
  const [year, offset] = [local.toISOString().slice(0, 4), zone === 'Z' ? '+00:00' : zone];
  const fields: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MMMM: month,
    MMM: month.slice(0, 3),
    EEEE: weekday,
    EEE: weekday.slice(0, 3),
    AA: hour < 12 ? 'AM' : 'PM',
    aa: hour < 12 ? 'am' : 'pm',
    ZZZZZ: offset,
    ZZZZ: offset.replace(':', ''),
    ZZZ: zone === 'Z' ? 'UTC' : offset.replace(':', ''),
    Z: zone,
  };
  for (const [letter, number] of Object.entries(numbers)) {
    fields[letter] = String(number);
    fields[letter + letter] = String(number).padStart(2, '0');
  }
  return fields;
}

function formatDate(pattern: string, time: Moment): Result {
  const fields = fieldsOf(time);
  const parts = [...pattern.matchAll(/'(?:[^']|'')*'|([a-zA-Z])\1*|./gs)].map(([token, letter]) => {
    if (letter || token === "'") return fields[token];
    if (!token.startsWith("'")) return token;
    return token === "''" ? "'" : token.slice(1, -1).replaceAll("''", "'");
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

function addTime({ local, zone }: Moment, milliseconds: number): Result {
  if (!Number.isInteger(milliseconds) || Math.abs(milliseconds) > LONGEST_DURATION) return OPAQUE;
  const stamp = new Date(local.getTime() + milliseconds).toISOString();
  return /^\d/.test(stamp) ? stamp.slice(0, 19) + zone : OPAQUE;
}

export const DATE_FUNCTIONS: FunctionTable = {
  formatdate: fixed([text, moment], formatDate),
  timeadd: fixed([moment, duration], addTime),
  timecmp: fixed([moment, moment], (a, b) => Math.sign(a.instant - b.instant)),
};
