import { textOf } from '../../../parser/index.js';
import { asOperand, quote } from '../../editing/index.js';
import { unfit } from '../proposal.js';
import { isField, type Field, type Item, type NestedBlock } from './binding.js';

export const fieldOf = (items: readonly Item[], name: string): Field | undefined =>
  items.filter(isField).find((item) => item.name === name);
const block = (name: string, ...items: Item[]): NestedBlock => ({ name, items });

function inBlock(
  item: Item,
  change: (inner: Item, siblings: readonly Item[]) => Item | Item[],
  name = item.name,
): Item {
  return isField(item) ? item : { ...item, name, items: item.items.flatMap((inner) => change(inner, item.items)) };
}

function replicationDestination(item: Item): Item {
  if (item.name === 'account_id') return { ...item, name: 'account' };
  if (item.name === 'replica_kms_key_id') return block('encryption_configuration', item);
  const wrapper = item.name === 'metrics' ? 'event_threshold' : item.name === 'replication_time' ? 'time' : undefined;
  if (!wrapper || isField(item)) return item;
  // Inline, both have defaults. Standalone, both are required.
  const status = fieldOf(item.items, 'status') ?? { name: 'status', code: '"Disabled"' };
  return {
    ...item,
    items: [status, block(wrapper, fieldOf(item.items, 'minutes') ?? { name: 'minutes', code: '15' })],
  };
}

function encryptedObjects(item: Item): Item {
  if (!isField(item) || item.name !== 'enabled') return item;
  const known = { true: '"Enabled"', false: '"Disabled"' }[item.code];
  return { name: 'status', code: known ?? `${asOperand(item.code)} ? "Enabled" : "Disabled"` };
}

function replicationFilter(filter: NestedBlock): Item {
  const tags = fieldOf(filter.items, 'tags')?.expression;
  if (!tags) return filter;
  const [tag, another] = tags.kind === 'object' ? tags.items : [];
  const [key, value] = [textOf(tag?.key), textOf(tag?.value)];
  const isAlone = key !== undefined && value !== undefined && !another && filter.items.length === 1;
  return {
    ...filter,
    items: [
      isAlone
        ? block('tag', { name: 'key', code: quote(key) }, { name: 'value', code: quote(value) })
        : block('and', ...filter.items),
    ],
  };
}

function replicationRule(item: Item, siblings: readonly Item[]): Item | Item[] {
  if (item.name === 'delete_marker_replication_status')
    return block('delete_marker_replication', { ...item, name: 'status' });
  if (item.name === 'destination') return inBlock(item, replicationDestination);
  if (item.name === 'source_selection_criteria') return inBlock(item, (inner) => inBlock(inner, encryptedObjects));
  if (item.name !== 'filter' || isField(item)) return item;
  // With a filter S3 requires this setting, which the inline form sent as disabled.
  const markers = fieldOf(siblings, 'delete_marker_replication_status')
    ? []
    : [block('delete_marker_replication', { name: 'status', code: '"Disabled"' })];
  return [replicationFilter(item), ...markers];
}

export function replication(items: readonly Item[]): Item[] {
  return items.map((item) => (item.name === 'rules' ? inBlock(item, replicationRule, 'rule') : item));
}

export function apiAccess(items: readonly Item[]): Item[] {
  const grants = items.flatMap((item) =>
    item.name !== 'resource_access'
      ? []
      : isField(item) || item.dynamic
        ? unfit('the grants are not spelled out')
        : [item.items],
  );
  const typeOf = (grant: readonly Item[]): string =>
    textOf(fieldOf(grant, 'type')?.expression) ?? unfit('the type is not spelled out');
  const ids = (name: string, type: string): Field[] => {
    const codes = grants
      .filter((grant) => typeOf(grant) === type)
      .map((grant) => fieldOf(grant, 'id')?.code ?? unfit('a grant has no `id`'));
    return codes.length ? [{ name, code: codes.length > 1 ? `[\n${codes.join(',\n')},\n]` : `[${codes.join()}]` }] : [];
  };
  return [
    ...items.filter(({ name }) => name !== 'resource_access'),
    ...ids('scope_ids', 'Scope'),
    ...ids('role_ids', 'Role'),
  ];
}

const BASIC_ROLES = new Map([
  ['roles/bigquery.dataOwner', 'OWNER'],
  ['roles/bigquery.dataEditor', 'WRITER'],
  ['roles/bigquery.dataViewer', 'READER'],
]);

/** BigQuery reports these roles by their basic names, so the long ones would show as a change on every plan. */
export function datasetAccess(items: readonly Item[]): Item[] {
  return items.map((item) => {
    const basic = isField(item) && item.name === 'role' ? BASIC_ROLES.get(textOf(item.expression) ?? '') : undefined;
    return basic ? { ...item, code: quote(basic) } : item;
  });
}

export function attachedDisk(items: readonly Item[]): readonly Item[] {
  return items.some(({ name }) => /encryption|kms_key|force_attach/.test(name))
    ? unfit('the standalone form has no such argument')
    : items;
}

export function withDefault(name: string, code: string): (items: readonly Item[]) => Item[] {
  return (items) => (fieldOf(items, name) ? [...items] : [...items, { name, code }]);
}
