import { parse } from 'csv-parse/browser/esm/sync';
import { fixed, text, type FunctionTable, type Result } from '../signature.js';

function decode(source: string): Result {
  const [header, ...rows] = parse(source, { skip_empty_lines: true, record_delimiter: ['\r\n', '\n'] });
  if (!header || new Set(header).size < header.length) return undefined;
  return rows.map((row) => new Map(header.map((name, i) => [name, row[i]])));
}

export const FUNCTIONS: FunctionTable = { csvdecode: fixed([text], decode) };
