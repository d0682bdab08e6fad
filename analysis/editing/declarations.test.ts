import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildConfiguration } from '../../parser/index.js';
import { edited } from '../../testing/editing.js';
import { addAttribute, addIgnoredChanges, addLocal, addToList, addVariable, outputFor } from './declarations.js';
import { removeFromList, removeWithComments } from './removal.js';

const resource = (...lines) =>
  `resource "a_b" "c" {\n${lines.map((line) => (line ? `  ${line}\n` : '\n')).join('')}}\n`;
const inResource = (text, change) => edited(text, ({ builder, blockAt }) => change(builder, blockAt('a_b.c')));

function withoutItems(text, positions) {
  return inResource(text, (builder, { attributes }) => {
    const { items } = attributes.get('list').value;
    removeFromList(
      builder,
      'main.tf',
      items,
      positions.map((position) => items[position]),
    );
  });
}

/** The names in `list`, from a text that must parse. */
function namesIn(text) {
  const { module } = buildConfiguration(new Map([['main.tf', text]])).root;
  expect(module.diagnostics).toEqual([]);
  return module.declarations
    .get('a_b.c')
    .block.attributes.get('list')
    .value.items.map(({ steps }) => steps[0].name);
}

/** Lists of `var.v0` and on, in any layout: what follows each item's comma, and whether the last has one. */
const lists = fc
  .record({
    gaps: fc.array(fc.constantFrom(' ', '', '\n', ' # note\n', '\n\n', ' /* note */ '), { minLength: 1, maxLength: 5 }),
    opening: fc.constantFrom('', '\n', ' # note\n'),
    lastComma: fc.constantFrom('', ','),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ gaps, opening, lastComma, eol }) => {
    const names = gaps.map((_, i) => `v${i}`);
    const items = gaps.map((gap, i) => `var.v${i}${i < gaps.length - 1 ? ',' : lastComma}${gap}`);
    return { names, text: resource(`list = [${opening}${items.join('')}]`).replaceAll('\n', eol) };
  });
const notesIn = (text) => text.split('note').length - 1;

