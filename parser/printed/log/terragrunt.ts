// Terragrunt's three formats of a log line.
import { unquotedField } from '../../source/index.js';
import { objectIn, textOf } from '../json-values.js';

export interface TerragruntLine {
  /** It may have several lines. */
  readonly message: string;
  readonly unit: string | undefined;
  readonly stamp: string | undefined;
  /** `output` is Terraform's. The others are Terragrunt's own words. */
  readonly level: 'output' | 'error' | 'remark';
}

const PROGRAM = String.raw`(?:(?:terraform|tofu)[\w.-]{0,20}:(?: |$))`;
const PRETTY = new RegExp(
  String.raw`^(STDOUT|STDERR|ERROR(?= )|(?:INFO|WARN)(?=  )|DEBUG|TRACE)(?: {1,3}|$)(?:\[([^\]]{1,500})\](?: |$))?(${PROGRAM})?`,
);
/** Of old releases on a terminal. */
const SHORT = /^(ERRO|WARN|INFO|DEBU)\[\d{4}\] /;
const OLDEST = /^\[terragrunt\] (?:\[([^\]]{1,500})\] )?(\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d) /;
const FIELDS = /^(?:time="?([^\s"]{1,40})"? )?level=(\w{1,10}) /;
const UNIT_FIELD = /(?:^| )prefix="?\[?([^\s\]"]{1,500})\]? ?"?/;

function levelOf(word: string): TerragruntLine['level'] {
  if (/^std/i.test(word)) return 'output';
  return /^(erro|fatal)/i.test(word) ? 'error' : 'remark';
}

const unquoted = (message: string): string => (message.startsWith('"') ? unquotedField(message) : message);

/** Old releases put the unit after the message. */
function withUnitAtEnd(text: string): Pick<TerragruntLine, 'message' | 'unit'> {
  const at = text.lastIndexOf(' prefix=');
  if (at < 0) return { message: text, unit: undefined };
  return { message: text.slice(0, at).trimEnd(), unit: UNIT_FIELD.exec(text.slice(at))?.[1] };
}

function fromFields(line: string): TerragruntLine | undefined {
  const [, stamp, level] = FIELDS.exec(line) ?? [];
  const at = level ? line.indexOf(' msg=') : -1;
  if (!level || at < 0) return undefined;
  const { message, unit } = withUnitAtEnd(line.slice(at + ' msg='.length));
  const unitBefore = UNIT_FIELD.exec(line.slice(0, at))?.[1];
  return { message: unquoted(message), unit: unitBefore ?? unit, stamp, level: levelOf(level) };
}

function fromJson(line: string): TerragruntLine | undefined {
  if (!line.startsWith('{"') || !line.includes('"msg":')) return undefined;
  const fields = objectIn(line);
  const [message, level] = [textOf(fields['msg']), textOf(fields['level'])];
  if (message === undefined || !level) return undefined;
  const unit = textOf(fields['working-dir']) ?? textOf(fields['prefix']);
  return { message, unit, stamp: textOf(fields['time']), level: levelOf(level) };
}

/** The time before the usual format has been taken off already. */
export function readTerragruntLine(line: string): TerragruntLine | undefined {
  const pretty = PRETTY.exec(line);
  if (pretty) {
    const [prefix, level = '', unit, program] = pretty;
    return { message: line.slice(prefix.length), unit, stamp: undefined, level: program ? 'output' : levelOf(level) };
  }
  const short = SHORT.exec(line);
  if (short) return { ...withUnitAtEnd(line.slice(short[0].length)), stamp: undefined, level: levelOf(short[0]) };
  const oldest = OLDEST.exec(line);
  if (oldest) return { message: line.slice(oldest[0].length), unit: oldest[1], stamp: oldest[2], level: 'remark' };
  return fromFields(line) ?? fromJson(line);
}

/** A unit's folder, without the cache in which Terragrunt runs it. Undefined for the folder that it was called in. */
export function unitFolder(path: string): string | undefined {
  const [folder = ''] = path.replaceAll('\\', '/').split(/(?:^|\/)\.terragrunt-cache\//, 1);
  const plain = folder.replace(/^\.\//, '').replace(/\/$/, '');
  return plain && plain !== '.' ? plain : undefined;
}
