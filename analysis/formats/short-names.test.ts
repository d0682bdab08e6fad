import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortNames, withShortNames } from './short-names.js';

const shown = (ids, room, usualRoom) => ids.map((id) => shortNames(ids, [], usualRoom).of(id, room));

test('what fits stays whole', () => {
  const ids = ['module.a.aws_vpc.main', 'module.a.data.aws_ami.base["x.y"]', 'provider.aws.west', 'module.a (close)'];
  expect(shown(ids, 32, 32)).toEqual(ids);
});

test('the module that all share is named once', () => {
  const ids = ['module.network_of_payments.aws_subnet.private', 'module.network_of_payments.var.zones'];
  expect(shortNames(ids, [], 32).module).toBe('module.network_of_payments');
  expect(shown(ids, 32, 32)).toEqual(['aws_subnet.private', 'var.zones']);
});

test('a type goes before a name does, unless it tells two apart or the name says nothing', () => {
  const ids = [
    'aws_cloudwatch_log_group.thumbnails',
    'aws_iam_role.resizer',
    'aws_sqs_queue.resizer',
    'aws_db_instance.this',
  ];
  expect(shown(ids, 17)).toEqual(['thumbnails', 'iam_role.resizer', 'sqs_queue.resizer', 'db_instance.this']);
});

test('the call that tells two apart stays', () => {
  const ids = ['blue', 'green'].map((call) => `module.${call}.module.service.aws_lb.this`);
  expect(shown(ids, 20)).toEqual(['blue › aws_lb.this', 'green › aws_lb.this']);
});

test('a reference gets the name of its node, and keeps what it reads', () => {
  const [id, reference] = ['aws_security_group.settlement_workers', 'aws_security_group.settlement_workers.id'];
  const names = shortNames([id], [`needs \`${reference}\``]);
  expect([names.of(id, 20), names.of(reference, 20)]).toEqual(['settlement_workers', 'settlement_workers.id']);
});

test('a name is cut between words, and never in plain text', () => {
  const id = 'aws_sqs_queue.nightly_settlement_report_dead_letters';
  expect(shortNames([id]).of(id, 22)).toBe('nightly…dead_letters');
  expect(withShortNames(`See \`${id}\`.`, shortNames([id]), 22)).toBe('See `nightly_settlement_report_dead_letters`.');
});

test('a resource never reads as a data source', () => {
  const ids = ['terraform_data.stage', 'aws_iam_role.stage'];
  expect(shown(ids, 18).filter((name) => name.startsWith('data.'))).toEqual([]);
});

test('a cut name fits no other object', () => {
  const ids = ['log', 'metric'].map((word) => `aws_iam_role.payments_reconciliation_${word}_writer_production`);
  expect(shown(ids, 26)).toEqual([expect.stringContaining('log'), expect.stringContaining('metric')]);
});

test.each(['terraform apply -target=aws_instance.web', 'modules/network/main.tf', 'merge(local.tags, var.tags)'])(
  '%s is no address, and stays',
  (code) => expect(shortNames([], [`\`${code}\``]).of(code, 10)).toBe(code),
);

test('no two nodes get the same name, however little room there is', () => {
  const word = fc.array(fc.constantFrom('report', 'eu', 'this', 'settlement'), { minLength: 1, maxLength: 4 });
  const name = word.map((words) => words.join('_'));
  const calls = fc.array(
    name.map((each) => `module.${each}.`),
    { maxLength: 2 },
  );
  const start = fc.constantFrom('aws_lb.', 'aws_iam_role.', 'google_lb.', 'data.aws_lb.', 'var.', 'module.');
  const id = fc.tuple(calls, start, name, fc.constantFrom('', '[0]')).map((parts) => parts.flat().join(''));
  fc.assert(
    fc.property(fc.uniqueArray(id, { maxLength: 12 }), fc.integer({ min: 5, max: 50 }), (ids, room) => {
      expect(new Set(shown(ids, room, room)).size).toBe(ids.length);
    }),
    { numRuns: 300 },
  );
});
