import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, editsBetween, offsetBefore, overlap, rebased } from './text-edits.js';

const filesWith = (text) => new Map([['a.tf', text]]);
const edit = (start, end, text, file = 'a.tf') => ({ file, start, end, text });
const texts = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\uFEFF', '😀'), maxLength: 20 });

test('edits apply in any order, may make a file, and leave the original alone', () => {
  const files = filesWith('one two');
  const after = applyEdits(files, [edit(4, 7, '2'), edit(0, 0, 'new', 'b.tf'), edit(0, 3, '1')]);
  expect(Object.fromEntries(after)).toEqual({ 'a.tf': '1 2', 'b.tf': 'new' });
  expect(files).toEqual(filesWith('one two'));
});

test.each([
  ['overlap', [edit(0, 2, ''), edit(1, 3, '')]],
  ['reach past the end', [edit(2, 4, '')]],
  ['end before they start', [edit(2, 1, '')]],
])('edits that %s are refused', (_, edits) => {
  expect(() => applyEdits(filesWith('abc'), edits)).toThrow('does not fit a.tf');
});

test('the edits between two texts turn one into the other', () => {
  const property = fc.property(texts.map(filesWith), texts.map(filesWith), (before, after) => {
    expect(applyEdits(before, editsBetween(before, after))).toEqual(after);
  });
  fc.assert(property, { seed: 1 });
});

test('a rebased edit does after another what it would have done beside it', () => {
  const files = filesWith('0123456789');
  const edits = fc
    .tuple(fc.nat(7), fc.integer({ min: 1, max: 3 }), texts)
    .map(([at, length, text]) => edit(at, at + length, text));
  const property = fc.property(edits, edits, (first, second) => {
    fc.pre(!overlap(first, second));
    const inTurn = applyEdits(applyEdits(files, [first]), [rebased(second, [first])]);
    expect(inTurn).toEqual(applyEdits(files, [first, second]));
  });
  fc.assert(property, { seed: 1 });
});

test('an offset leads back to the same character, or to the edit that inserted it', () => {
  const edits = [edit(1, 2, 'XYZ'), edit(3, 5, ''), edit(0, 0, 'elsewhere', 'b.tf')];
  const after = applyEdits(filesWith('abcdef'), edits).get('a.tf');
  expect(after).toBe('aXYZcf');
  expect([...after].map((_, offset) => 'abcdef'[offsetBefore(edits, 'a.tf', offset)]).join('')).toBe('abbbcf');
});
