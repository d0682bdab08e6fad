import { spanOf, stepKey, type GraphNode, type Reference } from '../../../parser/index.js';
import { argumentText, attributesIn, referencesIn, replace } from '../../editing/index.js';
import { unfit } from '../unfit.js';
import { liftArgument, targetOf, writtenArgument, type Hoist } from './lift.js';
import { unfitAsLookup, usageOf } from './usage.js';

/**
 * `for_each = TYPE.NAME`: the reader repeats over the target's own collection instead, which has the same keys, and
 * each `each.value.ARGUMENT` becomes the value that was written. Returns the first argument that is read.
 */
export function repeatOverKeys(hoist: Hoist, node: GraphNode, reference: Reference): string {
  const { builder, reader } = hoist;
  const target = targetOf(reader.module, reference);
  replace(
    builder,
    reference,
    argumentText(builder.files, target.block, 'for_each') ?? unfit('the target has no `for_each`'),
  );
  const names = attributesIn(reader.declaration.block).flatMap((holder) =>
    referencesIn(holder.value)
      .filter(({ root, steps }) => root === 'each' && stepKey(steps[0]) === 'value')
      .map((syntax) => {
        const { attribute, used } =
          writtenArgument(target, syntax.steps.slice(1)) ?? unfit('the configuration does not determine the value');
        const use: Reference = {
          ...reference,
          ...spanOf(holder.file, syntax),
          syntax,
          holder,
          attribute: holder.name,
          role: 'argument',
        };
        if (usageOf(hoist, node, use) === 'lookup') unfitAsLookup();
        const { code, perInstance } = liftArgument(hoist, target, attribute);
        replace(
          builder,
          { ...use, end: syntax.steps[used]?.end ?? syntax.end },
          perInstance ? `${code}[each.key]` : code,
        );
        return attribute.name;
      }),
  );
  return names[0] ?? unfit('it may use the keys to look the target up');
}
