// What `import` and `removed` blocks say.
import { derivedOf, headerSpan, withoutInstanceKeys, type Configuration, type Span } from '../../parser/index.js';
import { lifecycleOf, sourceText } from '../editing/index.js';
import { isListedAddress, printSteps } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import type { Step } from './model.js';

export interface Removal {
  readonly span: Span;
  readonly forgets: boolean;
}

function findRemovals({ scopes, files }: Configuration): Map<string, Removal> {
  const removals = new Map<string, Removal>();
  for (const { module, prefix } of scopes.values()) {
    const blocks = module?.files.flatMap(({ parsed }) => parsed.blocks.filter(({ type }) => type === 'removed'));
    for (const block of blocks ?? []) {
      const from = block.attributes.get('from');
      const destroy = lifecycleOf(block)?.attributes.get('destroy')?.value;
      const written = from ? sourceText(files, { ...from.value, file: from.file }) : '';
      const forgets = destroy?.kind === 'literal' && destroy.value === false;
      removals.set(prefix + withoutInstanceKeys(written.replace(/^"|"$|\s/g, '')), {
        span: headerSpan(block),
        forgets,
      });
    }
  }
  return removals;
}

/** The `removed` block that names the block at these steps, or a call around it. */
export function removalOf(
  configuration: Configuration,
  steps: readonly { readonly name: string }[],
): Removal | undefined {
  const removals = derivedOf(configuration, findRemovals);
  return steps.map((_, i) => removals.get(pathOf(steps.slice(0, i + 1)))).find(Boolean);
}

/** By address. One whose key is computed is there by its block's id and `[]`. */
function findImports({ scopes, files }: Configuration): Map<string, Span> {
  const imports = new Map<string, Span>();
  for (const { module, prefix } of scopes.values()) {
    for (const { block, to } of module?.imports ?? []) {
      const target = block.attributes.get('to');
      const written = target ? sourceText(files, { ...target.value, file: target.file }) : '';
      const isComputed = !!prefix || /\[[^"\d]|\$\{|^"/.test(written);
      imports.set(isComputed ? `${prefix}${to}[]` : written, headerSpan(block));
      imports.set(`${prefix}${to}[?]`, headerSpan(block));
    }
  }
  return imports;
}

/** The `import` block that names the instance, or may. */
export function importOf(configuration: Configuration, steps: readonly Step[]): Span | undefined {
  const imports = derivedOf(configuration, findImports);
  const computed = imports.get(pathOf(steps) + (isListedAddress(steps) ? '[]' : '[?]'));
  return imports.get(printSteps(steps)) ?? computed;
}
