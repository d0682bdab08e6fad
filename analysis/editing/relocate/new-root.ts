import { isJsonPath, isOverridePath, type Configuration, type Module } from '../../../parser/index.js';
import type { EditBuilder } from '../edit-builder.js';
import { appendToFiles, fileFor, type Arrival } from './arrival.js';
import { settingsBlocks, type Backend } from './backend.js';
import type { Selection } from './selection.js';
import { settingsText } from './settings.js';

/** A new root's `terraform` block, for the file that has the first one's. */
export function newSettings(
  configuration: Configuration,
  module: Module,
  selection: Selection,
  backend: Backend | undefined,
): Arrival[] {
  const file = settingsBlocks(module).find((block) => !isJsonPath(block.file) && !isOverridePath(block.file))?.file;
  return settingsText(configuration, module, selection, backend).map((text) => ({ type: 'terraform', text, file }));
}

export function writeNewRoot(builder: EditBuilder, root: string, arrivals: readonly Arrival[]): void {
  const isTofu = arrivals.some(({ file }) => file?.endsWith('.tofu'));
  const rankOf = ({ type }: Arrival): number => ['provider', 'terraform'].indexOf(type);
  const inOrder = arrivals.toSorted((a, b) => rankOf(b) - rankOf(a));
  appendToFiles(builder, inOrder, (arrival) => fileFor(arrival, root, isTofu));
}
