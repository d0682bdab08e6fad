import { expect, test } from 'vitest';
import { readQuotation } from './quotation.js';

const errorIn = (text) => readQuotation(text)?.printouts[0].errors[0];

test.each([
  ['│ When expanding the plan for\n│ x_y.a to include new values learned so far', 'inconsistent-plan', 'x_y.a'],
  ['googleapi: Error 404: the network was not found', 'not-found', undefined],
  ['Error applying plan:\n\n1 error(s) occurred:\n\n* x_y.a: Error attaching it: NoSuchEntity', 'not-found', 'x_y.a'],
  ['x_y.a: Error creating it: it already exists', 'already-exists', 'x_y.a'],
])('%j is an error', (text, cause, address) => {
  expect(errorIn(text)).toMatchObject({ cause, address });
});

test.each(['The bucket was not found.', 'No results today', 'echo "no such file or directory"'])(
  '%j is none',
  (text) => {
    expect(errorIn(text)).toBeUndefined();
  },
);
