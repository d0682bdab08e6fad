import { isConfigurationPath } from '../../parser/index.js';
import type { Inputs } from './inputs.js';

/** In format 1, a `.tf` file that opens with a brace is JSON. In format 2, as in Terraform, it is an error. */
function isJsonInDisguise(path: string, text: string): boolean {
  return isConfigurationPath(path) && !path.endsWith('.json') && /^\s*\{/.test(text);
}

export function migrateFormat1(inputs: Inputs): Inputs {
  const { files, simulation } = inputs;
  const newPaths = new Map<string, string>();
  for (const [path, text] of files) {
    if (!isJsonInDisguise(path, text)) continue;
    let free = `${path}.json`;
    // A prefix keeps an override file one.
    while (files.has(free)) free = free.replace(/[^/]*$/, '_$&');
    newPaths.set(path, free);
  }
  const moved = (path: string): string => newPaths.get(path) ?? path;
  return {
    ...inputs,
    files: new Map([...files].map(([path, text]) => [moved(path), text])),
    simulation: simulation.map((step) => ({
      ...step,
      edits: step.edits.map((edit) => ({ ...edit, file: moved(edit.file) })),
    })),
  };
}
