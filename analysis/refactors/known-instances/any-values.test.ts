// A patch must hold for every value of the variables, and not just for the present ones.
import { describe, expect, test } from 'vitest';
import { findingsOf, withFix } from '../../../testing/source.js';

const SOURCES = `
variable "on" { default = false }
variable "extra" { default = ["main"] }
variable "existing" { default = null }
resource "aws_vpc" "main" {}
resource "aws_vpc" "spare" {}
resource "aws_vpc" "optional" { count = var.on ? 1 : 0 }
resource "aws_subnet" "named" { for_each = toset(["east", "west"]) }
`;
const block = (name, body) => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const call = (name, body) => `module "${name}" {\nsource = "./inner"\n${body}\n}\n`;
const keyed = (forEach, more = '') => SOURCES + block('user', `for_each = ${forEach}\n${more}`);

async function fixed(kind, source, options) {
  const result = await withFix(kind, source, options);
  expect(result.after.findings.filter(({ rule }) => rule === 'unknown-count')).toEqual([]);
  expect(result.fix.costs.join()).not.toContain('could not be proved');
  return { ...result, text: result.text.replace(/\s+/g, ' ') };
}

describe('the keys of two parts', () => {
  test('differ whatever a variable holds, and no `moved` block leads to another', async () => {
    const { text, fix } = await fixed('known-keys', keyed('toset(concat([aws_vpc.main.id], var.extra))'));
    expect(text).toContain('{ for value in toset(var.extra) : "known-${value}" => value }');
    const keys = [...fix.migration.code.matchAll(/\["(.*)"\]/g)].map(([, key]) => key);
    expect(keys).toEqual(['OLD_KEY', 'aws_vpc_main_id', 'main', 'known-main']);
  });

  test.each([
    ['[aws_vpc.main.id, "main"]', '{ aws_vpc_main_id = aws_vpc.main.id }'],
    ['concat(values(aws_subnet.named)[*].id, ["named-east"])', '"aws_subnet_named-${key}"'],
    ['[aws_vpc.main.id, aws_vpc.main.arn]', 'aws_vpc_main_arn = '],
    ['flatten([for s in aws_subnet.named : [for t in aws_subnet.named : "${s.id}${t.id}"]])', 'urlencode(key)'],
  ])('of %s differ', async (members, expected) => {
    expect((await withFix('known-keys', keyed(`toset(${members})`))).text).toContain(expected);
  });

  test('stay as they are in a call whose values are all known', async () => {
    const { text, fix } = await fixed('known-keys', {
      'main.tf': SOURCES + call('new', 'a = [aws_vpc.main.id]\nb = ["a"]') + call('old', 'a = ["x"]\nb = var.extra'),
      'inner/main.tf': `variable "a" {}\nvariable "b" {}\n${block('user', 'for_each = toset(concat(var.a, var.b))')}`,
    });
    expect(text).toMatch(/var.a_by_key != null \? merge.*"known-.* : { for value in setunion.* : value => value }/);
    expect(fix.migration.steps[0]).toMatch(/state mv .*"a".*"known-a"/);
  });

  test('are named after the calls that give them', async () => {
    const { text } = await fixed('known-keys', {
      'main.tf':
        call('one', '') + call('two', '') + block('user', 'for_each = toset([module.one.vpc, module.two.vpc])'),
      'inner/main.tf': 'resource "aws_vpc" "main" {}\noutput "vpc" { value = aws_vpc.main.id }\n',
    });
    expect(text).toContain('{ one = module.one.vpc two = module.two.vpc }');
  });
});

test.each([
  'try(aws_vpc.optional[0].id, "")',
  'one(aws_vpc.optional[*].id)',
  'var.on ? aws_vpc.spare.id : ""',
  'local.optional',
])('%s is no key, though it is known while it is switched off', async (member) => {
  const source = `${keyed(`toset(compact([aws_vpc.main.id, ${member}, "static"]))`)}locals { optional = join("", aws_vpc.optional[*].id) }`;
  const { files } = await fixed('known-keys', source);
  expect(await findingsOf('unknown-count', files.get('main.tf').replace('default = false', 'default = true'))).toEqual(
    [],
  );
});

test('a key that is a template joins the template that read it', async () => {
  const source = keyed('{ for s in aws_subnet.named : "${s.id}-a" => s }', 'input = "${each.key}:b"');
  expect((await fixed('known-keys', source)).text).toContain('input = "${each.value.id}-a:b"');
});

test('what is assumed of a single value is said of one', async () => {
  const { fix } = await fixed('known-keys', keyed('toset([aws_vpc.main.owner_id, "1"])'));
  expect(fix.costs.join()).toContain('`aws_vpc.main.owner_id` equals no other member');
});

describe('two tests of one variable', () => {
  const first = `variable "vpc" { type = string }\n${block('a', 'count = var.vpc != "" ? 1 : 0')}`;
  const second = block('b', 'count = var.vpc == null ? 0 : 1');
  const calling = (body, inner = first + second) => ({
    'main.tf': SOURCES + call('new', body),
    'inner/main.tf': inner,
  });

  test.each([
    ['vpc = aws_vpc.main.id', ['has_vpc = true']],
    ['vpc = var.on ? "" : aws_vpc.main.id', ['has_vpc = !var.on', 'has_non_null_vpc = true']],
    [
      'for_each = { x = aws_vpc.main.id, y = "" }\nvpc = each.value',
      ['has_vpc = { x = true, y = false }[each.key]', 'has_non_null_vpc = true'],
    ],
  ])('are both answered for %s', async (body, expected) => {
    const { files, fix } = await fixed('known-switch', calling(body));
    expect(
      files
        .get('main.tf')
        .replace(/ +/g, ' ')
        .match(/has_.*/g),
    ).toEqual(expected);
    expect(fix.safety).toBe('safe');
  });

  test('share the switch that an earlier fix has declared', async () => {
    const { files } = await fixed('known-switch', calling('vpc = aws_vpc.main.id', first));
    const later = new Map(files).set('inner/main.tf', files.get('inner/main.tf') + second);
    expect((await fixed('known-switch', later)).text.match(/variable "has_/g)).toHaveLength(1);
  });

  test('do not repeat what the caller has just tested', async () => {
    const { text } = await fixed(
      'known-switch',
      calling('vpc = var.existing != null ? var.existing : aws_vpc.main.id', `variable "vpc" {}\n${second}`),
    );
    expect(text).toContain('has_vpc = true');
  });
});
