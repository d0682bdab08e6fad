import { unzipSync } from 'fflate';
import { PLAN_COMMAND } from '../plan-input.js';
import { checkSize, decodeText, InputError, joinPath, type Files } from '../source/index.js';
import { createModuleLoader, declarationsOfKind, LOCK_FILE } from '../terraform/index.js';
import { readChanges } from './changes.js';
import { distinctGaps } from './gaps.js';
import type { PlanOutline, PlanProgram } from './model.js';
import { OUTLINE_FILE, printOutline } from './outline.js';
import { readSource } from './source.js';
import { readState } from './state.js';
import { dataOf, variablesToGive } from './variables.js';

const isNeeded = (name: string): boolean =>
  ['tfplan', 'tfstate', 'tfstate-prev', LOCK_FILE].includes(name) || name.startsWith('tfconfig/');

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

/** Each program writes the plan's lock file anew, under a heading that names its own `init`. */
function programOf(lockFile: Uint8Array = new Uint8Array()): PlanProgram {
  return /^#.*"tofu init"/.test(decodeText(lockFile)) ? 'tofu' : 'terraform';
}

function defaultsIn(files: Files, root: string): Map<string, unknown> {
  const defaults = new Map<string, unknown>();
  for (const { name, block } of declarationsOfKind(createModuleLoader(files).load(root), 'variable')) {
    const written = block.attributes.get('default');
    if (written) defaults.set(name, dataOf(written.value));
  }
  return defaults;
}

function readEntries(name: string, entries: Readonly<Record<string, Uint8Array>>, automaticFiles?: Files): Files {
  const { tfplan, tfstate, 'tfstate-prev': previous } = entries;
  if (!tfplan || !tfstate) throw new InputError(`${name} is a zip, and no plan file. If it holds one, unzip it first.`);
  const program = programOf(entries[LOCK_FILE]);
  const { given, ...planned } = readChanges(name, tfplan, program);
  const state = readState(decodeText(tfstate), previous && decodeText(previous));
  const { root, files } = readSource(entries);
  const defaults = given.size ? defaultsIn(files, root) : new Map<string, unknown>();
  const outline: PlanOutline = {
    unknotPlan: 1,
    form: 'file',
    program,
    // Away from its folder, a variable that was set to its default may have been overriding a file.
    variables: variablesToGive(given, automaticFiles ? defaults : new Map(), automaticFiles),
    setVariables: variablesToGive(given, defaults),
    ...planned,
    gaps: distinctGaps([...planned.gaps, ...state.gaps]),
    objects: state.objects,
  };
  return files.set(joinPath(root, OUTLINE_FILE), printOutline(outline));
}

/**
 * The source in a binary plan, with the plan's outline beside its root module. `automaticFiles` are the variable files
 * that Terraform loads by itself, if the plan's folder is at hand.
 */
export function readPlanFile(name: string, bytes: Uint8Array, automaticFiles?: Files): Files {
  try {
    return readEntries(name, unzip(bytes), automaticFiles);
  } catch (error) {
    // A library's own message may quote a value.
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} is a plan file that is cut off or damaged. Copy it again as a binary file, or make it anew with \`${PLAN_COMMAND}\`.`,
    );
  }
}
