import { expect, test } from 'vitest';
import { satisfiesConstraint } from './version-constraint.js';

test.each([
  ['1.2.3', ['1.2.3', '= 1.2.3', 'v1.2.3'], ['1.2.4', '!= 1.2.3']],
  ['1.10.0', ['> 1.9', '>= 1.10', '<= 1.10.0', '>=1,<2'], ['< 1.10', '> 1.10.0', '>= 1, != 1.10.0']],
  ['1.4.2', ['~> 1.2', '~> 1.4.0', '~> 0'], ['~> 1.2.0', '~> 1.5', '~> 0.9']],
  ['2.0.0', ['>= 2.0.0-rc1', '!= 2.0.0-rc1'], ['latest', 'latest, >= 2', '~> 2.0.0-rc1', '2.0.0-rc1']],
  ['2.0.0-rc2', ['2.0.0-rc2', '> 2.0.0-rc1', '~> 2.0.0-rc1', '!= 1.0.0'], ['>= 1', '< 3', '~> 2.0', '>= 1.0.0-rc1']],
  ['main', [], ['< 1']],
])('the module version %s meets %j, and not %j', (version, met, unmet) => {
  expect([...met, ...unmet].filter((constraint) => satisfiesConstraint(version, constraint))).toEqual(met);
});
