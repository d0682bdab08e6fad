import { applyEdits, createEditBuilder, finishEdits } from '../analysis/editing/index.js';
import { buildConfiguration } from '../parser/index.js';

/** The text of `main.tf` after `change` has filled a builder. `change` finds blocks by their addresses. */
export function edited(text, change) {
  const files = new Map([['main.tf', text]]);
  const { module } = buildConfiguration(files).root;
  const builder = createEditBuilder(files);
  change({ builder, module, blockAt: (address) => module.declarations.get(address).block });
  return applyEdits(files, finishEdits(builder)).get('main.tf');
}
