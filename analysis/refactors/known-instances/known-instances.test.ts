import { describe, expect, test } from 'vitest';
import { findingsOf, withFix } from '../../../testing/source.js';

const SOURCES = `
variable "on" { default = true }
resource "aws_vpc" "main" {}
resource "aws_vpc" "spare" {}
resource "aws_vpc" "optional" { count = var.on ? 1 : 0 }
resource "aws_subnet" "named" {
  for_each = toset(["east", "west"])
  vpc_id   = aws_vpc.main.id
}
resource "aws_subnet" "counted" { count = 2 }
`;

const block = (name, repetition, body = '') => `resource "terraform_data" "${name}" {\n${repetition}\n${body}\n}\n`;
const user = (repetition, body, more = '') => SOURCES + block('user', repetition, body) + more;
const call = (name, argument = '', source = './inner') => `module "${name}" {\nsource = "${source}"\n${argument}\n}\n`;
const variable = (name, type, fallback) => `variable "${name}" {\ntype = ${type}\ndefault = ${fallback}\n}\n`;
const IDS = 'for_each = toset(aws_subnet.counted[*].id)';

async function fixed(kind, source, options) {
  const result = await withFix(kind, source, options);
  expect(result.fix.resolves).toBe(true);
  expect(result.after.findings.filter(({ rule }) => rule === 'unknown-count')).toEqual([]);
  return { ...result, text: result.text.replace(/\s+/g, ' ') };
}

describe('known-keys', () => {
  test.each([
    ['toset([for s in aws_subnet.named : s.id])', '{ for key, s in aws_subnet.named : key => s.id }'],
    ['toset(aws_subnet.counted[*].id)', '{ for key, item in aws_subnet.counted : key => item.id }'],
    ['toset(values(aws_subnet.named)[*].id)', '{ for key, item in aws_subnet.named : key => item.id }'],
    ['toset([aws_vpc.main.id, aws_vpc.spare.id])', '{ main = aws_vpc.main.id spare = aws_vpc.spare.id }'],
    ['toset([aws_vpc.main.id, "vpc-1"])', '{ for value in toset(["vpc-1"]) : value => value }'],
    ['toset(concat(aws_subnet.counted[*].id, aws_vpc.optional[*].id))', '"optional-${key}" => item.id'],
    ['var.on ? toset(aws_subnet.counted[*].id) : []', 'key => item.id } : {}'],
  ])('takes the keys of %s from its source, and proves the values the same', async (written, expected) => {
    const { text, fix } = await fixed('known-keys', user(`for_each = ${written}`, 'input = each.key'));
    expect(text).toContain(expected);
    expect(text).toContain('input = each.value');
    expect(fix.costs).toHaveLength(1);
  });

  test.each([
    ['{ for s in aws_subnet.named : s.id => s }', 'each.value.id'],
    ['{ for s in aws_subnet.named : s.id => s.arn }', 'aws_subnet.named[each.key].id'],
    ['zipmap(aws_subnet.counted[*].id, ["a", "b"])', '(aws_subnet.counted[*].id)[each.key]'],
  ])('gives `each.key` of %s its old value', async (written, expected) => {
    const { text } = await fixed('known-keys', user(`for_each = ${written}`, 'input = each.key'));
    expect(text).toContain(`input = ${expected}`);
  });

  test('takes the keys of a map that is made in the calling module from their source', async () => {
    const { text } = await fixed('known-keys', {
      'main.tf':
        SOURCES +
        call('new', 'zones = { for s in aws_subnet.named : s.id => "a" }') +
        call('old', 'zones = { b = "b" }'),
      'inner/main.tf':
        variable('zones', 'map(string)', '{}') + block('user', 'for_each = var.zones', 'input = each.key'),
    });
    expect(text).toContain('zones_by_key = { for key, s in aws_subnet.named : key => s.id }');
    expect(text).toContain('input = local.user_keys[each.key]');
  });

  test('gives up on local values that branch without end', async () => {
    const locals = Array.from({ length: 40 }, (_, i) => `l${i} = var.on ? local.l${i + 1} : local.l${i + 1}`);
    const source = user(
      'for_each = toset(local.l0)',
      '',
      `locals {\n${locals.join('\n')}\nl40 = [aws_vpc.main.id]\n}\n`,
    );
    expect(await findingsOf('unknown-count', source)).toMatchObject([{ fixes: [] }]);
  });

  test('makes no instance for a member that `compact` drops', async () => {
    const { text } = await fixed('known-keys', user('for_each = toset(compact([one(aws_vpc.optional[*].id)]))'));
    expect(text).toMatch(/length\(aws_vpc.optional\) > 0 \? .* : {}/);
  });

  test('says what it costs, and how to move what exists', async () => {
    const { fix } = await fixed('known-keys', user('for_each = toset([for s in aws_subnet.named : s.id])'));
    expect(fix.safety).toBe('unverified');
    expect(fix.costs[0]).toContain('destroyed and created again');
    expect(fix.migration.code).toContain('to   = terraform_data.user["west"]');
  });

  test('is safe for a data source, which has no state', async () => {
    const { fix } = await fixed('known-keys', `${SOURCES}data "aws_subnet" "each" {\n${IDS}\nid = each.key\n}\n`);
    expect(fix.safety).toBe('safe');
  });

  test('keeps the old keys for what reads by key, and changes blocks with the same keys together', async () => {
    const twin = block('twin', IDS, 'input = terraform_data.user[each.value].id');
    const output = 'output "first" { value = terraform_data.user[aws_subnet.counted[0].id].id }\n';
    const { text } = await fixed('known-keys', user(IDS, '', twin + output));
    expect(text).toContain('input = terraform_data.user[each.key].id');
    expect(text).toContain('value = local.user_by_value[aws_subnet.counted[0].id].id');
  });

  test("gives a module's output a twin with keys", async () => {
    const { text } = await fixed('known-keys', {
      'main.tf': call('network') + block('user', 'for_each = toset(module.network.ids)'),
      'inner/main.tf': `${SOURCES}output "ids" { value = aws_subnet.counted[*].id }\n`,
    });
    expect(text).toContain('for_each = module.network.ids_by_key');
  });

  test.each([
    ['toset(var.items)', 'list(string)', 'aws_subnet.counted[*].id', 'items_by_key'],
    ['{ for s in var.items : s.id => s }', 'list(object({ id = string }))', 'aws_subnet.counted', 'use_keys_of_items'],
  ])('changes the keys of %s only in a call whose values are unknown', async (written, type, argument, added) => {
    const { files } = await fixed('known-keys', {
      'main.tf': `${SOURCES}variable "given" {}\n${call('new', `items = ${argument}`)}${call('old', 'items = var.given')}`,
      'inner/main.tf': variable('items', type, '[]') + block('user', `for_each = ${written}`),
    });
    expect(
      files
        .get('main.tf')
        .split('module "old"')
        .map((part) => part.includes(added)),
    ).toEqual([true, false]);
  });

  test('is refused where another call would get new keys', async () => {
    const [{ fixes }] = await findingsOf('unknown-count', {
      'main.tf': `${SOURCES}variable "given" {}\n${call('new', 'items = aws_subnet.counted')}${call('old', 'items = var.given')}`,
      'inner/main.tf': `variable "items" {}\n${block('user', 'for_each = { for s in var.items : s.id => s.arn }')}`,
    });
    expect(fixes).toEqual([]);
  });
});

