import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';

const block = (target, more = '') => `dependency "x" {\n  config_path = "../${target}"\n  ${more}\n}\n`;
const LISTED = 'dependencies { paths = ["../c"] }\n';
const OFF = 'enabled = false';

// Each row is what Terragrunt 1.0.6 does.
test.each([
  ['shallow', block('a'), block('b'), ['a', 'b']],
  ['shallow', block('a'), block('a', OFF), ['a']],
  ['shallow', block('a', OFF), LISTED, ['c']],
  ['deep', block('a'), block('b'), ['b']],
  ['deep', block('a'), block('a', OFF), []],
  ['deep', block('a', OFF), '', []],
  ['deep', block('a', OFF), LISTED, ['a', 'c']],
  ['deep', LISTED, block('b'), ['b', 'c']],
  ['no_merge', block('a') + LISTED, block('b'), ['b']],
])('a %s merge of %j into %j waits for %j', async (strategy, parent, child, targets) => {
  const { edges, status } = await diagnosisOf({
    ...Object.fromEntries(['a', 'b', 'c'].map((unit) => [`${unit}/terragrunt.hcl`, ''])),
    'root.hcl': parent,
    'app/terragrunt.hcl': `include "root" {\n  path = "../root.hcl"\n  merge_strategy = "${strategy}"\n}\n${child}`,
  });
  expect({ status, targets: edges.map(({ to }) => to).sort() }).toEqual({ status: 'No cycles', targets });
});
