import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PARALLELISM = 10;
const INSTANCES = 10;
/** Each block waits for the one this many before it, so that some are always ready together. */
const CHAINS = 20;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const nameOf = (index: number): string => `part_${Math.floor(index / INSTANCES)}`;
const addressOf = (index: number): string => `terraform_data.${nameOf(index)}[${index % INSTANCES}]`;

function block(index: number): string {
  const earlier = `terraform_data.part_${index - CHAINS}`;
  const wait = index % 2 ? `depends_on = [${earlier}]` : `input = ${earlier}[0].id`;
  return `resource "terraform_data" "part_${index}" {\n  count = ${INSTANCES}\n  ${index < CHAINS ? '' : wait}\n}\n`;
}

function change(index: number): string {
  return `  # ${addressOf(index)} will be created
  + resource "terraform_data" "${nameOf(index)}" {
      + id     = (known after apply)
      + input  = {
          + name = "name-${index}"
          + text = <<-EOT
                first
                second
            EOT
        }
      + output = (known after apply)
    }
`;
}

function wave(number: number): string {
  const indexes = range(PARALLELISM).map((offset) => number * PARALLELISM + offset);
  return [
    ...indexes.map((index) => `${addressOf(index)}: Creating...`),
    ...indexes.map((index) => `${addressOf(index)}: Still creating... [00m10s elapsed]`),
    ...indexes.map((index) => `${addressOf(index)}: Creation complete after 12s [id=id-${index}]`),
  ].join('\n');
}

/** A root module, and beside it the log of its first apply, with the plan. */
export function writeLog(folder: string, changes: number): { readonly root: string; readonly log: string } {
  const [root, log] = [join(folder, 'root'), join(folder, 'apply.log')];
  mkdirSync(root, { recursive: true });
  writeFileSync(
    join(root, 'main.tf'),
    range(changes / INSTANCES)
      .map(block)
      .join('\n'),
  );
  const parts = [
    'Terraform will perform the following actions:\n',
    range(changes).map(change).join('\n'),
    `Plan: ${changes} to add, 0 to change, 0 to destroy.`,
    range(changes / PARALLELISM)
      .map(wave)
      .join('\n'),
    `\nApply complete! Resources: ${changes} added, 0 changed, 0 destroyed.\n`,
  ];
  writeFileSync(log, parts.join('\n'));
  return { root, log };
}
