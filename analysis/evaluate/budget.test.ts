import { expect, test } from 'vitest';
import { chain, ID, readOf, withLocals } from '../../testing/locals.js';
import { diagnosisOf } from '../../testing/source.js';

const ALIASES = Array.from({ length: 60 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\\n`).join('');

test.each([
  '1e309 + 1',
  '"1e-400" * 1',
  'pow(10, 400)',
  'length(format("%999999999999s", ""))',
  'length(indent(1000000000, "\\n"))',
  'length(setproduct(range(1000), range(1000), range(1000)))',
  `length(regexall("${'a{1000}'.repeat(100)}", ""))`,
  `length(regexall("(${'a'.repeat(100)}){1000}", ""))`,
  `length(regexall("(?i)${'[B-\uffff]'.repeat(100)}", ""))`,
  'length(yamldecode("&a [*a]"))',
  `length(yamldecode("a0: &a0 [x]\\n${ALIASES}"))`,
])('a test of %s is undecided', async (expression) => {
  expect((await readOf('', `${expression} > 0 ? ${ID} : ""`)).read).toBe('unknown');
});

test.each([
  ['nested lists', chain(5000, '1', '[@]'), 'plan'],
  ['nested objects', chain(5000, ID, '{ a = @ }'), 'apply'],
  ['nested loops', chain(1000, '1', '[for each in var.open : @]'), 'plan'],
  ['doubled text', chain(100, '"a"', '"${@}${@}"'), 'plan'],
  ['doubled lists', chain(100, `[${ID}]`, '[@, @]'), 'apply'],
  ['squares', chain(100, '3', '@ * @'), 'plan'],
  ['an empty product', 'last = setproduct(range(1000), range(1000), range(1000), [])', 'plan'],
])('%s keep their timing', async (_, locals, phase) => expect((await readOf(locals)).read).toBe(phase));

test('a member of a choice between resources ends, however many choices lead to it', async () => {
  const choices = chain(100, 'terraform_data.new', 'var.open ? @ : merge(@, {})');
  expect((await readOf(choices, 'local.last.id')).read).toBe('unknown');
});

test('a template that includes itself twice is undecided', async () => {
  const files = { t: '${templatefile("t", {})}${templatefile("t", {})}' };
  expect((await readOf('last = templatefile("t", {})', undefined, files)).explanation).toContain('too large');
});

test('an expression that uses up the budget hides no error elsewhere', async () => {
  const hog =
    'many = range(1000)\nlast = [for i in local.many : [for j in range(5) : sort(concat([i], local.many))[0]]]';
  const counted = `resource "terraform_data" "a" { count = length(local.last[999][4]) }
    resource "terraform_data" "b" { count = length(${ID}) }`;
  const { findings } = await diagnosisOf(withLocals(hog) + counted);
  expect(findings.filter(({ rule }) => rule === 'unknown-count')).toMatchObject([{ node: 'terraform_data.b' }]);
});

test.each(['merge(@, { k# = # })', 'merge({ k# = # }, @)', 'merge(@, { k# = #, again = # })'])(
  'a long chain of %s keeps each field, and its cause',
  async (step) => {
    const locals = chain(3000, `{ id = ${ID} }`, step);
    const keys = step.includes('again') ? 3002 : 3001;
    const isWhole = `local.last.k7 == 7 && local.last.k2999 == 2999 && length(keys(local.last)) == ${keys}`;
    const { read, chain: hops } = await readOf(locals, `${isWhole} ? local.last.id : ""`);
    expect(read).toBe('apply');
    expect(hops.at(-1).node).toBe('terraform_data.new');
  },
);

test('a later merge replaces an unknown field of a big map', async () => {
  const locals = `big = merge({ for i in range(100) : i => i }, { id = ${ID} })`;
  expect((await readOf(locals, 'merge(local.big, { id = 1 })')).read).toBe('plan');
});

test('YAML may use an anchor any number of times', async () => {
  const document = `[&a x${', *a'.repeat(500)}]`;
  expect((await readOf('', `length(yamldecode("${document}")) == 501 ? ${ID} : ""`)).read).toBe('apply');
});
