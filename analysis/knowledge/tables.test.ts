// A misspelt type or argument matches nothing and fails nowhere, so each table is held against the bundled schemas.
import { describe, expect, test } from 'vitest';
import { bundledSchema, bundledTypes, lacking } from '../../testing/schemas.js';
import * as known from './index.js';
import { UNCHECKED } from './parents.js';
import { FILLED_IN, SOMETIMES_FILLED_IN } from './planning.js';
import { EFFECTS } from './replacing.js';

const resource = (type) => bundledSchema('resource', type);
const data = (type) => bundledSchema('data', type);
const RESOURCES = bundledTypes('resource');
const TYPES = [...RESOURCES, ...bundledTypes('data')];
const SCHEMAS = [...RESOURCES.map(resource), ...bundledTypes('data').map(data)];

function namesIn(schema) {
  return [...(schema ?? [])].flatMap(([name, { type }]) => [name, ...namesIn(known.nestedSchema(type))]);
}

const topLevelNames = (schemas) => [...new Set(schemas.flatMap((schema) => [...schema.keys()]))];

/** One pattern for each way through the alternatives: `a(b|c)` gives `a(b)` and `a(c)`. Lookaheads stay whole. */
function alternativesOf(source) {
  const group = /\((?!\?)([^()]*)\)/.exec(source);
  if (!group)
    return source.split(/\|(?![^()]*\))/).map((each) => new RegExp(each.replaceAll('<', '(').replaceAll('>', ')')));
  const [before, after] = [source.slice(0, group.index), source.slice(group.index + group[0].length)];
  return group[1].split('|').flatMap((choice) => alternativesOf(`${before}<${choice}>${after}`));
}

/** The alternatives of a pattern that match none of the names. */
function unmatched({ source }, names) {
  const patterns = new Map(alternativesOf(source).map((pattern) => [pattern.source, pattern]));
  return [...patterns.values()].filter((pattern) => !names.some((name) => pattern.test(name))).map(String);
}

test('a misspelt alternative is found', () => {
  expect(unmatched(/^aws_(vpc|s3_(bucket|bukket))$/, TYPES)).toEqual(['/^aws_(s3_(bukket))$/']);
});

