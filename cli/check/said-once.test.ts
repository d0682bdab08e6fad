import { expect, test } from 'vitest';
import { folderWith, unknot } from '../../testing/command.js';
import { networksWithoutWait } from '../../testing/missing-order.js';

const tiedTo = (name) => `resource "aws_s3_bucket" "${name}" { bucket = "${name}" }
resource "aws_s3_bucket_versioning" "${name}" { bucket = "${name}" }
`;
const check = (folder, ...flags) => unknot(['check', folder, '--all-roots', ...flags]).stdout;
const countOf = (text, part) => text.split(part).length - 1;

test('a line that is copied into many roots is said once, and tools still get each', () => {
  const folder = folderWith({
    'a/main.tf': tiedTo('logs'),
    'b/main.tf': `# A copy.\n${tiedTo('logs')}`,
    'c/main.tf': tiedTo('logs') + tiedTo('site'),
  });
  for (const format of ['text', 'markdown']) {
    const report = check(folder, '--format', format);
    expect(report).toContain('No cycles in 3 roots, 2 warnings');
    expect(countOf(report, 'by its name only')).toBe(2);
    expect(report).toMatch(/\(in 3 roots\)[^]*Also at `?b\/main.tf:3/);
  }
  expect(countOf(check(folder), '--fix add-reference:')).toBe(2);
  expect(check(folder, '--verbose')).toContain('c/main.tf:2');
  const isTied = ({ rule, ruleId = rule }) => ruleId === 'missing-reference';
  const { roots } = JSON.parse(check(folder, '--json'));
  expect(roots.map(({ findings }) => findings.filter(isTied).length)).toEqual([1, 1, 2]);
  expect(JSON.parse(check(folder, '--format', 'sarif')).runs[0].results.filter(isTied)).toHaveLength(4);
});

test('many resources that lack one wait are one entry, with one fix', () => {
  const folder = folderWith({ 'a/main.tf': networksWithoutWait(9), 'b/main.tf': 'locals {}' });
  for (const format of ['text', 'markdown']) {
    const report = check(folder, '--format', format);
    expect(report).toContain('No cycles in 2 roots, 1 warning\n');
    expect(countOf(report, 'Fix:')).toBe(1);
    expect(report).toMatch(/google_compute_network\.n3[^]*and \d more/);
  }
  expect(check(folder, '--verbose')).toContain('a/main.tf:37  google_compute_network.n8');
  expect(countOf(check(folder, '--format', 'sarif'), '"ruleId": "missing-order"')).toBe(9);
});

test('equal words at two places of one root are two problems', () => {
  const twice = 'locals {\n  a = 1\n  a = 2\n  a = 3\n}\n';
  expect(check(folderWith({ 'a/main.tf': twice, 'b/main.tf': twice }))).toMatch(/^.*, 2 errors\n/);
});

test('reads of state that cannot be followed are one warning', () => {
  const reading = (name) => `terraform {
      backend "s3" {}
    }
    data "terraform_remote_state" "${name}" {
      backend = "s3"
      config  = { bucket = "states", key = "${name}" }
    }`;
  const report = check(folderWith({ 'a/main.tf': reading('b'), 'b/main.tf': reading('c'), 'c/main.tf': reading('a') }));
  expect(report).toMatch(/, 1 warning\n[^]*For 3 reads of state/);
});

test('the roots that cannot tell are named, with their causes', () => {
  const folder = folderWith({
    'clear/main.tf': 'locals {}',
    'opaque/main.tf': 'module "m" { source = "acme/m/aws" }',
    'typo/main.tf': 'output "a" { value = aws_vpc.mian.id }',
  });
  expect(check(folder)).toContain(
    'Cannot tell for 2 roots\n  A module is not downloaded:\n    opaque\n  A reference names nothing:\n    typo\n',
  );
  expect(check(folder, '--format', 'markdown')).toContain('- A module is not downloaded: `opaque`');
});
