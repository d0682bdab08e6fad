// Asks a provider about each of its types, and asks again in a plainer way where it refuses.
import { fieldAt, nestedSchema, NOT_ASKED, usesOlderSdk, type Schema } from '../../analysis/knowledge/index.js';
import { planProbes, type PlanPath, type ProbeRoot } from './plan-probes.js';
import { isOpen, isProbed, type Probe } from './probe-text.js';

/** A crash costs the rest of its batch, and each batch a start of the provider. */
const BATCH = 200;
const MOST_MENDS = 3;

/** The two ways in which an error names an argument that cannot take an unknown value. */
const REFUSES_UNKNOWN = /(?:cannot handle unknown values[^]*?Path: |invalid value for \w+\.probe\.)(\w+)[\n:]/;

interface Attempt extends Probe {
  readonly mends: number;
}

function blockNames(schema: Schema | undefined, seen = new Set<Schema>()): string[] {
  if (!schema || seen.has(schema)) return [];
  seen.add(schema);
  return [...schema].flatMap(([name, { isBlock, type }]) =>
    isBlock ? [name, ...blockNames(nestedSchema(type), seen)] : [],
  );
}

const omitting = (attempt: Attempt, names: readonly string[]): Attempt => ({
  ...attempt,
  omitted: new Set([...attempt.omitted, ...names]),
});

/** Gives up as little as may help, starting with what the error names. Undefined when nothing is left to try. */
function nextAttempt(attempt: Attempt, error: string): Attempt | undefined {
  const { type, schema, closed, stored, omitted, mends } = attempt;
  const named = new Set(error.match(/\w+(?!\w|\.\w|\[)/g));
  const open = blockNames(schema).filter((name) => isOpen(attempt, name, 0));
  const optional = [...schema].filter(([name, field]) => field.optional && !omitted.has(name)).map(([name]) => name);
  const mended = mends < MOST_MENDS ? { ...attempt, mends: mends + 1 } : undefined;

  const refused = open.filter((name) => named.has(name));
  if (mended && closed !== 'all' && refused.length) return { ...mended, closed: new Set([...closed, ...refused]) };
  const neverUnknown = REFUSES_UNKNOWN.exec(error)?.[1] ?? '';
  if (optional.includes(neverUnknown)) return omitting(attempt, [neverUnknown]);
  if (stored === 'dummies' && !usesOlderSdk(type, schema)) return { ...attempt, stored: 'nulls' };
  const blamed = optional.filter((name) => named.has(name));
  if (mended && blamed.length) return omitting(mended, blamed);
  if (open.length) return { ...attempt, closed: 'all' };
  if (stored === 'dummies') return { ...attempt, stored: 'nulls' };
  return optional.length ? omitting(attempt, optional) : undefined;
}

/** The names along a path, without its indexes and keys. Undefined for one that tells nothing of an argument's value. */
function flaggedPath(probe: Probe, path: PlanPath): string | undefined {
  const names: string[] = [];
  for (const step of path) {
    if (typeof step === 'string' && fieldAt(probe.schema, [...names, step])) names.push(step);
  }
  const [top, last] = [fieldAt(probe.schema, names.slice(0, 1)), fieldAt(probe.schema, names)];
  if (!top || !last || !isProbed(names[0] ?? '', top, 0)) return undefined;
  if (last.computed && !last.optional) return undefined;
  // The older SDK names a list of blocks for a change of its length, whatever a change within one does.
  const isLength = last.type.kind === 'list' && !!nestedSchema(last.type) && usesOlderSdk(probe.type, probe.schema);
  return isLength ? undefined : names.join('.');
}

/** What was left out, and the blocks whose arguments were not set one by one. */
function notAskedIn(probe: Probe, schema: Schema | undefined, outer: readonly string[]): string[] {
  return [...(schema ?? [])].flatMap(([name, field]) => {
    const path = [...outer, name];
    if (!isProbed(name, field, outer.length)) return [];
    if (probe.omitted.has(name)) return [path.join('.')];
    if (!field.isBlock) return [];
    return isOpen(probe, name, outer.length) ? notAskedIn(probe, nestedSchema(field.type), path) : [path.join('.')];
  });
}

const isWithin = (path: string, block: string): boolean => path.startsWith(`${block}.`);

/** The row of a `ReplacementTable`. */
function rowOf(probe: Probe, paths: readonly PlanPath[]): string {
  const flagged = [...new Set(paths.flatMap((path) => flaggedPath(probe, path) ?? []))];
  const isCovered = (path: string): boolean => flagged.some((block) => isWithin(path, block));
  const outermost = flagged.filter((path) => !isCovered(path));
  const notAsked = notAskedIn(probe, probe.schema, []).filter((path) => !flagged.includes(path) && !isCovered(path));
  // By the outermost block alone, which keeps the table short.
  const marks = new Set(notAsked.map((path) => NOT_ASKED + path.replace(/\..*/, '')));
  return [...outermost.toSorted(), ...[...marks].toSorted()].join(' ');
}

/** A row for each type that the provider answered. */
export function probeProvider(root: ProbeRoot, schemas: ReadonlyMap<string, Schema>): Map<string, string> {
  const rows = new Map<string, string>();
  const waiting = [...schemas].map(([type, schema]): Attempt => ({
    type,
    schema,
    stored: 'dummies',
    closed: new Set(),
    omitted: new Set(),
    mends: 0,
  }));
  while (waiting.length) {
    const batch = waiting.splice(0, BATCH);
    const { paths, errors, otherErrors } = planProbes(root, batch);
    if (!paths.size && !errors.size) throw new Error(`No probe was planned:\n${otherErrors.join('')}`);
    for (const attempt of batch) {
      const [answer, error] = [paths.get(attempt.type), errors.get(attempt.type)];
      const next = error === undefined ? undefined : nextAttempt(attempt, error);
      if (answer) rows.set(attempt.type, rowOf(attempt, answer));
      // Those that were not reached go first, so that the one that stopped them does not do so again.
      else if (error === undefined) waiting.unshift(attempt);
      else if (next) waiting.push(next);
      else console.log(`  ${attempt.type} is left out. ${error?.split('\n')[0] ?? ''}`);
    }
    console.log(`  ${rows.size} answered, ${waiting.length} to go`);
  }
  return rows;
}
