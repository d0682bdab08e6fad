import { expect, test } from 'vitest';
import { filesOf, MUTUAL_GROUPS } from '../testing/source.js';
import * as analysis from './analysis.js';
import * as parser from './parser.js';

test('the entry points keep their released names', () => {
  expect(Object.keys(analysis)).toEqual(expect.arrayContaining(['diagnose', 'fixCycles', 'toMarkdown', 'InputError']));
  expect(Object.keys(parser)).toEqual(
    expect.arrayContaining([
      'buildConfiguration',
      'decodeText',
      'InputError',
      'parseCycleErrors',
      'parseDot',
      'parseHcl',
    ]),
  );
});

test('fixCycles edits a copy', async () => {
  const files = filesOf(MUTUAL_GROUPS);
  const fixed = await analysis.fixCycles(files);
  expect(fixed).toMatchObject({ cyclesLeft: 0, fixes: [{ kind: 'split-binding' }] });
  expect(fixed.patch).toContain('+++ b/main.tf');
  expect(files.get('main.tf')).toBe(MUTUAL_GROUPS);
});
