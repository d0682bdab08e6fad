import { expect, test } from 'vitest';
import { readState } from './state.js';

const stateOf = (instance, fields = { provider: 'provider["t"]' }) =>
  JSON.stringify({
    version: 4,
    resources: [{ mode: 'managed', type: 't', name: 'a', instances: [instance], ...fields }],
  });

test('the dependencies that a refresh took out are kept apart', () => {
  const { objects } = readState(stateOf({ dependencies: ['t.b'] }), stateOf({ dependencies: ['t.b', 't.old'] }));
  expect(objects).toMatchObject([{ address: 't.a', dependencies: ['t.b'], formerDependencies: ['t.old'] }]);
});

test('OpenTofu names the provider on each instance where that has `for_each`', () => {
  const { objects, gaps } = readState(stateOf({ index_key: 'x', provider: 'provider["t"].each["x"]' }, {}));
  expect(objects).toMatchObject([{ address: 't.a["x"]', provider: 'provider["t"].each' }]);
  expect(gaps).toEqual([]);
});
