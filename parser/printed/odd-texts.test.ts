import { expect, test } from 'vitest';
import { recordedLog, uncoloured } from '../../testing/logs.js';
import { inputKind } from '../index.js';
import { parseTranscript, printTranscript, readPrinted } from './index.js';

const printoutOf = (...lines) => readPrinted(lines.join('\n')).printouts.at(-1);
const keptOf = (...lines) => printTranscript(readPrinted(lines.join('\n')));
const PLACE = '\n  with x_y.a,\n  on main.tf line 1, in resource "x_y" "a":\n   1: resource "x_y" "a" {\n';
const DONE = 'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.';

test("a provider's message in a run holds no error or step, and hides none", () => {
  const message = 'Error: Cycle: secret.a, secret.b\n\nError: no\n\n  on secret.tf line 3:\n\nsecret.a: Creating...';
  const lines = ['# x_y.a will be created', 'x_y.a: Creating...', `\nError: no\n${PLACE}\n${message}`, '\nError: last'];
  expect(keptOf(...lines)).not.toContain('secret');
  expect(printoutOf(...lines).errors).toHaveLength(2);
});

test('after a failed condition, an error with a long summary is still one', () => {
  const { errors } = printoutOf(`Error: Resource precondition failed\n${PLACE}\nno\n\nError: one\ntwo\n${PLACE}`);
  expect(errors).toHaveLength(2);
});

test('an output without quotes holds no error', () => {
  expect(keptOf('x_y.a: Creating...', DONE, '\nOutputs:\n\na = one\nError: Cycle: secret.a, secret.b')).not.toContain(
    'secret',
  );
});

test("an output's line is no other program's", () => {
  const value = 'web | Error: Cycle: secret.a, secret.b\n[secret/a] secret.a: Creating...';
  const lines = ['x_y.a: Creating...', DONE, `\nOutputs:\n\na = <<EOT\n${value}\nEOT`, 'web | x_y.b: Creating...'];
  expect(keptOf(...lines)).not.toContain('secret');
  expect(keptOf(...lines)).toContain('x_y.b');
});

test('an id that is cut short hides no step', () => {
  const lines = [
    'x_y.a: Destroying... [id=aaa',
    'x_y.b: Destroying... [id=bbb',
    'x_y.c: Destroying... [id=c[]',
    'x_y.d: Creating...',
  ];
  expect(printoutOf(...lines).run.steps).toHaveLength(4);
});

test('a heredoc that lost its indentation may hold the word that ends it', () => {
  const value = 'a = <<EOT\nEOT\nEOT\nError: Cycle: secret.a, secret.b';
  const { errors, plan } = printoutOf(
    `# x_y.a will be created\n+ resource "x_y" "a" {\n+ a = <<-EOT\n${value}\nEOT\n+ b = (known after apply)\n}`,
  );
  expect([errors, plan.changes]).toEqual([[], [{ address: 'x_y.a', action: 'create', unknown: ['b'] }]]);
});

test('a resource without its heading is a plan that is cut off', () => {
  expect(printoutOf('-/+ resource "x_y" "a" {', '      ~ b = 1 -> 2 # forces replacement', '    }').plan).toMatchObject(
    {
      changes: [{ address: 'x_y.a', action: 'delete-create', forcedBy: ['b'] }],
      isCutOff: true,
    },
  );
});

test.each([
  ['x_y.***', 'x_y.MASKED'],
  ['module.a-***.x_y.b[***]', 'module.a-MASKED.x_y.b["***"]'],
  ['x_y.a["***"]', 'x_y.a["***"]'],
])('%s keeps its change', (masked, address) => {
  expect(printoutOf(`  # ${masked} will be destroyed`).plan.changes).toEqual([{ address, action: 'delete' }]);
});

test('of two such resources with one name, the replacement is kept', () => {
  const lines = [
    '-/+ resource "x_y" "a" {',
    '      ~ b = 1 -> 2 # forces replacement',
    '    }',
    '  + resource "x_y" "a" {}',
  ];
  expect(printoutOf(...lines).plan.changes).toMatchObject([{ action: 'delete-create' }]);
});

test('a plan of Terraform 0.11 is read', () => {
  const text = `Terraform will perform the following actions:

-/+ module.m.x_y.a[1] (new resource required)
      id:          "secret" => <computed> (forces new resource)
      name:        "secret" => "secret-2" (forces new resource)
      size:        "1" => "1"
      tags.secret: "" => "secret"

  - x_y.b.0

Plan: 1 to add, 0 to change, 2 to destroy.`;
  const replaced = { action: 'delete-create', reason: 'replace_because_cannot_update', forcedBy: ['name'] };
  expect(printoutOf(text).plan).toEqual({
    changes: [
      { address: 'module.m.x_y.a[1]', ...replaced, differs: ['name', 'tags'], unknown: ['id'] },
      { address: 'x_y.b[0]', action: 'delete' },
    ],
  });
  expect(inputKind(text)).toBe('printed');
});

test.each([
  `Error: local-exec provisioner error\n${PLACE}\nError running command 'sleep 9': signal: killed. Output:`,
  `Error: creating a thing\n${PLACE}\nOriginal Error: context canceled`,
  'Error: execution halted',
  'Error: Request cancelled',
])('%j is an interruption, in which no step failed', (error) => {
  const transcript = readPrinted(`x_y.a: Creating...\n\n${error}`);
  expect(parseTranscript('', printTranscript(transcript)).printouts).toMatchObject([
    { errors: [{ cause: 'interrupted' }], run: { isInterrupted: true, steps: [{ outcome: 'unfinished' }] } },
  ]);
});

test("a command's own output is no interruption, nor is a signal that came too late", () => {
  const error = `Error: local-exec provisioner error\n${PLACE}\nError running command 'a': exit status 1. Output: context canceled`;
  expect(printoutOf(error).errors).toMatchObject([{ cause: 'provisioner-failed' }]);
  expect(printoutOf('x_y.a: Creating...', 'Interrupt received.').run.isInterrupted).toBe(true);
  expect(printoutOf('x_y.a: Creating...', 'Interrupt received.', DONE).run.isInterrupted).toBeUndefined();
});

const POWERSHELL = String.raw`terraform.exe : $&
At C:\work\deploy.ps1:4 char:1
+ terraform apply 2>&1 > apply.log
+ ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    + CategoryInfo          : NotSpecified: ($&:String) [], Remote
   Exception
    + FullyQualifiedErrorId : NativeCommandError
 `;

test.each(['plain.txt', 'coloured.txt'])('%s says the same through PowerShell, doubled, or in a field', (name) => {
  const text = uncoloured(recordedLog(name));
  const asField = (line) => `level=debug msg=${JSON.stringify(line)}`;
  expect(readPrinted(text.replace(/^(?:╷|Error: .*)$/m, POWERSHELL))).toEqual(readPrinted(text));
  expect(readPrinted(text.replaceAll('\n', '\n\n'))).toEqual(readPrinted(text));
  expect(readPrinted(text.split('\n').map(asField).join('\n'))).toEqual(readPrinted(text));
});

test.each([
  ['ValidationException: Name must not end with a dot.', 'other'],
  ['InvalidParameterValue: The password must be at least 8 characters.', 'other'],
  ['ValidationException: The role cannot be assumed, and must not be empty.', 'not-permitted'],
])('%s is %s', (message, cause) => {
  expect(printoutOf(`Error: creating a thing: ${message}\n${PLACE}`).errors).toMatchObject([{ cause }]);
});
