// A misspelt type or argument matches nothing and fails nowhere, so each row is held against the bundled schemas.
import { expect, test } from 'vitest';
import { bundledSchema, bundledTypes } from '../../testing/schemas.js';
import { CONTAINER_TYPES, fieldAt, HELD_TYPES, uniqueNameOf } from './index.js';
import { UNIQUE_ADDRESSES, UNIQUE_NAMES } from './unique-names.js';

const TYPES = bundledTypes('resource');
const schemaOf = (type) => bundledSchema('resource', type);
const PLACES = TYPES.flatMap((type) => [...schemaOf(type).keys()].map((name) => `${type}.${name}`));
const typesOf = ({ types }) => TYPES.filter((type) => types.test(type));

/** One pattern for each way through the alternatives: `a(b|c)` gives `ab` and `ac`. */
function alternativesOf(source) {
  const group = /\(([^()]*)\)(\?)?/.exec(source);
  if (!group) return source.split('|');
  const [before, after] = [source.slice(0, group.index), source.slice(group.index + group[0].length)];
  const choices = [...group[1].split('|'), ...(group[2] ? [''] : [])];
  return [...new Set(choices.flatMap((choice) => alternativesOf(before + choice + after)))];
}

function unmatched({ source }, names) {
  const patterns = source.split(/\|(?=\^)/).flatMap(alternativesOf);
  return patterns.map((each) => new RegExp(each)).filter((pattern) => !names.some((name) => pattern.test(name)));
}

test.each(HELD_TYPES)('$types and the places that hold them exist', ({ types, usedIn }) => {
  expect([...unmatched(types, TYPES), ...unmatched(usedIn, PLACES)]).toEqual([]);
});

test.each(UNIQUE_NAMES)('$types have their name, and any prefix', (row) => {
  const { types, argument, prefix } = row;
  expect(unmatched(types, TYPES)).toEqual([]);
  const has = (type) => schemaOf(type).has(argument) && (!prefix || schemaOf(type).has(prefix.argument));
  expect(typesOf(row).filter((type) => !has(type) || uniqueNameOf(type) !== row)).toEqual([]);
});

test.each(UNIQUE_ADDRESSES)('$types have their $argument', (row) => {
  expect(unmatched(row.types, TYPES)).toEqual([]);
  expect(typesOf(row).filter((type) => !fieldAt(schemaOf(type), row.argument.split('.')))).toEqual([]);
});

test.each(CONTAINER_TYPES)('$types have their name, and contents', (row) => {
  expect([row, ...row.contents].flatMap(({ types }) => unmatched(types, TYPES))).toEqual([]);
  expect(typesOf(row).some((type) => fieldAt(schemaOf(type), row.name))).toBe(true);
  const isUsed = (contents) => typesOf(contents).some((type) => schemaOf(type).has(contents.path[0]));
  expect(row.contents.filter((contents) => !isUsed(contents))).toEqual([]);
});
