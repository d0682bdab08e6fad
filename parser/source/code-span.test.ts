import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printKey } from '../address/index.js';
import { codeSpan, splitCode } from './code-span.js';

const awkward = fc.string({ unit: fc.constantFrom('`', ' ', 'a', '"', '[', ']', '\\'), minLength: 1 });

test('a backtick in a key does not end its address', () => {
  fc.assert(
    fc.property(awkward, (key) => {
      const address = `t.a${printKey(key)}`;
      expect(splitCode(`\`${address}\` needs \`t.b\`.`)).toEqual(['', address, ' needs ', 't.b', '.']);
    }),
  );
});

test('any text comes back from its code span', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      expect(splitCode(`No ${codeSpan(text)} in \`t.b\``)).toEqual(['No ', text, ' in ', 't.b', '']);
    }),
  );
});

test('a backtick without a partner is text', () => {
  expect(splitCode('`a` and ` b')).toEqual(['', 'a', ' and ` b']);
});