describe('known-count', () => {
  test.each([
    ['length(distinct(aws_subnet.counted[*].id))', 'length(aws_subnet.counted)', 'safe'],
    ['length(compact([aws_vpc.main.id, var.on ? aws_vpc.spare.id : ""]))', '1 + (var.on ? 1 : 0)', 'safe'],
    ['length(distinct(aws_subnet.counted[*].owner_id))', 'length(aws_subnet.counted)', 'unverified'],
  ])('%s becomes %s, which is %s', async (written, expected, safety) => {
    const { text, fix } = await fixed('known-count', user(`count = ${written}`, `input = ${written}`));
    expect(text).toContain(`count = ${expected}`);
    expect(fix.safety).toBe(safety);
  });
});

describe('known-switch', () => {
  const tested = (condition, argument) => ({
    'main.tf': SOURCES + call('new', `vpc = ${argument}`) + call('old', 'vpc = ""'),
    'inner/main.tf': variable('vpc', 'string', '""') + block('user', `count = ${condition} ? 1 : 0`, 'input = var.vpc'),
  });

  test.each([
    ['var.vpc != null', 'aws_vpc.main.id', 'true'],
    ['var.vpc == ""', 'aws_vpc.main.arn', 'true'],
    ['var.vpc != null && var.vpc != ""', 'var.on ? aws_vpc.main.id : null', 'var.on'],
    ['length(var.vpc) > 0', 'join("", aws_vpc.optional[*].id)', 'length(aws_vpc.optional) > 0'],
    ['var.vpc != null', 'one(aws_vpc.optional[*].id)', 'length(aws_vpc.optional) > 0'],
    ['var.vpc != ""', 'try(aws_vpc.optional[0].id, null)', 'true'],
  ])('answers %s of %s with %s', async (condition, argument, expected) => {
    const { text, fix } = await fixed('known-switch', tested(condition, argument));
    expect(text.match(/has_vpc = [^}]*/g)).toEqual([`has_vpc = ${expected} `]);
    expect(fix.safety).toBe('safe');
  });

  test('names its guess about an attribute that may be empty', async () => {
    const { fix } = await fixed('known-switch', tested('var.vpc != ""', 'aws_vpc.main.ipv6_association_id'));
    expect(fix).toMatchObject({
      safety: 'unverified',
      costs: expect.arrayContaining([expect.stringContaining('never null or empty')]),
    });
  });

  test('hands the switch down through a module between', async () => {
    const { text } = await fixed('known-switch', {
      ...tested('var.vpc != ""', '""'),
      'main.tf': SOURCES + call('outer', 'network = aws_vpc.main.id', './outer'),
      'outer/main.tf': variable('network', 'string', '""') + call('inner', 'vpc = var.network', '../inner'),
    });
    expect(text).toContain('has_network = true');
    expect(text).toContain('has_vpc = var.has_network');
  });

  test.each([
    ['known-switch', 'count = var.vpc != "" ? 1 : 0'],
    ['known-keys', 'for_each = toset([var.vpc])'],
  ])('%s leaves another root as it is, and then only has that pass the new variable', async (kind, repetition) => {
    const root = SOURCES + call('new', 'vpc = aws_vpc.main.id', '../inner');
    const inner = variable('vpc', 'string', '""') + block('user', repetition, 'input = var.vpc');
    const { files } = await fixed(
      kind,
      { 'a/main.tf': root, 'b/main.tf': root, 'inner/main.tf': inner },
      { root: 'a' },
    );
    expect(files.get('b/main.tf')).not.toMatch(/has_vpc|by_key/);
    const second = await fixed(kind, files, { root: 'b' });
    expect(second.files.get('inner/main.tf')).toBe(files.get('inner/main.tf'));
  });

  test('says so where the test was all that ordered two resources', async () => {
    const { fix } = await fixed('known-switch', user('count = aws_vpc.main.id != "" ? 1 : 0'));
    expect(fix.costs[0]).toContain('need not wait for `aws_vpc.main`');
  });
});

