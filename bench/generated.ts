import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const RESOURCES_PER_MODULE = 30;
const CALLS_PER_ROOT = 3;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function write(path: string, blocks: readonly string[]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${blocks.join('\n\n')}\n`);
}

function terraform(cwd: string, ...args: string[]): void {
  execFileSync('terraform', args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** A copy that is ready for `terraform graph`, so that `init` writes nothing into the given tree. */
export function initialisedCopy(tree: string, copy: string): string {
  cpSync(tree, copy, { recursive: true });
  terraform(copy, 'init', '-input=false', '-backend=false');
  return copy;
}

/** Leaves `tfplan` in a generated tree. It has only `terraform_data`, so no provider is called. */
export function savePlan(tree: string): string {
  terraform(tree, 'init', '-input=false');
  terraform(tree, 'plan', '-input=false', '-out=tfplan');
  return join(tree, 'tfplan');
}

function sharedModule(): string[] {
  const parts = range(RESOURCES_PER_MODULE).map((index) => {
    const parent = index ? `terraform_data.part_${index >> 1}.id` : 'var.upstream';
    return `resource "terraform_data" "part_${index}" {\n  input = { name = "\${var.name}-${index}", parent = ${parent} }\n}`;
  });
  const output = `output "id" {\n  value = terraform_data.part_${RESOURCES_PER_MODULE - 1}.id\n}`;
  return ['variable "name" {}', 'variable "upstream" {}', ...parts, output];
}

function rootModule(root: number, modules: number): string[] {
  return range(CALLS_PER_ROOT).map((call) => {
    const source = `../../modules/service_${(root * CALLS_PER_ROOT + call) % modules}`;
    const upstream = call ? `module.call_${call - 1}.id` : 'null';
    return `module "call_${call}" {\n  source = "${source}"\n  name = "stack-${root}"\n  upstream = ${upstream}\n}`;
  });
}

/** Roots that each call three of the shared modules. Returns the roots' folders. */
export function writeRepository(folder: string, roots: number, modules: number): string[] {
  for (const index of range(modules)) write(join(folder, `modules/service_${index}/main.tf`), sharedModule());
  return range(roots).map((index) => {
    const root = join(folder, `stacks/stack_${index}`);
    write(join(root, 'main.tf'), rootModule(index, modules));
    return root;
  });
}

/** The example stack of 25 AWS objects, under a provider name of the caller's choice. */
export function writeWebStack(folder: string, provider: string): string {
  const text = readFileSync('web/session/examples/web-stack/main.tf', 'utf8');
  write(join(folder, 'main.tf'), [text.replaceAll(/\baws(?=[_"\s])/g, provider)]);
  return folder;
}
