import { expect, test } from 'vitest';
import { allowsProviderFrom, buildConfiguration } from '../index.js';
import { satisfiesConstraint } from './version-constraint.js';

test.each([
  ['1.2.3', ['1.2.3', '= 1.2.3', 'v1.2.3'], ['1.2.4', '!= 1.2.3']],
  ['1.10.0', ['> 1.9', '>= 1.10', '<= 1.10.0', '>=1,<2'], ['< 1.10', '> 1.10.0', '>= 1, != 1.10.0']],
  ['1.4.2', ['~> 1.2', '~> 1.4.0', '~> 0'], ['~> 1.2.0', '~> 1.5', '~> 0.9']],
  ['2.0.0', ['', 'latest', 'latest, >= 2'], ['latest, < 2']],
])('the module version %s meets %j, and not %j', (version, met, unmet) => {
  expect([...met, ...unmet].filter((constraint) => satisfiesConstraint(version, constraint))).toEqual(met);
});

test('a version that cannot be read meets every constraint', () => {
  expect(satisfiesConstraint('main', '< 1')).toBe(true);
});

const moduleOf = (text) => buildConfiguration(new Map([['main.tf', text]])).root.module;
const requiring = (constraint) =>
  moduleOf(`terraform {\n required_providers {\n aws = { version = "${constraint}" }\n }\n}\n`);
const RELEASE = { provider: 'aws', version: '4.56.0' };

test.each([
  '',
  '>= 3',
  '!= 4.56.0',
  '~> 4',
  '~> 4.0',
  '~> 4.56.0',
  '~> 5.1',
  '<= 4.56',
  '< 4.56.1',
  '4.56.0-beta1',
  'new',
])('the provider constraint "%s" allows 4.56 or later', (constraint) =>
  expect(allowsProviderFrom([requiring(constraint)], RELEASE)).toBe(true),
);

test.each(['~> 3', '~> 3.70', '~> 4.55.0', '< 4.56', '< 4.56.0', '<= 4.55.9', '= 4.9.0', '3.0.0', '>= 3, < 4'])(
  'the provider constraint "%s" ends before 4.56',
  (constraint) => expect(allowsProviderFrom([requiring(constraint)], RELEASE)).toBe(false),
);

test('the strictest module decides, with a constraint in its provider block too', () => {
  const old = moduleOf('provider "aws" { version = "~> 2.0" }');
  expect(allowsProviderFrom([requiring('>= 2'), undefined], RELEASE)).toBe(true);
  expect(allowsProviderFrom([requiring('>= 2'), old], RELEASE)).toBe(false);
  expect(allowsProviderFrom([old], { ...RELEASE, provider: 'google' })).toBe(true);
});