test.each([
  ['for_each = toset([for s in aws_subnet.named : s.vpc_id])', '', 'share their `vpc_id`'],
  ['for_each = toset([for s in aws_subnet.named : s.id if s.id != "a"])', '', 'the filter'],
  ['for_each = toset(split(",", aws_vpc.main.id))', '', 'how many members'],
  ['count = aws_vpc.main.id == "a" ? 1 : 0', '', 'the value itself'],
  [IDS, 'provisioner "local-exec" {\nwhen = destroy\ncommand = each.key\n}', 'on destroy'],
  [IDS, 'provisioner "local-exec" {\nwhen = "destroy"\ncommand = each.key\n}', 'on destroy'],
])('says why %s has no fix', async (repetition, body, reason) => {
  const [{ message, fixes }] = await findingsOf('unknown-count', user(repetition, body));
  expect(fixes).toEqual([]);
  expect(message).toContain(reason);
});

test('a key that was made from a number is still text', async () => {
  const ports = 'resource "random_integer" "port" { count = 2 }\n';
  const forEach = 'for_each = { for port in random_integer.port : port.result => port.id }';
  const { text } = await fixed('known-keys', user(forEach, 'input = each.key', ports));
  expect(text).toContain('input = tostring(random_integer.port[each.key].result)');
});

test.each([
  ['compact', false],
  ['distinct', true],
])('parts that are joined and go through %s must differ: %s', async (filter, mustDiffer) => {
  const count = `count = length(${filter}(concat(aws_subnet.counted[*].id, ["a"])))`;
  expect((await fixed('known-count', user(count))).fix.costs.join().includes('share no value')).toBe(mustDiffer);
});

test('a switch that would leave the count unknown for good is not offered', async () => {
  const [finding] = await findingsOf('unknown-count', {
    'main.tf': SOURCES + call('inner', 'id = aws_vpc.main.id'),
    'inner/main.tf':
      variable('id', 'string', 'null') + block('a', 'count = var.id != null && var.id != "none" ? 1 : 0'),
  });
  expect(finding).toMatchObject({ fixes: [], obstacle: expect.stringContaining('only a part') });
});
