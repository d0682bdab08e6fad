// What the programs that run Terraform say when it, or they, fail.
import type { ErrorText } from '../errors/model.js';
import type { Statement } from '../statement.js';

const EXIT_NOTICE =
  /^(?:Error: |ERROR: |\* )?(?:Process completed with exit code|(?:Terraform|OpenTofu|Bash|PowerShell) exited with code|[Ee]xit (?:status|code):? \d+\.?$|Exited with code|The process '[^']{1,500}' failed with exit code|Job failed|script returned exit code|The operation was canceled|Terraform command '\w+' failed|(?:Terraform|Terragrunt) (?:\w+ )?failed\.?$)/;

/** It only says that a command failed, which has said why itself. */
export const isExitNotice = (text: string): boolean => EXIT_NOTICE.test(text);

/** Each level of Terragrunt that passes the message on puts words of its own before it. */
const ABOUT_ORDER =
  /^(?:[\w*[][^#=`]{0,700}?(?:: |\] |ERROR +)|\* )?((?:cycle detected during queue construction|Found a dependency cycle between |\S{1,500} is a dependency of \S{1,500} but detected no outputs).*)/;
const HAS_KEYWORD = /cycle detected|dependency cycle|detected no outputs/;
const CONSEQUENCE =
  /invocation failed|errors? occurred|Hit multiple errors|Encountered the following errors|Unable to determine underlying exit code|finished with an error|exit status \d|^Run failed|^Failed to execute|^Cannot process/;

export const isConsequence = (text: string): boolean => CONSEQUENCE.test(text);

const messageIn = (text: string): string | undefined =>
  HAS_KEYWORD.test(text) ? ABOUT_ORDER.exec(text)?.[1] : undefined;

export const isTerragruntError = (text: string): boolean => messageIn(text) !== undefined;

/** Terragrunt says this first whenever it cannot read a dependency, and then says why. */
export const followsFromDependency = ({ detail }: ErrorText): boolean =>
  detail.startsWith('There is no variable named "dependency"');

/** `isComplaint`: Terragrunt has logged the line as an error. */
export function readTerragruntError(text: string, isComplaint: boolean): Statement | undefined {
  const summary = messageIn(text);
  if (summary) return { kind: 'error', error: { summary, detail: '' } };
  if (!isComplaint || isConsequence(text)) return undefined;
  return { kind: 'error', error: { summary: text, detail: '' }, isLastResort: true };
}
