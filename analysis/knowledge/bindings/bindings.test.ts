import { describe, expect, test } from 'vitest';
import { bundledSchema, lacking } from '../../../testing/schemas.js';
import { nestedSchema } from '../schemas/schema.js';
import { BINDINGS, SECURITY_GROUP_RULES as RULES } from './index.js';

const resource = (type) => bundledSchema('resource', type);

/** The path of each argument, through nested blocks, such as `rule.destination.bucket`. */
function pathsIn(schema) {
  return [...schema].flatMap(([name, { type, required, optional, isBlock }]) => {
    if (!required && !optional && !isBlock) return [];
    const nested = nestedSchema(type);
    return nested?.size ? pathsIn(withAllOptional(nested, isBlock)).map((path) => `${name}.${path}`) : [name];
  });
}

/** The fields of an attribute's objects carry no flags. */
function withAllOptional(schema, hasFlags) {
  return hasFlags ? schema : new Map([...schema].map(([name, field]) => [name, { ...field, optional: true }]));
}

const isUnder = (path, name) => path === name || path.startsWith(`${name}.`);
const renamed = (paths, name, to) => paths.map((path) => (isUnder(path, name) ? to + path.slice(name.length) : path));

/** Every path that a conversion can make of these. What it names must be among them. */
function afterConversion(paths, row) {
  if (row.kind === 'mark' || row.kind === 'add-to-first' || row.kind === 'default') return [...paths, row.name];
  if (row.kind === 'require') return row.defaults.map(({ name }) => name);
  if (row.kind === 'refuse') return paths.filter((path) => !row.names.test(path));
  if (row.kind === 'one-of') {
    expect(paths.filter((path) => row.names.test(path)).length, String(row.names)).toBeGreaterThan(1);
    return paths;
  }
  const own = paths.filter((path) => isUnder(path, row.name));
  const others = paths.filter((path) => !isUnder(path, row.name));
  expect(own, row.name).not.toEqual([]);
  switch (row.kind) {
    case 'rename':
    case 'switch':
      return renamed(paths, row.name, row.to);
    case 'wrap':
      return renamed(paths, row.name, `${row.block}.${row.to ?? row.name}`);
    case 'inside': {
      const inner = own.map((path) => path.slice(row.name.length + 1));
      return [
        ...others,
        ...row.conversions.reduce(afterConversion, inner).map((path) => `${row.to ?? row.name}.${path}`),
      ];
    }
    case 'pair-or-group': {
      const { block, key, value } = row.pair;
      return [...others, `${block}.${key}`, `${block}.${value}`, ...paths.map((path) => `${row.group}.${path}`)];
    }
    case 'collect':
      expect(own.toSorted()).toEqual([`${row.name}.${row.element}`, `${row.name}.${row.by}`].sort());
      return [...others, ...Object.values(row.lists)];
    default:
      return paths;
  }
}

/** Every argument that the row can write into its standalone resource, from what the inline form can hold. */
function writtenBy({ owner, inline, shape, renames = {}, conversions = [], associations = {} }) {
  const held = pathsIn(resource(owner)).filter((path) => inline.some((name) => isUnder(path, name)));
  const entry = shape === 'blocks' ? held.map((path) => path.slice(path.indexOf('.') + 1)) : held;
  const named = Object.entries(renames).reduce((paths, [name, to]) => renamed(paths, name, to), entry);
  return conversions.reduce(afterConversion, named).filter((path) => !(path in associations));
}

describe.each(BINDINGS)('$owner $inline', (row) => {
  const [owner, standalone] = [resource(row.owner), resource(row.standalone)];

  test('names arguments that both types have', () => {
    const copies = row.copies ?? [];
    expect(lacking(owner, [...row.inline, ...Object.values(row.back), ...copies])).toEqual([]);
    expect(lacking(standalone, [...Object.keys(row.back), ...Object.values(row.renames ?? {}), ...copies])).toEqual([]);
    for (const [type, back] of Object.entries(row.rivals ?? {})) expect(lacking(resource(type), [back])).toEqual([]);
    for (const { type, back, argument } of Object.values(row.associations ?? {}))
      expect(lacking(resource(type), [back, argument])).toEqual([]);
    if (row.after) expect(resource(row.after)).toBeDefined();
  });

  test('says what the owner does once the inline form is gone', () => {
    for (const name of row.inline) {
      const { isBlock, computed } = owner.get(name);
      const isLeftAlone = isBlock ? row.isComputedBlock : computed;
      expect(isLeftAlone || row.ownerIgnores?.includes(name), name).toBe(true);
    }
    expect(lacking(new Set(row.inline), row.ownerIgnores ?? [])).toEqual([]);
    expect(lacking(owner, row.neededBy ?? [])).toEqual([]);
  });

  test('says what becomes of an entry that exists', () => {
    expect(row.importId ?? row.isIdempotent ?? row.assumption).toBeTruthy();
  });

  if (row.shape === 'blocks') {
    const entry = nestedSchema(owner.get(row.inline[0]).type);
    const standaloneName = (name) => row.renames?.[name] ?? name;

    test('lists the arguments that only the inline form leaves alone', () => {
      const isCleared = ([name, { optional, computed }]) =>
        optional && computed && standalone.get(standaloneName(name))?.computed === false;
      expect([...entry].filter(isCleared).map(([name]) => name)).toEqual(row.computedOnlyInline ?? []);
    });

    test('gives a default to what only the standalone form requires', () => {
      const defaults = (row.conversions ?? []).flatMap(({ kind, name }) => (kind === 'default' ? name : []));
      const isNewlyRequired = ([name, { optional }]) => optional && standalone.get(standaloneName(name))?.required;
      // Such an entry is optional only so that it can be wholly empty.
      const names = row.skipsEmptyEntries ? [] : [...entry].filter(isNewlyRequired).map(([name]) => name);
      expect(names).toEqual(defaults);
    });
  }

  if (row.shape === 'rules') return;

  test('writes only what the standalone type takes', () => {
    const taken = pathsIn(standalone);
    // Where a list of objects is an attribute, the schema does not tell which of their fields are only read.
    const written = writtenBy(row).filter((path) => path !== 'id');
    expect(written).not.toEqual([]);
    expect(written.filter((path) => !taken.includes(path))).toEqual([]);
  });
});

test.each(BINDINGS.filter(({ shape }) => shape === 'rules'))('each part of an $inline rule has its place', (row) => {
  const { description, protocol, ports, self, sources, modern, legacy } = RULES;
  const inline = nestedSchema(resource(row.owner).get(row.inline[0]).type);
  const column = (name) => sources.map((source) => source[name]);
  expect([...inline.keys()].sort()).toEqual([description, protocol, ...ports, self, ...column('list')].sort());
  expect(
    lacking(resource(row.standalone), [description, modern.protocol, ...ports, modern.self, ...column('modern')]),
  ).toEqual([]);
  expect(
    lacking(resource(legacy.type), [legacy.direction, description, protocol, ...ports, self, ...column('legacy')]),
  ).toEqual([]);
  for (const source of sources)
    expect(resource(legacy.type).get(source.legacy).type.kind === 'list').toBe(source.legacy === source.list);
});

test("a group's name has an id beside it", () => {
  for (const { type, name, id } of RULES.groups.nameAttributes) expect(lacking(resource(type), [name, id])).toEqual([]);
});
