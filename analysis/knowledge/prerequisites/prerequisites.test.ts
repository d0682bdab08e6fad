// A misspelt type or argument matches nothing and fails nowhere, so each row is held against the bundled schemas.
import { expect, test } from 'vitest';
import { bundledSchema, bundledTypes } from '../../../testing/schemas.js';
import { nestedSchema } from '../index.js';
import { PREREQUISITES } from './index.js';

const RESOURCES = bundledTypes('resource');
const typesOf = (pattern) => RESOURCES.filter((type) => pattern.test(type));
const ROWS = PREREQUISITES.map((row) => [`${row.waiter.source} needs ${row.needs.source}`, row]);

/** Types of providers that are not bundled, and arguments that are named so in another major version. */
const NOT_BUNDLED = /\(api_gateway_\)|firebase|kubectl/;
const OTHER_VERSION = /^(service_bus_(queue|topic)_id|eventhub_id|blob_storage_endpoint|private_dns_zone_id)$/;

function has(schema, [name, ...rest]) {
  if (name === undefined) return true;
  if (name === '*')
    return has(schema, rest) || [...schema.values()].some(({ type }) => hasIn(nestedSchema(type), [name, ...rest]));
  const type = schema.get(name)?.type;
  return !!type && (!rest.length || type.kind === 'dynamic' || hasIn(nestedSchema(type), rest));
}

const hasIn = (schema, names) => !!schema && has(schema, names);

const anyHas = (types, path) => types.some((type) => has(bundledSchema('resource', type), path.split('.')));

/** One alternative must be in the row's own types. The others, and what follows a hop, may be in any. */
function unknownIn(pattern, path) {
  const [first, ...later] = path.split(' > ').map((hop) => hop.split('|'));
  if (first[0] === 'provider') return [];
  if (!first.some((each) => anyHas(typesOf(pattern), each))) return first;
  return [first, ...later].flat().filter((each) => !OTHER_VERSION.test(each) && !anyHas(RESOURCES, each));
}

function pathsOf(condition) {
  if (condition.kind !== 'same') return [[condition.side, condition.at]];
  if (condition.sort.providerSetting) return [];
  return ['waiter', 'needed'].map((side) => [
    side,
    typeof condition[side] === 'string' ? condition[side] : condition[side].at,
  ]);
}

test('a misspelt argument is found', () => {
  expect(unknownIn(/^aws_lb$/, 'access_logs.bukket')).toEqual(['access_logs.bukket']);
});

test.each(ROWS.filter(([name]) => !NOT_BUNDLED.test(name)))('%s, by types and arguments that exist', (_, row) => {
  expect(typesOf(row.waiter)).not.toEqual([]);
  expect(typesOf(row.needs)).not.toEqual([]);
  const paths = row.where.flatMap(pathsOf);
  expect(paths.flatMap(([side, path]) => unknownIn(side === 'waiter' ? row.waiter : row.needs, path))).toEqual([]);
  if (row.referTo) expect(unknownIn(row.needs, row.referTo)).toEqual([]);
});

test('every type of a list exists', () => {
  const lists = PREREQUISITES.flatMap(({ waiter, needs }) => [waiter, needs]).map(({ source }) => source);
  const plain = lists.flatMap((source) => source.match(/(?<=[(|])(aws|azurerm|google|helm)_\w+(?=[|)])/g) ?? []);
  expect(plain.filter((type) => !RESOURCES.includes(type) && !NOT_BUNDLED.test(type))).toEqual([]);
});
