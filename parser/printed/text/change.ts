// One resource in a plan, from its heading to its closing brace.
import type { PlannedChange } from '../../plan/index.js';
import { distinctOrNone } from '../../source/index.js';
import type { Reading, Statement } from '../statement.js';
import { readBody, type Body, type Marks } from './attributes.js';
import { headingFrom, opensResource, readHeading, withNote, withSign, type Heading } from './heading.js';
import { planLineOf, type PlanLine } from './plan-line.js';

function namesWhere({ attributes }: Body, holds: (marks: Marks) => boolean): string[] | undefined {
  return distinctOrNone([...attributes].flatMap(([name, marks]) => (holds(marks) ? [name] : [])).sort());
}

function changeOf(heading: Heading, body: Body): PlannedChange {
  const { action } = heading;
  const hasBothSides = action === 'update' || action.includes('create-') || action.includes('-create');
  return {
    ...heading,
    forcedBy: namesWhere(body, ({ forces }) => forces),
    forcedByPart: namesWhere(body, (marks) => marks.forces && marks.hasOtherChange),
    forcedByKnownPart: namesWhere(body, (marks) => marks.forces && marks.hasOtherChange && !marks.forcesUnknown),
    differs: hasBothSides ? namesWhere(body, ({ changes, isUnknown }) => changes && !isUnknown) : undefined,
    unknown: namesWhere(body, ({ isUnknown, isHidden }) => isUnknown || isHidden),
  };
}

function statementOf({ drift, ...heading }: Heading, body: Body): Statement {
  if (!drift) return { kind: 'change', change: changeOf(heading, body) };
  const names = namesWhere(body, ({ changes }) => changes) ?? [];
  return { kind: 'drift', address: heading.address, isGone: drift === 'gone', names };
}

function withoutHeading(header: PlanLine, above: string, body: Body): Statement {
  // A heading that cannot be read may say that this is drift, or another instance.
  const heading = /^\s*# (?!\()/.test(above) ? undefined : headingFrom(header);
  if (!heading) return { kind: 'change' };
  const change = changeOf(heading, body);
  const reason = change.forcedBy && 'replace_because_cannot_update';
  return { kind: 'change', change: { ...change, reason }, lacksHeading: true };
}

export function readChange(
  lines: readonly string[],
  from: number,
  startsOther: (line: string) => boolean,
): Reading | undefined {
  let heading = readHeading(lines[from]?.trimStart() ?? '');
  let at = heading ? from + 1 : from;
  for (; heading && at < lines.length; at++) {
    const note = lines[at]?.trimStart() ?? '';
    if (note && !/^# (?:\(|Warning: )/.test(note)) break;
    heading = withNote(heading, note);
  }

  const header = planLineOf(lines[at] ?? '');
  const hasBody = opensResource(header.text) && (!!heading || !!header.sign);
  if (!heading && !hasBody) return undefined;
  const isEmpty = !hasBody || header.text.endsWith('}');
  const body = isEmpty
    ? { attributes: new Map(), next: hasBody ? at + 1 : at }
    : readBody(lines, at + 1, header, startsOther);
  if (!heading) return { statements: [withoutHeading(header, lines[from - 1] ?? '', body)], next: body.next };
  return { statements: [statementOf(hasBody ? withSign(heading, header.sign) : heading, body)], next: body.next };
}
