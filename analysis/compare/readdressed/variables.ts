// Which variables pass their values on as they are.
import type { Run } from '../../predict/index.js';
import type { Readdressing } from '../sides.js';
import { AS_COLLECTION, type Side } from '../terms/index.js';
import { createConverter, typeCode } from './conversions.js';
import type { Matching } from './matching.js';

function convertedIn(run: Run): Side['conversionBy'] {
  const conversionOf = createConverter(run);
  return (variable) => {
    const conversion = conversionOf(variable);
    if (conversion === 'none') return undefined;
    return conversion === 'form' ? AS_COLLECTION : `as ${typeCode(run, variable.declaration)}`;
  };
}

export function exactConversions({ before, after }: Matching): Pick<Readdressing, 'oldTypes' | 'newTypes'> {
  return { oldTypes: convertedIn(before.run), newTypes: convertedIn(after.run) };
}
