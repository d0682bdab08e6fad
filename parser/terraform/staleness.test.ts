import { expect, test } from 'vitest';
import { staleness } from './staleness.js';

const stalenessOf = (source, recorded) => staleness({ source }, { folder: 'm', source: recorded, version: undefined });

test.each([
  ['acme/vpc/aws', 'registry.terraform.io/acme/vpc/aws'],
  ['acme/vpc/aws//modules/a/', 'registry.opentofu.org/acme/vpc/aws//modules/a'],
  ['App.Example.com/acme/vpc/aws', 'app.example.com/acme/vpc/aws'],
  ['github.com/acme/vpc/a?ref=v1', 'git::https://github.com/acme/vpc.git//a?ref=v1'],
  ['git@example.com:acme/vpc.git?ref=a/b&depth=1', 'git::ssh://git@example.com/acme/vpc.git?depth=1&ref=a%2Fb'],
  ['store.s3-eu-west-1.amazonaws.com/vpc.zip', 's3::https://s3-eu-west-1.amazonaws.com/store/vpc.zip'],
  ['/srv/vpc', 'file:///srv/vpc'],
])('%s is recorded as %s', (source, recorded) => {
  expect(stalenessOf(source, recorded)).toBeUndefined();
});

test.each([
  ['other/eks/aws', 'registry.terraform.io/acme/vpc/aws'],
  ['example.com/acme/vpc/aws', 'registry.terraform.io/acme/vpc/aws'],
  ['acme/vpc/aws//modules/a', 'registry.terraform.io/acme/vpc/aws'],
  ['github.com/acme/vpc?ref=v2', 'git::https://github.com/acme/vpc.git?ref=v1'],
  ['github.com/acme/vpc?ref=v2', 'git::https://github.com/acme/vpc.git'],
  ['acme/vpc/aws', './vpc'],
])('%s is not %s', (source, recorded) => {
  expect(stalenessOf(source, recorded)).toBe('comes from another `source`');
});
