import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';

const instances = [0, 1, 2, 3, 4].map((i) => `resource "aws_instance" "i${i}" { subnet_id = aws_subnet.a.id }\n`);
const FILES = {
  'my envs/prod/network.tf': `resource "aws_vpc" "main" {}
resource "aws_subnet" "a" { vpc_id = aws_vpc.main.id }
resource "aws_subnet" "b" { vpc_id = aws_vpc.main.id }
`,
  'my envs/prod/main.tf': instances.join(''),
  'my envs/test/main.tf': 'resource "aws_vpc" "main" {}\n',
};

test('`split` draws the layers, and gives a command that `move` takes', () => {
  const cwd = folderWith(FILES);
  const { status, stdout } = unknot(['split', 'my envs', '--root', 'prod'], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /this root: 5 resources[^]*takes 1 value[^]*aws_subnet\.a\.id[^]*network\/ \(new\): 3 resources/,
  );
  const rest = '--root prod aws_vpc.main aws_subnet.a aws_subnet.b --into-root prod/network';
  expect(stdout).toContain(`unknot move 'my envs' ${rest}`);
  expect(unknot(['move', 'my envs', ...rest.split(' ')], { cwd }).stdout).toContain('prod/network/network.tf');
});

test('`split --json` says why there is no cut', () => {
  const { status, stdout } = unknot(['split', 'my envs/test', '--json'], { cwd: folderWith(FILES) });
  expect([status, JSON.parse(stdout)]).toEqual([0, { splits: [], reason: expect.stringContaining('too small') }]);
});
