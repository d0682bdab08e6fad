// The fixed sentences of Terraform and of what runs it.
import { unitFolder } from '../log/terragrunt.js';
import type { PlanCounts, Statement } from '../statement.js';

const PROGRAM = '(?:Terraform|OpenTofu)';
const NOTHING: PlanCounts = { add: 0, change: 0, destroy: 0 };

const phrase = (pattern: string, statement: Statement): readonly [RegExp, Statement] => [
  new RegExp(`^(?:${pattern})`),
  statement,
];

const PHRASES = [
  phrase(`${PROGRAM} planned the following actions, but`, { kind: 'plan', isPartial: true }),
  phrase(`${PROGRAM} (?:will perform the following actions|used the selected providers)`, { kind: 'plan' }),
  phrase('An execution plan has been generated', { kind: 'plan' }),
  phrase(`Refreshing ${PROGRAM} state in-memory|Note: Objects have changed outside of`, { kind: 'refresh' }),
  phrase(String.raw`No changes\. No objects need`, { kind: 'counts', counts: NOTHING, isDestroy: true }),
  phrase(String.raw`No changes\.(?:$| Your infrastructure| Infrastructure is)`, { kind: 'counts', counts: NOTHING }),
  phrase('You can apply this plan to save these new output|This is a refresh-only plan', {
    kind: 'counts',
    counts: NOTHING,
  }),
  phrase(String.raw`(?:\^C)?(?:Interrupt|Two interrupts) received\.`, { kind: 'interrupted' }),
  phrase('Do you really want to destroy all resources', { kind: 'destroying' }),
  phrase(`Saved the plan to: |This plan was saved to: |Note: You didn't (?:use the -out|specify an "-out")`, {
    kind: 'planned',
  }),
  phrase(String.raw`Initializing (?:the backend|provider plugins|modules)\.\.\.`, { kind: 'version' }),
];

const APPLIED = /^(Apply|Destroy) complete! Resources: (?:\d+ imported, )?(?:(\d+) added, (\d+) changed, )?(\d+)?/;
const COUNTS = /^Plan: (?:\d+ to \w+, )?(\d+) to add, (\d+) to change, (\d+) to destroy/;
/** After a prompt, a path, or the words with which a runner announces it. */
const COMMAND =
  /^(?:[^#"'`=]{0,200}?(?:[$>%+❯]|\bRun|\bcommand:?) |\S{1,100}# |running ")?(?:\S{0,200}[/\\])?(?:terraform|tofu|terragrunt)(?:-bin|\.exe)? (?:with args \[|-\S{1,200} |run(?:-all| --all)?(?: --)? ){0,3}(plan|apply|destroy|validate)(?=$|[\]"]| [-|>\d]| \S+$)/;
const PROJECT = /^(?:Ran (?:Plan|Apply) for |(?:#{1,4} )?\d{1,4}\. )(?:project: \S{1,200} )?dir: `?([^\s`]{1,500})/;
const FAILED_UNIT = /^(?:\* )?Failed to execute "[^"]{1,500}" in (\S{1,500})$/;
const MARKUP = /^(?:<\/?(?:pre|code|b|summary|details)>|\*\*|`{1,3}(?!`)){1,6}/;

/** Where a pull request's comment opens or closes its code, which it may do in the middle of a resource. */
export const isFence = (line: string): boolean => /^(?:```\w{0,20}$|<\/?(?:details|pre|code)>)/.test(line);

export const withoutMarkup = (line: string): string => line.replace(MARKUP, '');

function readCommand(line: string): Statement | undefined {
  const [, command] = COMMAND.exec(line) ?? [];
  if (!command) return undefined;
  const parallelism = Number(/ \[?--?parallelism[= ]"?(\d{1,6})/.exec(line)?.[1]) || undefined;
  return { kind: 'command', parallelism, isDestroy: command === 'destroy' || / -destroy\b/.test(line) };
}

/** `line` has no indentation. */
export function readPhrase(line: string): Statement | undefined {
  const known = PHRASES.find(([pattern]) => pattern.test(line));
  if (known) return known[1];
  const [, add, change, destroy] = COUNTS.exec(line) ?? [];
  if (add) return { kind: 'counts', counts: { add: Number(add), change: Number(change), destroy: Number(destroy) } };
  const [, command, ...done] = APPLIED.exec(line) ?? [];
  const steps = done.reduce((sum, count) => sum + (Number(count) || 0), 0);
  if (command) return { kind: 'applied', isDestroy: command === 'Destroy', steps };
  const path = PROJECT.exec(line)?.[1] ?? FAILED_UNIT.exec(line)?.[1];
  if (path) return { kind: 'folder', folder: unitFolder(path) ?? '' };
  return /terra|tofu/.test(line) ? readCommand(line) : undefined;
}
