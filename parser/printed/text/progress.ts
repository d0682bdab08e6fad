// The lines of an apply, and of the refresh before a plan.
import { DEPOSED, INSTANCE } from '../addresses.js';
import type { StepAction } from '../model.js';
import type { Progress } from '../statement.js';

const ABOUT_INSTANCE = new RegExp(String.raw`^(${INSTANCE})${DEPOSED}( \([\w-]{1,40}\))?:(?: |$)`, 'u');
const STAGE =
  /^(?:(Still )?([A-Za-z]{1,12})\.\.\.|([A-Za-z]{1,14}) (complete|errored)(?: after ([\dhms.]{1,20}))?)(?= |$)/;
const ELAPSED = /(?:^|, )([\dhms.]{1,20}) elapsed$/;

const ACTIONS = new Map<string, StepAction>([
  ['creating', 'create'],
  ['creation', 'create'],
  ['modifying', 'update'],
  ['modifications', 'update'],
  ['destroying', 'delete'],
  ['destruction', 'delete'],
  ['reading', 'read'],
  ['read', 'read'],
  ['refresh', 'read'],
]);

/** HCP Terraform prints the messages of `-json` as text, and only those say that a step failed. */
const STAGES = new Map<string | undefined, Progress['stage']>([
  ['Still ', 'running'],
  ['complete', 'done'],
  ['errored', 'failed'],
]);

const SECONDS_IN: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 0.001 };

/** `10s`, `1m10s`, `01m10s` or `1h2m3s`. */
function secondsIn(duration: string | undefined): number | undefined {
  if (duration === undefined) return undefined;
  const parts = [...duration.matchAll(/(\d+(?:\.\d+)?)(ms|[hms])/g)];
  return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (SECONDS_IN[unit] ?? 0), 0);
}

export type InstanceLine =
  | Progress
  | { readonly kind: 'refresh'; readonly address: string }
  /** What a provisioner printed. */
  | { readonly kind: 'output'; readonly text: string };

/** `line` has no indentation. */
export function readInstanceLine(line: string): InstanceLine | undefined {
  const [prefix, address, deposed, provisioner] = ABOUT_INSTANCE.exec(line) ?? [];
  if (!prefix || !address) return undefined;
  const rest = line.slice(prefix.length);
  if (provisioner) return { kind: 'output', text: rest.trim() };
  if (/^(?:Refreshing state|Preparing import)\.\.\./.test(rest)) return { kind: 'refresh', address };

  const [words, still, doing, deed, outcome, duration] = STAGE.exec(rest) ?? [];
  const action = ACTIONS.get((doing ?? deed ?? '').toLowerCase());
  if (!words || !action) return undefined;
  const note = rest.slice(words.length + ' ['.length, rest.lastIndexOf(']'));
  const running = still ? ELAPSED.exec(note) : null;
  // The lines in between shorten a long id.
  const id = still ? undefined : /^\w{1,40}=(.*)/.exec(note)?.[1];
  const stage = STAGES.get(outcome ?? still) ?? 'began';
  return { kind: 'progress', stage, address, deposed, action, elapsed: secondsIn(duration ?? running?.[1]), id };
}
