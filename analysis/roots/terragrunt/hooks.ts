import { gap, isConfigurationPath, type Diagnostic } from '../../../parser/index.js';
import type { Layer } from './layer.js';
import type { Section } from './model.js';
import { itemsIn, piecesOf } from './sections.js';

function namesConfiguration(hook: Section): boolean {
  const command = itemsIn(hook.get('execute')).map((item) =>
    piecesOf(item)
      .map((piece) => piece ?? '_')
      .join(''),
  );
  return command.flatMap((text) => text.split(/[\s"';>]+/)).some(isConfigurationPath);
}

/** No hook is run, and one that names a `.tf` file may well put it there. */
export function hookGaps({ hooks }: Layer): Diagnostic[] {
  const message =
    'This hook is not run here, and may write the configuration that it names. A `generate` block could be read.';
  return [...hooks.values()].filter(namesConfiguration).map(({ span }) => gap('warning', message, span));
}
