import type { Configuration, Declared } from '../../parser/index.js';
import { repetitionArgument } from '../editing/index.js';
import { repetitionAttribute } from '../predict/index.js';
import { repetitionText } from '../refactors/index.js';

/** How the user names the target's instance that goes with each of its own. Undefined where there may be none. */
export function matchingInstance(configuration: Configuration, user: Declared, target: Declared): string | undefined {
  const { address, block } = target.declaration;
  if (!repetitionAttribute(target.declaration)) return address;
  const repetition = repetitionArgument(block);
  if (!repetition || repetitionText(configuration, user) !== repetitionText(configuration, target)) return undefined;
  return `${address}[${repetition.name === 'count' ? 'count.index' : 'each.key'}]`;
}
