// A prefix that no list knows, learned from the first line whose own start is certain.

const CERTAIN =
  /^([\w[(<{][^"'`│=]{0,150}?[\s:|>\]])(?:(│ Error: |╷$)|\{"@level":|(?:Terraform|OpenTofu) (?:will perform the f|used the selected p)|[\w-]{1,100}\.[^\s:]{1,300}: (?:Creat|Destroy|Modify)ing\.\.\.)/;
const MAY_BE_CERTAIN = /Error: |╷|"@level"|ing\.\.\.| will perform | used the /;
/** What a provisioner prints, or Terraform says of a step, is a value. */
const OF_A_STEP = /-exec\): |\(file\): |Output: |\.\.\./;
const FEWEST_LINES = 3;

function patternOf(prefix: string): RegExp {
  const escaped = prefix.trimEnd().replace(/[^\w\s]/g, '\\$&');
  const space = prefix.slice(prefix.trimEnd().length, prefix.trimEnd().length + 1);
  return new RegExp(`^${escaped.replace(/\d+/g, '\\d+')}${space ? `(?:${space}|$)` : ''}`);
}

export function otherPrefixOf(lines: readonly string[]): RegExp | undefined {
  for (const line of lines) {
    if (!MAY_BE_CERTAIN.test(line)) continue;
    const [, prefix, box] = CERTAIN.exec(line) ?? [];
    if (!prefix || OF_A_STEP.test(prefix)) continue;
    const pattern = patternOf(prefix);
    const count = lines.reduce((sum, each) => sum + Number(pattern.test(each)), 0);
    return box || count >= FEWEST_LINES ? pattern : undefined;
  }
  return undefined;
}
