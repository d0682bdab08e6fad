import type { Conversion } from './conversion.js';

/** Inline, both have defaults. Standalone, both are required. */
const STATUS_AND_MINUTES: Conversion = {
  kind: 'require',
  defaults: [
    { name: 'status', code: '"Enabled"' },
    { name: 'minutes', code: '15' },
  ],
};

const DESTINATION: readonly Conversion[] = [
  { kind: 'rename', name: 'account_id', to: 'account' },
  { kind: 'wrap', name: 'replica_kms_key_id', block: 'encryption_configuration' },
  {
    kind: 'inside',
    name: 'metrics',
    conversions: [STATUS_AND_MINUTES, { kind: 'wrap', name: 'minutes', block: 'event_threshold' }],
  },
  {
    kind: 'inside',
    name: 'replication_time',
    conversions: [STATUS_AND_MINUTES, { kind: 'wrap', name: 'minutes', block: 'time' }],
  },
];

const SOURCE_SELECTION: readonly Conversion[] = [
  {
    kind: 'inside',
    name: 'sse_kms_encrypted_objects',
    conversions: [{ kind: 'switch', name: 'enabled', to: 'status', on: 'Enabled', off: 'Disabled' }],
  },
];

const FILTER: readonly Conversion[] = [
  { kind: 'pair-or-group', name: 'tags', pair: { block: 'tag', key: 'key', value: 'value' }, group: 'and' },
];

const RULE: readonly Conversion[] = [
  { kind: 'refuse-both', name: 'prefix', beside: 'filter' },
  // The provider's documentation takes an empty inline filter for one that matches all, and its code may take it for none.
  {
    kind: 'assume',
    name: 'filter',
    ifEmpty:
      'the rule with the empty `filter` has a `Filter` in `aws s3api get-bucket-replication`: without one it replicates delete markers, which this stops',
  },
  // With a filter S3 requires this setting, which the inline form sent as disabled.
  { kind: 'default', name: 'delete_marker_replication_status', code: '"Disabled"', after: 'filter' },
  { kind: 'wrap', name: 'delete_marker_replication_status', block: 'delete_marker_replication', to: 'status' },
  { kind: 'inside', name: 'destination', conversions: DESTINATION },
  { kind: 'inside', name: 'source_selection_criteria', conversions: SOURCE_SELECTION },
  { kind: 'inside', name: 'filter', conversions: FILTER },
];

export const S3_REPLICATION: readonly Conversion[] = [{ kind: 'inside', name: 'rules', to: 'rule', conversions: RULE }];
