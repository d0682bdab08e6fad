import { expect, test } from 'vitest';
import { diagnosisOf, findingsOf, withFix } from '../../testing/source.js';
import { impactNotes } from '../formats/index.js';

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

test.each([
  ['aws_subnet', 'cidr_block = "10.0.1.0/24"', 'InvalidSubnet.Conflict'],
  ['aws_route', 'destination_cidr_block = "0.0.0.0/0"', 'RouteAlreadyExists'],
  ['azurerm_subnet', 'address_prefixes = ["10.0.1.0/24"]', 'NetcfgSubnetRangesOverlap'],
  ['google_compute_subnetwork', 'ip_cidr_range = "10.0.1.0/24"', 'conflicts with existing subnetwork'],
])('%s holds its address as it would a name', async (type, address, refusal) => {
  const source = `resource "${type}" "a" {\n${address}\n${FLAG}\n}`;
  const [{ message, fixes, obstacle }] = await findingsOf('name-taken', source, { replace: [`${type}.a`] });
  expect(message).toContain(refusal);
  expect(fixes).toEqual([]);
  expect(obstacle).toContain('while the old one exists');
});

test('a dependency that stays is not said to take on the flag', async () => {
  const { impact } = await diagnosisOf(grouped('null', FLAG), { replace });
  expect(impact.createBeforeDestroy).not.toEqual([]);
  expect(impactNotes(impact).join()).not.toContain('takes on');
});