describe('removing from a list', () => {
  test.each([
    [[0], '[b, c]'],
    [[1], '[a, c]'],
    [[2], '[a, b]'],
    [[1, 2], '[a]'],
    [[0, 1, 2], '[]'],
  ])('takes the commas of %j along', (positions, left) => {
    expect(withoutItems(resource('list = [a, b, c]'), positions)).toBe(resource(`list = ${left}`));
  });

  test('takes a line that the item has to itself', () => {
    expect(withoutItems(resource('list = [', '  a,', '  b,', ']'), [0])).toBe(resource('list = [', '  b,', ']'));
  });

  test('takes the last line of a list that has several items on each', () => {
    const text = resource('list = [', '  a, b,', '  c, d,', ']');
    expect(withoutItems(text, [2, 3])).toBe(resource('list = [', '  a, b,', ']'));
  });

  test('leaves the other items, and the comments beside them, in any layout', () => {
    const property = fc.property(lists, fc.subarray([0, 1, 2, 3, 4]), ({ names, text }, chosen) => {
      const positions = chosen.filter((position) => position < names.length);
      const after = withoutItems(text, positions);
      const kept = names.filter((_, i) => !positions.includes(i));
      const isNoted = (source, name) => new RegExp(`${name}\\b.*note`).test(source);
      expect(namesIn(after)).toEqual(kept);
      expect(kept.filter((name) => isNoted(text, name) && !isNoted(after, name))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('takes the comments of an item along, but not one that heads other items too', () => {
    const text = resource('list = [', '  # both', '  a, # first', '  b,', '  # last', '  c,', ']');
    expect(withoutItems(text, [0, 2])).toBe(resource('list = [', '  # both', '  b,', ']'));
  });

  test.each([
    ['on the next line', ['list = [', '  var.v0', '  , var.v1', '  , var.v2', ']']],
    ['behind a comment', ['list = [var.v0 /* note */, var.v1 /* note */, var.v2]']],
  ])('finds a comma %s', (_, lines) => {
    const text = resource(...lines);
    for (const positions of [[0], [1], [2], [0, 1], [1, 2], [0, 1, 2]]) {
      const after = withoutItems(text, positions);
      expect(namesIn(after)).toEqual(['v0', 'v1', 'v2'].filter((_, i) => !positions.includes(i)));
      expect(notesIn(after)).toBe(notesIn(text));
    }
  });
});

describe('adding to a list', () => {
  const withEntry = (text) => inResource(text, (builder, block) => addToList(builder, block, 'list', ['var.added']));

  test.each([
    [['x = 1'], ['x = 1', '', 'list = [var.added]']],
    [['list = []'], ['list = [var.added]']],
    [['list = [a]'], ['list = [a, var.added]']],
    [
      ['list = [', '  a, # why', ']'],
      ['list = [', '  a, # why', '  var.added,', ']'],
    ],
  ])('follows the layout of %j', (before, after) => {
    expect(withEntry(resource(...before))).toBe(resource(...after));
  });

  test('puts the entry last and leaves every comment, in any layout', () => {
    const property = fc.property(lists, ({ names, text }) => {
      const after = withEntry(text);
      expect(namesIn(after)).toEqual([...names, 'added']);
      expect(notesIn(after)).toBe(notesIn(text));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('keeps a comment that is all the list holds', () => {
    const after = withEntry(resource('list = [', '  # note', ']'));
    expect(after).toBe(resource('list = [', '  # note', '  var.added,', ']'));
  });
});

test.each([
  ['resource "a_b" "c" {}\n', resource('y = 2')],
  ['resource "a_b" "c" { x = 1 }\n', resource('x = 1', '', 'y = 2')],
  [resource('x = 1 # why'), resource('x = 1 # why', '', 'y = 2')],
])('adds an argument to %j', (before, after) => {
  expect(inResource(before, (builder, block) => addAttribute(builder, block, 'y = 2'))).toBe(after);
});

test.each([
  [['x = 1', '', '# why', 'list = [', '  a, # why', '] # why'], ['x = 1']],
  [
    ['# checkov:skip=CKV_1', '# why', 'list = [a]', 'x    = 1'],
    ['# checkov:skip=CKV_1', 'x = 1'],
  ],
  [
    ['x = 1', '# y = 2', 'list = [a]'],
    ['x = 1', '# y = 2'],
  ],
])('a removed argument takes its own comments along, and no others: %j', (before, left) => {
  const after = inResource(resource(...before), (builder, block) =>
    removeWithComments(builder, block.attributes.get('list')),
  );
  expect(after).toBe(resource(...left));
});

test('ignored changes join those that are there, or get a lifecycle block', () => {
  const ignoring = (text) => inResource(text, (builder, block) => addIgnoredChanges(builder, block, ['b']));
  const lifecycle = (names) => resource('lifecycle {', `  ignore_changes = [${names}]`, '}');
  expect(ignoring(resource())).toBe(lifecycle('b'));
  expect(ignoring(lifecycle('a'))).toBe(lifecycle('a, b'));
});

test("new local values share one block, above the resource's comment", () => {
  const after = edited(`# About c.\n${resource()}`, ({ builder, module, blockAt }) => {
    expect(addLocal(builder, module, blockAt('a_b.c'), 'name', '1')).toBe('local.name');
    expect(addLocal(builder, module, blockAt('a_b.c'), 'name', '2')).toBe('local.name_2');
  });
  expect(after).toBe(`locals {\n  name   = 1\n  name_2 = 2\n}\n\n# About c.\n${resource()}`);
});

test("a new variable follows the last one, and does not take the name of a call's own argument", () => {
  const after = edited(`variable "a" {}\n\n${resource()}`, ({ builder, module }) =>
    addVariable(builder, module, 'source', []),
  );
  expect(after).toBe(`variable "a" {}\n\nvariable "source_2" {}\n\n${resource()}`);
});

test.each([
  ['description = "The id."', 'old'],
  ['depends_on = [a_b.d]', 'new'],
  ['sensitive = true', 'new'],
])('beside an equal output with `%s`, the value comes from "%s"', (setting, name) => {
  const after = edited(`output "old" {\n value = a_b.c.id\n ${setting}\n}\n`, ({ builder, module }) => {
    expect(outputFor(builder, module, ['new'], 'a_b.c.id')).toBe(name);
  });
  expect(after.includes('output "new"')).toBe(name === 'new');
});
