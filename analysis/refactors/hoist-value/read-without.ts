import { spanOf, stepKey, type Reference } from '../../../parser/index.js';
import {
  isGuarded,
  prefixOf,
  repetitionArgument,
  rewritten,
  stepsAfter,
  unwrap,
  type Replacement,
} from '../../editing/index.js';
import { unfit } from '../unfit.js';
import { build } from './build.js';
import { liftArgument, overInstances, targetOf, writtenArgument, type Hoist, type Substitute } from './lift.js';

/** What to write in place of a reference to a resource's attribute, so that it no longer waits for the resource. */
export function readWithout(hoist: Hoist, reference: Reference, variables: readonly Replacement[] = []): Substitute {
  const target = targetOf(hoist.reader.module, reference);
  const steps = stepsAfter(reference);
  const selector = repetitionArgument(target.block) ? steps[0] : undefined;
  const rest = steps.slice(selector ? 1 : 0);
  if (selector?.kind === 'attribute' || stepKey(rest[0]) === undefined) unfit('the whole object is read');
  const attribute = String(stepKey(rest[0]));
  const written = writtenArgument(target, rest);
  const lifted = written ? liftArgument(hoist, target, written.attribute) : build(hoist, target, attribute);
  const used = (selector ? 1 : 0) + (written?.used ?? 1);
  if (selector?.kind === 'splat' && used < steps.length) unfit('a part of each value is read');
  // Under `try` or `can`, an instance that does not exist must still fail, so that the fallback is taken.
  const spreads = !!selector && !lifted.perInstance && (selector.kind === 'splat' || isGuarded(reference));
  const code = spreads ? overInstances(hoist, target, lifted.code) : lifted.code;
  const key =
    selector?.kind === 'index' && (lifted.perInstance || spreads)
      ? `[${rewritten(hoist.knot.configuration.files, spanOf(reference.file, unwrap(selector.key)), variables)}]`
      : '';
  return { ...prefixOf(reference, used), text: code + key, lifted, attribute };
}
