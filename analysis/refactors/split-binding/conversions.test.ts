import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../../testing/source.js';

const PEER = 'terraform_data.peer.id';
const knotted = (type, body) => `variable "on" { default = true }
resource "${type}" "own" {\n${body}\n}
resource "terraform_data" "peer" { input = ${type}.own.id }\n`;
const replicating = (rule) =>
  knotted('aws_s3_bucket', `replication_configuration {\nrole = ${PEER}\nrules {\n${rule}\n}\n}`);
const grant = (id, type) => `resource_access {\nid = "${id}"\ntype = "${type}"\n}\n`;

test.each([
  [
    'a filter by one tag, which needs a setting for delete markers',
    replicating('filter { tags = { a = "b" } }'),
    'rule { filter { tag { key = "a" value = "b" } } delete_marker_replication { status = "Disabled" } }',
  ],
  [
    'a filter by a prefix and a tag',
    replicating('filter {\nprefix = "p"\ntags = { a = "b" }\n}'),
    'filter { and { prefix = "p" tags = { a = "b" } } }',
  ],
  [
    "a destination's account and defaults",
    replicating('destination {\naccount_id = "1"\nmetrics {}\n}'),
    'destination { account = "1" metrics { status = "Disabled" event_threshold { minutes = 15 } } }',
  ],
  [
    'a flag that becomes a status',
    replicating('source_selection_criteria {\nsse_kms_encrypted_objects { enabled = var.on }\n}'),
    'status = var.on ? "Enabled" : "Disabled"',
  ],
  [
    'grants, by their type',
    knotted(
      'azuread_application',
      `required_resource_access {\nresource_app_id = ${PEER}\n${grant('r', 'Role')}${grant('s', 'Scope')}}`,
    ),
    'scope_ids = ["s"] role_ids = ["r"]',
  ],
  [
    'a role that is reported by another name',
    knotted('google_bigquery_dataset', `access {\nrole = "roles/bigquery.dataOwner"\nuser_by_email = ${PEER}\n}`),
    'role = "OWNER"',
  ],
  [
    'the direction of a rule',
    knotted('aws_network_acl', `egress { cidr_block = ${PEER} }`),
    'egress = true cidr_block',
  ],
  [
    'an instance that an interface makes needless',
    knotted('aws_eip', `instance = "i-1"\nnetwork_interface = ${PEER}`),
    `allocation_id = aws_eip.own.id network_interface_id = ${PEER} }`,
  ],
  [
    'the first of several security groups',
    knotted('aws_vpc_endpoint', `security_group_ids = [${PEER}, "sg-2"]`),
    /terraform_data.peer.id replace_default_association = true }.*"sg-2" }/,
  ],
])('converts %s', async (_, source, expected) => {
  const { text } = await withFix('split-binding', source);
  expect(text.replace(/\s+/g, ' ')).toMatch(expected);
});

test('leaves an entry whose argument the standalone type lacks', async () => {
  const source = knotted('google_compute_instance', `attached_disk {\nsource = ${PEER}\nkms_key_self_link = "k"\n}`);
  expect(await kindsOffered(source)).toEqual(['manual']);
});
