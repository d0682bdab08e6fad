import fc from 'fast-check';
import { test } from 'vitest';
import { fuzzProperties } from '../../testing/fuzzing.js';

// `npm run fuzz` sets both, for a long run from a new seed.
const { FUZZ_RUNS = 300, FUZZ_SEED = 1 } = process.env;

test.for(Object.entries(fuzzProperties()))(
  'mutated %s never throws or points outside its file',
  { timeout: FUZZ_RUNS * 400 },
  ([, property]) => fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS) }),
);
