import { expect, test } from 'vitest';
import { CONTAINER_TYPES } from './containers.js';
import { bundledSchema, bundledTypes } from '../../testing/schemas.js';

const hasArgument = (types, name) =>
  bundledTypes('resource').some((type) => types.test(type) && bundledSchema('resource', type).has(name));

test.each(CONTAINER_TYPES)('$types and its contents have the arguments of their row', ({ types, name, contents }) => {
  expect(hasArgument(types, name[0])).toBe(true);
  expect(contents.filter((content) => !hasArgument(content.types, content.path[0]))).toEqual([]);
});
