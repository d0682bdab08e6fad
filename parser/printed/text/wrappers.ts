// What the programs that run Terraform say when it, or they, fail.
import type { Statement } from '../statement.js';

const EXIT_NOTICE =
  /^(?:Error: |ERROR: |\* )?(?:Process completed with exit code|(?:Terraform|OpenTofu|Bash|PowerShell) exited with code|[Ee]xit (?:status|code):? \d+\.?$|Exited with code|The process '[^']{1,500}' failed with exit code|Job failed|script returned exit code|The operation was canceled|Terraform command '\w+' failed|(?:Terraform|Terragrunt) (?:\w+ )?failed\.?$)/;

/** It only says that a command failed, which has said why itself. */
export const isExitNotice = (text: string): boolean => EXIT_NOTICE.test(text);

const ABOUT_ORDER =
  /^(?:\* |ERROR +|Encountered the following errors: )?((?:[\w ]{1,60}: ){0,3}(?:cycle detected during queue construction|Found a dependency cycle between |(?:[^"#=]{1,300}: )?\S{1,500} is a dependency of \S{1,500} but detected no outputs).*)/;
const CONSEQUENCE =
  /invocation failed|errors? occurred|Unable to determine underlying exit code|finished with an error|exit status \d|^Run failed|^Failed to execute|^Cannot process|^$/;

export const isTerragruntError = (text: string): boolean => ABOUT_ORDER.test(text);

/** `isComplaint`: Terragrunt has logged the line as an error. */
export function readTerragruntError(text: string, isComplaint: boolean): Statement | undefined {
  const summary = ABOUT_ORDER.exec(text)?.[1];
  if (summary) return { kind: 'error', error: { summary, detail: '' } };
  if (!isComplaint || CONSEQUENCE.test(text)) return undefined;
  return { kind: 'error', error: { summary: text, detail: '' }, isLastResort: true };
}
