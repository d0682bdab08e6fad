// Writes the text of `docs/findings.md` from the rules.
import type { RuleDescription } from '../analysis/findings/index.js';

const HEAD = `<!-- Made from the rules in analysis/findings. Renew it with: npx vitest run findings-page --update -->

# Findings

A _finding_ is a dependency mistake that is no cycle, and a _rule_ looks for one kind of them. One that makes Terraform
fail is an error, and \`unknot check\` exits 1. Warnings and notes leave the exit code at 0, unless
[\`--fail-on\`](command.md) says otherwise. Try a fix with **Simulate**, or with \`unknot fix PATH --fix ID\`. Without
\`--fix\`, the command fixes only cycles.

A _fragment_ is a single file, which may be only a part of its module. A read is _deferred_ when Terraform puts it off from
the plan to the apply. The _steady state_ is the plan after a complete apply.

To silence a finding, put a comment on or above its line, or above its block:

\`\`\`hcl
# unknot:ignore local-file-redeploy, ignore-all-changes
\`\`\`

[\`unknot.config.json\`](command.md#settings) sets a rule's severity, or turns it off.

A module that is called twice has each finding once. Downloaded modules have none, except \`unknown-count\` and a missing
alias.`;

function entryOf({ name, severity, about, details, remedy }: RuleDescription): string[] {
  return [`## \`${name}\``, `${about} (${severity}).`, ...details, `**What to do.** ${remedy}`];
}

export function findingsPage(rules: readonly RuleDescription[]): string {
  return `${[HEAD, ...rules.flatMap(entryOf)].join('\n\n')}\n`;
}
