import type { Binding } from './binding.js';

/** BigQuery reports these roles by their basic names, so the long ones would show as a change on every plan. */
const BASIC_ROLES = new Map([
  ['roles/bigquery.dataOwner', 'OWNER'],
  ['roles/bigquery.dataEditor', 'WRITER'],
  ['roles/bigquery.dataViewer', 'READER'],
]);

export const GOOGLE_BINDINGS: readonly Binding[] = [
  {
    owner: 'google_bigquery_dataset',
    inline: ['access'],
    standalone: 'google_bigquery_dataset_access',
    shape: 'blocks',
    back: { dataset_id: 'dataset_id' },
    conversions: [{ kind: 'respell', name: 'role', values: BASIC_ROLES }],
    isComputedBlock: true,
    assumption: 'the dataset does not exist yet: an entry cannot be imported, and creating one that exists fails',
    caveat:
      "A dataset that is created with no `access` also lets the project's viewers, editors and owners in. Check its grants after the first apply.",
  },
  {
    owner: 'google_compute_instance',
    inline: ['attached_disk'],
    standalone: 'google_compute_attached_disk',
    shape: 'blocks',
    back: { instance: 'self_link' },
    renames: { source: 'disk' },
    conversions: [{ kind: 'refuse', names: /encryption|kms_key|force_attach/ }],
    ownerIgnores: ['attached_disk'],
    importId: 'PROJECT/ZONE/INSTANCE/DISK',
    caveat: 'The disk is attached after the instance has booted.',
  },
  {
    owner: 'google_compute_instance_group',
    inline: ['instances'],
    standalone: 'google_compute_instance_group_membership',
    since: '5.16.0',
    shape: 'elements',
    back: { instance_group: 'name', zone: 'zone' },
    renames: { instances: 'instance' },
    importId: 'PROJECT/ZONE/GROUP/INSTANCE',
  },
  {
    owner: 'google_compute_security_policy',
    inline: ['rule'],
    standalone: 'google_compute_security_policy_rule',
    since: '6.10.0',
    shape: 'blocks',
    back: { security_policy: 'name' },
    isComputedBlock: true,
    computedOnlyInline: ['preview'],
    waiters: /^google_compute_backend_(service|bucket)$/,
    importId: 'PROJECT/POLICY/PRIORITY',
    caveat: 'A new policy has a default rule that allows everything, until a rule of priority 2147483647 replaces it.',
  },
];
