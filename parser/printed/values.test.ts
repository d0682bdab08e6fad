import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WRAPPINGS } from '../../testing/logs.js';
import { keptOf } from '../index.js';
import { printTranscript, readPrinted } from './index.js';

/** Lines that would mean something, if they were Terraform's own. */
const LOOKALIKES = [
  'secret',
  '',
  'EOT',
  '}',
  '    }',
  '# secret.a will be created',
  '  # secret.a must be replaced',
  '  # (moved from secret.b)',
  '  + resource "secret" "a" {',
  'secret = (known after apply)',
  '~ secret = 1 -> 2 # forces replacement',
  'secret.a: Creating...',
  'secret.a: Creation complete after 1s [id=secret]',
  '10:00:00 secret.a: Creating...',
  'Error: secret',
  'Error: Cycle: secret.a, secret.b',
  '│ Error: Cycle: secret.a, secret.b',
  '  with secret.a,',
  '  on secret.tf line 1:',
  'EOT,',
  '  on secret.tf line 1, in resource "secret" "a":',
  'Plan: 9 to add, 0 to change, 0 to destroy.',
  'Ran Plan for dir: `secret` workspace: `default`',
  '/secret is a dependency of /secret but detected no outputs',
];

const indented = (lines, margin) => lines.map((line) => margin + line).join('\n');

function logWith(value, isBoxed) {
  const printed = (lines) => (isBoxed ? `╷\n${indented(lines, '│ ')}\n╵` : lines.join('\n'));
  const place = (name) => ['', `  on main.tf line 2, in resource "x_y" "${name}":`, '   2:   a = 1', '', 'secret'];
  const id = ['secret', ...value, 'secret'].join('\n');
  const quoted = JSON.stringify(value.join('\n'));
  const word = value.includes('EOT') ? 'EOT_' : 'EOT';
  const error = [
    'Error: local-exec provisioner error',
    '',
    '  with x_y.b,',
    '  on main.tf line 1, in resource "x_y" "b":',
    `   1:   command = ${quoted}`,
    '',
    `Error running command 'secret': exit status 1. Output: secret`,
    ...value,
  ];
  return `Terraform will perform the following actions:

  # x_y.a must be replaced
-/+ resource "x_y" "a" {
      ~ line = ${quoted} -> "secret" # forces replacement
      ~ map  = {
          ~ "secret"   = "secret" -> (known after apply)
          + secret_key = <<-EOT
${indented(value, ' '.repeat(16))}
            EOT
        }
      ~ json = jsonencode(
          ~ {
              + secret = [
                  + ${quoted},
                ]
            }
        )
      ~ text = <<-EOT
${indented(value, '          + ')}
${indented(value, ' '.repeat(12))}
        EOT
    }

Plan: 1 to add, 0 to change, 1 to destroy.

Changes to Outputs:
  + secret = <<-EOT
${indented(value, ' '.repeat(8))}
    EOT
x_y.a: Destroying... [id=${id}]
x_y.a: Still destroying... [id=${id}, 10s elapsed]
x_y.a: Destruction complete after 0s
x_y.a: Creating...
x_y.a: Creation complete after 0s [id=${id}]
x_y.b: Creating...
${indented(value, 'x_y.b (local-exec): ')}

${printed(['Error: Resource postcondition failed', ...place('a'), ...value])}

${printed(error)}

$ terraform apply
Apply complete! Resources: 0 added, 0 changed, 0 destroyed.

Outputs:

secret_line = ${quoted}
secret_text = <<${word}
${value.join('\n')}
${word}
secret_map = {
  "secret" = <<-${word}
${indented(value, '  ')}
  ${word}
  "secrets" = tolist([
    <<-${word}
${indented(
  value.filter((line) => line !== 'EOT,'),
  '    ',
)}
    ${word},
  ])
}
`;
}

// These two cannot show where a line of a value begins.
const WHOLE_LINES = Object.entries(WRAPPINGS).filter(([name]) => !name.startsWith('a terminal'));

test('no value is kept, and none is taken for what it looks like', () => {
  const values = fc.array(fc.constantFrom(...LOOKALIKES), { minLength: 1, maxLength: 8 });
  const property = fc.property(values, fc.boolean(), fc.constantFrom(...WHOLE_LINES), (value, isBoxed, [, wrap]) => {
    const text = wrap(logWith(value, isBoxed));
    const kept = printTranscript(readPrinted(text));
    expect(kept + keptOf('log.txt', text)).not.toContain('secret');
    expect(kept).toBe(printTranscript(readPrinted(wrap(logWith(['plain'], isBoxed)))));
  });
  fc.assert(property, { seed: 22, numRuns: 1500 });
});
