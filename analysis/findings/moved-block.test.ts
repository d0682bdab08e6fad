import { expect, test } from 'vitest';
import { call, data, moved } from '../../testing/review.js';
import { findingsOf, withFix } from '../../testing/source.js';

const [a, b, c] = ['a', 'b', 'c'].map((name) => `terraform_data.${name}`);
const whole = (text) => ({ 'main.tf': text + call('m'), 'm/main.tf': data('database') });
const severitiesIn = async (text) => (await findingsOf('moved-block', whole(text))).map(({ severity }) => severity);

test.each([
  ['a declared target', data('b') + moved(a, b), []],
  ['a chain', data('c') + moved(a, b) + moved(b, c), []],
  [
    'a target in a call that moves on',
    moved(a, 'module.old.terraform_data.database') + moved('module.old', 'module.m'),
    [],
  ],
  ['a removed target', `${moved(a, b)}removed {\n from = ${b}\n}\n`, []],
  ['a module without source', `module "v" { source = "a/b/c" }\n${moved(a, `module.v.${a}`)}`, []],
  ['new keys', data('a', 'count = 1') + moved(a, `${a}[0]`), []],
  ['two blocks with one end', data('c') + moved(a, c) + moved(b, c), ['error']],
  ['one block twice', data('c') + moved(a, c) + moved(a, c), []],
  ['no target', moved(a, b), ['warning']],
  ['a source that is still there', data('a') + data('b') + moved(a, b), ['error']],
  ['an instance that is still there', data('a', 'count = 2') + data('b') + moved(`${a}[1]`, b), ['error']],
  ['an instance that is gone', data('a', 'count = 1') + data('b') + moved(`${a}[1]`, b), []],
])('%s', async (_, text, severities) => {
  expect(await severitiesIn(text)).toEqual(severities);
});

test('a slip in the target is corrected', async () => {
  const { fix, text } = await withFix('correct-name', whole(moved(a, 'module.m.terraform_data.databse')));
  expect(fix.resolves).toBe(true);
  expect(text).toContain('to = module.m.terraform_data.database');
});
