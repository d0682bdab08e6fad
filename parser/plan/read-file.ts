import { unzipSync } from 'fflate';
import { PLAN_COMMAND } from '../plan-input.js';
import { checkSize, decodeText, InputError, joinPath, type Files } from '../source/index.js';
import { readChanges } from './changes.js';
import { OUTLINE_FILE, printOutline } from './outline.js';
import { readSource } from './source.js';
import { readStoredObjects } from './state.js';

const isNeeded = (name: string): boolean => name === 'tfplan' || name === 'tfstate' || name.startsWith('tfconfig/');

/** Sizes are checked before anything is inflated, and no entry grows past the size that it states. */
function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  let [count, size] = [0, 0];
  return unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (isNeeded(name)) checkSize(++count, (size += originalSize));
      return isNeeded(name);
    },
  });
}

function readEntries(name: string, entries: Readonly<Record<string, Uint8Array>>): Files {
  const { tfplan, tfstate } = entries;
  if (!tfplan || !tfstate) throw new InputError(`${name} is a zip, and no plan file. If it holds one, unzip it first.`);
  const planned = readChanges(name, tfplan);
  const objects = readStoredObjects(decodeText(tfstate));
  const { root, files } = readSource(entries);
  return files.set(joinPath(root, OUTLINE_FILE), printOutline({ unknotPlan: 1, form: 'file', ...planned, objects }));
}

/** The source in a binary plan, with the plan's outline beside its root module. */
export function readPlanFile(name: string, bytes: Uint8Array): Files {
  try {
    return readEntries(name, unzip(bytes));
  } catch (error) {
    // A library's own message may quote a value.
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} is a plan file that is cut off or damaged. Copy it again as a binary file, or make it anew with \`${PLAN_COMMAND}\`.`,
    );
  }
}
