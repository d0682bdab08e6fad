import fc from 'fast-check';
import { expect, test } from 'vitest';
import { idInside, parentModule, parseAddress, printAddress, printKey, withoutInstanceKeys } from './index.js';

test.each([
  ['aws_vpc.main', { module: [], kind: 'resource', type: 'aws_vpc', name: 'main', role: 'object' }],
  ['data.aws_ami.base[0]', { kind: 'data', type: 'aws_ami', name: 'base', key: 0 }],
  ['action.local_command.notify', { kind: 'action', type: 'local_command', name: 'notify' }],
  ['module.a["x.module.y"].var.z (validation)', { module: [{ name: 'a', key: 'x.module.y' }], role: 'validation' }],
  ['module.module.module.b (close)', { module: [{ name: 'module' }, { name: 'b' }], kind: 'module', role: 'close' }],
  ['a.b["c (destroy)"]', { key: 'c (destroy)', role: 'object' }],
  ['a.b (destroy deposed 1f2e)', { role: 'deposed', suffix: 'destroy deposed 1f2e' }],
  ['local.x (expand, reference)', { kind: 'local', name: 'x', role: 'expand' }],
  [
    'provider["registry.terraform.io/hashicorp/aws"].west',
    { type: 'registry.terraform.io/hashicorp/aws', name: 'west' },
  ],
  ['module.a.provider.aws.deploy', { kind: 'provider', type: 'aws', name: 'deploy' }],
  ['meta.count-boundary (EachMode fixup)', { kind: 'other', role: 'other' }],
  ['just words', { kind: 'other', name: 'just words' }],
])('%s', (id, parts) => {
  expect(parseAddress(id)).toMatchObject(parts);
  expect(printAddress(parseAddress(id))).toBe(id);
});

test('any key survives printing and parsing', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('${', '$${', '%{', '"', '\\', '\n', '\b', ']'),
  );
  const key = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(key, (text) => {
      const address = parseAddress(`module.m${printKey(text)}.a.b${printKey(text)} (destroy)`);
      expect([address.module[0].key, address.key, address.role]).toEqual([text, text, 'destroy']);
    }),
    { seed: 1 },
  );
});

test('ids are taken apart by their steps, whatever a name or a key holds', () => {
  expect(withoutInstanceKeys('module.a["[0]"].a.b[1] (destroy)')).toBe('module.a.a.b (destroy)');
  expect(parentModule('module.a.module.module')).toBe('module.a');
  expect(idInside('module.a', 'module.a.module.b.data.x.y')).toBe('module.b.data.x.y');
});
