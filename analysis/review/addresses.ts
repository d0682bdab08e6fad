import { printKey, type Declared, type InstanceKey } from '../../parser/index.js';
import { ANY_INDEX, ANY_NAME, type Instance, type Key, type Step } from './model.js';

export const isListedKey = (key: Key): key is InstanceKey | undefined => typeof key !== 'symbol';

export const isListedAddress = (steps: readonly Step[]): boolean => steps.every(({ key }) => isListedKey(key));

/** As Terraform prints it, without the keys that cannot be told. */
export const printSteps = (steps: readonly Step[]): string =>
  steps.map(({ name, key }) => name + (isListedKey(key) ? printKey(key) : '')).join('.');

/** Tells every instance of a revision from every other. */
export const identityOf = (steps: readonly Step[]): string =>
  steps
    .map(({ name, key }) => name + (isListedKey(key) ? printKey(key) : `[${key === ANY_INDEX ? '#' : '*'}]`))
    .join('.');

/** The id of the block. */
export const declaredOf = ({ module, declaration }: Instance): Declared => ({ scope: module.scope, declaration });

const sortOf = (key: Key): Key => (typeof key === 'number' ? ANY_INDEX : typeof key === 'string' ? ANY_NAME : key);

/** Whether two addresses of one block may name the same instance. */
export function mayBeSame(a: readonly Step[], b: readonly Step[]): boolean {
  return a.every(({ key }, i) => {
    const other = b[i]?.key;
    return isListedKey(key) && isListedKey(other) ? key === other : sortOf(key) === sortOf(other);
  });
}
