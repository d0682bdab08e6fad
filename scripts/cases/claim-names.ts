// What a claim can say about the step before it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StepResult } from './shell.js';

interface Fixable {
  readonly fixes?: readonly unknown[];
}

interface Finding extends Fixable {
  readonly rule: string;
  readonly severity: string;
  readonly node?: string;
  readonly needs?: readonly string[];
}

/** The parts of `unknot check --json` that are read here. */
interface Report {
  readonly roots?: Readonly<Record<string, Report>>;
  readonly cycles?: readonly Fixable[];
  readonly findings?: readonly Finding[];
  readonly edges?: readonly { from: string; to: string }[];
  readonly dataSources?: readonly { id: string; read: string }[];
  readonly impact?: { effects: readonly { id?: string; node?: string; effect: string }[] };
}

function reportIn(stdout: string): Report | undefined {
  if (!stdout.startsWith('{')) return undefined;
  try {
    return JSON.parse(stdout) as Report;
  } catch {
    return undefined;
  }
}

/** Throws, or else a claim such as `!waits(a, b)` would hold after a step that printed no report. */
function required<T>(part: T | undefined, name: string): T {
  if (part === undefined) throw new Error(`The step printed no JSON with \`${name}\`.`);
  return part;
}

export function claimNames({ exit, stdout, stderr }: StepResult, folder: string): Record<string, unknown> {
  const json = reportIn(stdout);
  const reports = [json, ...Object.values(json?.roots ?? {})];
  const findings = reports.flatMap((report) => report?.findings ?? []);
  return {
    exit,
    text: stdout + stderr,
    json,
    rules: findings.map(({ rule }) => rule),
    errors: findings.filter(({ severity }) => severity === 'error'),
    fixes: [...(json?.cycles ?? []), ...findings].flatMap(({ fixes }) => fixes ?? []),
    read: (wanted: string) => required(json?.dataSources, 'dataSources').find(({ id }) => id === wanted)?.read,
    waits: (a: string, b: string) => required(json?.edges, 'edges').some(({ from, to }) => from === a && to === b),
    needs: (a: string, b: string) => findings.some(({ node, needs }) => node === a && needs?.includes(b)),
    effect: (wanted: string) => {
      const { effects } = required(json?.impact, 'impact');
      return effects.find(({ id, node }) => (id ?? node) === wanted)?.effect;
    },
    file: (path: string) => readFileSync(join(folder, path), 'utf8'),
  };
}
