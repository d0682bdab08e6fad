import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Files } from '../../parser/index.js';
import { writeFiles } from '../scratch-folder.js';
import type { Trial } from './specimen.js';

/** The configuration and variable files under a folder. */
export function sourcesIn(folder: string): Files {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const sources = entries.filter((entry) => entry.isFile() && /\.tf(vars)?$/.test(entry.name));
  const paths = sources.map((entry) => join(entry.parentPath, entry.name)).sort();
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/** Terraform loads this file last, so it wins over the project's own. */
export function writeValues(root: string, values: Trial['values']): void {
  writeFileSync(join(root, 'zz.auto.tfvars.json'), JSON.stringify(values));
}

export function writeInputs(folder: string, { root, values, data }: Trial): void {
  writeFiles(folder, data);
  writeValues(join(folder, root), values);
}
