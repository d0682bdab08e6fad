import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const FLAG = 'lifecycle { create_before_destroy = true }';
const replace = ['aws_security_group.web'];
const grouped = (name, own = '', ofUser = '') => `
  resource "aws_vpc" "main" {}
  resource "random_id" "suffix" {}
  resource "aws_security_group" "web" {
    name   = ${name}
    vpc_id = aws_vpc.main.id
    ${own}
  }
  resource "aws_instance" "web" {
    vpc_security_group_ids = [aws_security_group.web.id]
    ${ofUser}
  }
`;

test.each([
  ['has `create_before_destroy`', grouped('"web"', FLAG)],
  ['takes on `create_before_destroy` from `aws_instance.web`', grouped('"web"', '', FLAG)],
])('a group that %s needs a prefix', async (words, source) => {
  const [{ message }] = await findingsOf('name-taken', source, { replace });
  expect(message).toContain(words);
  expect(await findingsOf('destroyed-in-use', source, { replace })).toEqual([]);
  const { fix, text, after } = await withFix('create-first', source, { replace });
  expect(fix).toMatchObject({ safety: 'unverified', resolves: true });
  expect(text).toContain('name_prefix = "web-"');
  expect(after.findings).toEqual([]);
});

test('a name counts as fixed unless this very plan changes it, or the place where it counts', async () => {
  const source = grouped('"web-${random_id.suffix.hex}"', FLAG);
  const taken = (...others) => findingsOf('name-taken', source, { replace: [...replace, ...others] });
  expect(await taken()).toHaveLength(1);
  expect(await taken('random_id.suffix')).toEqual([]);
  expect(await taken('aws_vpc.main')).toEqual([]);
  expect(await findingsOf('name-taken', grouped('null', FLAG), { replace })).toEqual([]);
});
