import { expect, test } from 'vitest';
import { duration } from './duration.js';

test.each([
  [0, '0 s'],
  [4.4, '4 s'],
  [59.6, '1 min'],
  [125, '2 min 5 s'],
  [3600, '1 h'],
  [3790, '1 h 3 min'],
  [7199, '2 h'],
])('%d seconds read as %s', (seconds, text) => {
  expect(duration(seconds)).toBe(text);
});