describe('built values', () => {
  test.each(Object.entries(known.BUILT_VALUES))(
    '%s has the attributes, and the arguments that they are made of',
    (type, formats) => {
      const placeholders = [
        ...Object.values(formats)
          .join()
          .matchAll(/\{(\w+)/g),
      ].map(([, name]) => name);
      const read = placeholders.flatMap((name) =>
        name in known.PLACEHOLDERS ? (known.PLACEHOLDERS[name].argument ?? []) : name,
      );
      expect(lacking(resource(type), [...Object.keys(formats), ...read])).toEqual([]);
    },
  );

  test.each(Object.values(known.PLACEHOLDERS).filter(({ kind }) => kind === 'data'))(
    '$type gives $attribute, and puts nothing sensitive in state',
    ({ type, attribute, renamed }) => {
      expect(lacking(data(type), renamed ? [attribute, renamed.before, renamed.throughout] : [attribute])).toEqual([]);
      expect([...data(type)].filter(([, { sensitive }]) => sensitive)).toEqual([]);
    },
  );

  test.each(Object.entries(known.ID_ARGUMENT))('%s has `id` and `%s`', (type, argument) => {
    expect(lacking(resource(type), ['id', argument])).toEqual([]);
  });
});

describe('names', () => {
  const pathsIn = (schema, prefix, depth) =>
    [...(depth ? (schema ?? []) : [])].flatMap(([name, { type }]) => [
      `${prefix}.${name}`,
      ...pathsIn(known.nestedSchema(type), `${prefix}.${name}`, depth - 1),
    ]);
  const depthOf = (type) => (/^(kubernetes|google_cloud)/.test(type) ? 8 : 4);
  const places = RESOURCES.flatMap((type) => pathsIn(resource(type), type, depthOf(type)));
  // These have no bundled schema, or take any object.
  places.push('kubectl_manifest.override_namespace', 'kubernetes_manifest.manifest.metadata.namespace');

  test.each(known.NAME_ROWS)('$types has $name, and the places that take it exist', (row) => {
    const own = [row.name, ...Object.keys(row.within ?? {})];
    expect(unmatched(row.types, RESOURCES)).toEqual([]);
    for (const type of RESOURCES.filter((each) => row.types.test(each)))
      expect(own.filter((path) => !known.fieldAt(resource(type), path.split('.')))).toEqual([]);
    expect(unmatched(row.usedIn, places)).toEqual([]);
  });

  test.each(UNCHECKED)('%s exist', (pattern) => {
    expect(unmatched(pattern, places)).toEqual([]);
  });
});

describe('planning', () => {
  test.each([...FILLED_IN, ...SOMETIMES_FILLED_IN])(
    '$types compute $attributes',
    ({ types, attributes, follows = [] }) => {
      const fields = RESOURCES.filter((type) => types.test(type)).flatMap((type) => [...resource(type)]);
      const computed = fields.filter(([, field]) => field.computed).map(([name]) => name);
      expect(unmatched(types, RESOURCES)).toEqual([]);
      expect(unmatched(attributes, computed)).toEqual([]);
      expect(lacking(new Map(fields), follows)).toEqual([]);
    },
  );

  test.each([...EFFECTS.keys()])('%s is an argument', (place) => {
    const [type, name] = place.split('.');
    const { optional, required } = resource(type).get(name);
    expect(optional || required).toBe(true);
  });

  test.each([
    ['aws_sqs_queue', 'arn', { kind: 'unknown' }],
    ['aws_sqs_queue', 'delay_seconds', { kind: 'known', follows: [] }],
    ['aws_sqs_queue', 'tags_all', { kind: 'known', follows: ['tags'] }],
    ['google_pubsub_topic', 'project', { kind: 'undecided', isLikelyUnknown: false }],
    ['time_static', 'unix', { kind: 'unknown' }],
  ])('%s plans an unset %s as %j', (type, name, planned) => {
    const schema = resource(type);
    expect(known.plannedWhenUnset(type, schema, [name, schema.get(name)], () => false)).toEqual(planned);
  });
});

test('the types that touch local files have their arguments', () => {
  const { ARCHIVE, ARCHIVE_HASHES, FILENAME } = known;
  for (const [type, names] of known.READ_ARGUMENTS) expect(lacking(data(type), names)).toEqual([]);
  for (const [type, name] of known.WRITTEN_ARGUMENT) expect(lacking(resource(type), [name])).toEqual([]);
  for (const schema of [data(ARCHIVE.type), resource(ARCHIVE.type)])
    expect(lacking(schema, [ARCHIVE.output, ARCHIVE.excludes, ...ARCHIVE_HASHES.values()])).toEqual([]);
  for (const type of RESOURCES.filter((each) => FILENAME.isPathIn.test(each)))
    expect(lacking(resource(type), [FILENAME.argument])).toEqual([]);
});

test('lookups have the arguments that they search by', () => {
  const { block, name, values } = known.SEARCH_FILTER;
  expect(lacking(known.nestedSchema(data('aws_vpc').get(block).type), [name, values])).toEqual([]);
  for (const [type, { privateBlock, flag, impliedBy, id }] of known.PRIVATE_OR_PUBLIC) {
    expect(resource(type).get(privateBlock).isBlock).toBe(true);
    expect(lacking(data(type), [flag, impliedBy, id])).toEqual([]);
  }
  const renamed = Object.values(known.RENAMED);
  const areas = known.SEARCH_AREAS.map(({ argument }) => argument);
  expect(lacking(new Set(topLevelNames(SCHEMAS)), [...renamed, ...areas, known.TAGS.argument])).toEqual([]);
});

test('a needed wait is between two resource types', () => {
  expect(lacking(new Set(RESOURCES), known.NEEDED_WAITS.flatMap(Object.values))).toEqual([]);
});

test('each alternative in a pattern of types matches one', () => {
  const { NO_CLOUD, NOT_DEPLOYED, GRANTS_PERMISSION, ONLY_RENDERS, READS_CURRENT_VERSION, FILENAME, BINDINGS } = known;
  const waiters = BINDINGS.flatMap((row) => row.waiters ?? []);
  const patterns = [NO_CLOUD, NOT_DEPLOYED, GRANTS_PERMISSION, ONLY_RENDERS, READS_CURRENT_VERSION, FILENAME.isPathIn];
  const all = [...patterns, ...waiters];
  expect(all.flatMap((pattern) => unmatched(pattern, TYPES))).toEqual([]);
});

describe('patterns of arguments', () => {
  // The tables hold neither Terraform's own arguments nor those of a `provider` block.
  const outsideTables = ['replace_triggered_by', 'config_path'];
  const names = [...new Set([...new Set(SCHEMAS)].flatMap(namesIn)), ...outsideTables];
  test.each([
    'FOLLOWS_CONTENT',
    'HASH_ATTRIBUTE',
    'IDENTIFYING',
    'LOOKED_UP',
    'PATH_ARGUMENT',
    'IDENTITY',
    'LIST_THAT_MAY_HOLD_IDS',
    'NORMALISED',
    'OWN_NAME',
    'PATH_IF_RELATIVE',
    'PRINCIPAL_ARGUMENT',
    'READ_OPTIONS',
    'SAME_IN_EVERY_ENTRY',
  ])('each alternative of %s matches one', (table) => {
    expect(unmatched(known[table], names)).toEqual([]);
  });

  test.each([
    ['resource', 'aws_instance', 'user_data', true],
    ['resource', 'aws_lambda_function', 'environment.variables', true],
    ['resource', 'aws_lambda_function', 'role', false],
    ['resource', 'azurerm_linux_web_app', 'site_config.cors.allowed_origins', true],
    ['resource', 'kubernetes_service_v1', 'metadata.annotations', true],
    ['resource', 'kubernetes_service_v1', 'metadata.namespace', false],
    ['data', 'aws_iam_policy_document', 'statement.condition.values', true],
    ['data', 'aws_iam_policy_document', 'statement.principals.identifiers', false],
  ])('%s %s has %s, stored as text: %s', (kind, type, path, isText) => {
    expect(known.fieldAt(bundledSchema(kind, type), path.split('.'))).toBeDefined();
    expect(known.STORED_AS_TEXT.test(path)).toBe(isText);
  });
});

test('the tables say which fields are sensitive, in nested blocks too', () => {
  const isSensitive = (type, path) => known.fieldAt(resource(type), path.split('.')).sensitive;
  expect(isSensitive('aws_db_instance', 'password')).toBe(true);
  expect(isSensitive('aws_db_instance', 'username')).toBe(false);
  expect(isSensitive('azurerm_kubernetes_cluster', 'service_principal.client_secret')).toBe(true);
});
