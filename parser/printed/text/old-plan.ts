// The plan of Terraform 0.11: a sign and an address, and then one line for each attribute.
import type { PlannedChange } from '../../plan/index.js';
import { distinctOrNone } from '../../source/index.js';
import { INSTANCE } from '../addresses.js';
import type { Reading, Statement } from '../statement.js';
import { actionOfSign } from './heading.js';
import { planLineOf } from './plan-line.js';

const HEADER = new RegExp(String.raw`^(${INSTANCE})(?:\.(\d{1,9}))?((?: \([a-z ]{1,30}\)){0,3})$`, 'u');
/** What follows the first dot may be a map's key. */
const ATTRIBUTE = /^([a-z_]\w{0,200})(?:\..{0,500}?)?: +["<]/;
const FORCES = ' (forces new resource)';

function changeAt(line: string): PlannedChange | undefined {
  const { sign, text } = planLineOf(line);
  const action = actionOfSign(sign);
  const [, instance, index, notes = ''] = (action && HEADER.exec(text)) ?? [];
  if (!action || !instance) return undefined;
  const address = index ? `${instance}[${index}]` : instance;
  const reason = notes.includes('(tainted)') ? 'replace_because_tainted' : 'replace_because_cannot_update';
  return { address, action, reason: action === 'delete-create' ? reason : undefined };
}

function withAttributes(change: PlannedChange, lines: readonly string[]): PlannedChange {
  const namesWhere = (holds: (line: string) => boolean): string[] | undefined =>
    distinctOrNone(
      lines
        .filter(holds)
        .flatMap((line) => ATTRIBUTE.exec(line)?.[1] ?? [])
        .sort(),
    );
  const isUnknown = (line: string): boolean => /(?:<computed>|"\$\{[^}]{1,500}\}")(?: \([a-z ]+\))?$/.test(line);
  // A replacement lists what stays too.
  const differs = (line: string): boolean => {
    const [before = '', after] = line
      .slice(line.search(/: +["<]/) + 1)
      .trimStart()
      .split(' => ');
    return after !== undefined && before !== after && !isUnknown(line);
  };
  return {
    ...change,
    // It marks the `id` of every replacement.
    forcedBy: namesWhere((line) => line.endsWith(FORCES) && !line.startsWith('id:')),
    differs: namesWhere(differs),
    unknown: namesWhere(isUnknown),
  };
}

/** An item of any list looks like one of its changes, so it takes the plan's first words, or those of a replacement. */
export function readOldPlan(lines: readonly string[], from: number): Reading | undefined {
  const above = lines[from - 1] === '' ? lines[from - 2] : lines[from - 1];
  if (!above?.endsWith('the following actions:') && !lines[from]?.endsWith('(new resource required)')) return undefined;
  const statements: Statement[] = [];
  let next = from;
  for (let change; (change = changeAt(lines[next] ?? ''));) {
    const attributes: string[] = [];
    for (next++; next < lines.length; next++) {
      const text = lines[next]?.trimStart() ?? '';
      if (text && !ATTRIBUTE.test(text)) break;
      attributes.push(text);
    }
    statements.push({ kind: 'change', change: withAttributes(change, attributes) });
  }
  return statements.length ? { statements, next } : undefined;
}
