// Real output of one failed apply, and the ways in which such a text reaches people.
import { readFileSync } from 'node:fs';

export const recordedLog = (name) =>
  readFileSync(new URL(`../cases/printed/failed-apply/${name}`, import.meta.url), 'utf8');

const eachLine = (change) => (text) => text.split('\n').map(change).join('\n');
const prefixed = (prefix) => eachLine((line) => prefix + line);
// eslint-disable-next-line no-control-regex
export const uncoloured = (text) => text.replace(/\x1b\[[\d;]*m/g, '');

const wrappedAt = (width) => (text) =>
  eachLine((line) => (line.match(new RegExp(`.{1,${width}}`, 'g')) ?? []).join('\n'))(uncoloured(text));

const misreadAs = (corner, bar, end) => (text) =>
  text.replaceAll('╷', corner).replaceAll('│', bar).replaceAll('╵', end);

const escaped = (text) => text.replaceAll('%', '%25').replaceAll('\n', '%0A');

export const asAtlantisDiff = (text) =>
  uncoloured(text)
    .replace(/^( +)([-+~] )/gm, '$2$1')
    .replace(/^~/gm, '!');

const STAMP = '2026-03-01T10:00:00.1234567Z';

/** Each leaves all that the text says as it is. */
export const WRAPPINGS = {
  'no colours': uncoloured,
  'colours that lost their escape byte': (text) => text.replaceAll('\x1b', ''),
  'CRLF and a BOM': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'spaces that fill each line': (text) => eachLine((line) => line.padEnd(240))(uncoloured(text)),
  'a terminal of 80 columns': wrappedAt(80),
  'a terminal of 100 columns': wrappedAt(100),
  'Windows-1252': misreadAs('â•·', 'â”‚', 'â•µ'),
  'code page 437': misreadAs('Γò╖', 'Γöé', 'Γò╡'),
  'bars in ASCII': misreadAs('', '|', ''),
  'indented by four': prefixed('    '),
  'GitHub Actions': (text) =>
    prefixed(`${STAMP} `)(`##[group]Run make\n##[endgroup]\n${text}\n##[error]Process completed with exit code 1.`),
  'gh run view': prefixed(`deploy (prod)\tRun the apply\t${STAMP} `),
  'setup-terraform': (text) =>
    `${text}\n::debug::stdout: ${escaped(text)}\n::debug::exitcode: 1\nError: Terraform exited with code 1.\n`,
  'only its repeat': (text) => `::debug::stdout: ${escaped(text)}\n`,
  'an annotation': (text) => `::error title=Apply::${escaped(text)}\n`,
  GitLab: (text) =>
    prefixed(`${STAMP} 01O `)(`section_start:1700000000:step_script\r\x1b[0K${text}\nERROR: Job failed: exit code 1`),
  Jenkins: prefixed('[2026-03-01T10:00:00.123Z] '),
  'Jenkins with the time of day': prefixed('10:00:00  '),
  'Azure DevOps': (text) => prefixed(`${STAMP} `)(`${text}\n##[error]Bash exited with code '1'.`),
  CircleCI: (text) => `${text.replaceAll('\n', '\r\r\n')}\nExited with code exit status 1\n`,
  'Cloud Build': prefixed('Step #1 - "apply": '),
  'docker compose': prefixed('terraform-1  | '),
  Terratest: prefixed('TestStack 2026-03-01T10:00:00Z logger.go:66: '),
  'a prefix of its own': prefixed('runner 7 says: '),
  Terragrunt: prefixed('10:00:00.000 STDOUT terraform: '),
  'Terragrunt with fields': prefixed('time=2026-03-01T10:00:00Z level=stdout tf-path=tofu msg='),
  'Terragrunt in JSON': (text) => `${JSON.stringify({ time: STAMP, level: 'stdout', msg: text })}\n`,
  'a quotation': prefixed('> '),
  Atlantis: (text) =>
    `<details><summary>Show Output</summary>\n\n\`\`\`diff\n${asAtlantisDiff(text)}\n\`\`\`\n</details>`,
};
