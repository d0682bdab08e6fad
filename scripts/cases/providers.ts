// Tells the cases that need only local providers from those that need a cloud's.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `.ci/run` installs these, but for `terraform`, which is built in. */
export const LOCAL_PROVIDERS = new Set(['archive', 'cloudinit', 'local', 'null', 'random', 'terraform', 'time', 'tls']);

const PROVIDER_OF_BLOCK = /^\s*(?:resource|data|ephemeral|provider)\s+"([a-z\d]+)/gm;

/** Of every file, since a step may copy any of them over a `.tf` file. */
export function textsIn(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
}

/** Goes by the text, since Terraform lists no providers until `init` has fetched them or their modules. */
export function cloudProvidersIn(folder: string): string[] {
  const blocks = textsIn(folder).flatMap((text) => [...text.matchAll(PROVIDER_OF_BLOCK)]);
  const providers = new Set(blocks.map(([, name = '']) => name));
  return [...providers].filter((name) => !LOCAL_PROVIDERS.has(name));
}
