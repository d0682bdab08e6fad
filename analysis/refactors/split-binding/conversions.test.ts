import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../../testing/source.js';

const PEER = 'terraform_data.peer.id';
const knotted = (type, body) => `variable "on" { default = true }
variable "maybe" { default = null }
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
    'destination { account = "1" metrics { status = "Enabled" event_threshold { minutes = 15 } } }',
  ],
  [
    'time control, which is on unless it says otherwise',
    replicating('destination {\nreplication_time { status = var.maybe }\n}'),
    'replication_time { status = coalesce(var.maybe, "Enabled") time { minutes = 15 } }',
  ],
  [
    'a setting for delete markers that may be null',
    replicating('delete_marker_replication_status = var.on ? "Enabled" : null\nfilter { prefix = "p" }'),
    'delete_marker_replication { status = coalesce(var.on ? "Enabled" : null, "Disabled") }',
  ],
  [
    'a setting for delete markers that had no effect without a filter',
    replicating('prefix = "p"\ndelete_marker_replication_status = "Enabled"'),
    'rule { prefix = "p" }',
  ],
  [
    'a key that may be null',
    replicating('destination { replica_kms_key_id = var.maybe }'),
    'dynamic "encryption_configuration" { for_each = var.maybe == null ? [] : [1] content { replica_kms_key_id = var.maybe } }',
  ],
  [
    'a log prefix that may be null',
    knotted('aws_s3_bucket', `logging {\ntarget_bucket = ${PEER}\ntarget_prefix = var.maybe\n}`),
    'target_prefix = var.maybe == null ? "" : var.maybe',
  ],
  [
    'a policy that is switched off by an empty string',
    knotted('aws_sns_topic', `policy = var.on ? ${PEER} : ""`),
    `count = var.on ? 1 : 0 arn = aws_sns_topic.own.arn policy = ${PEER} }`,
  ],
  [
    'rules of which there may be none',
    knotted(
      'aws_s3_bucket',
      `dynamic "cors_rule" {\nfor_each = var.on ? [1] : []\ncontent { allowed_origins = [${PEER}] }\n}`,
    ),
    'count = (length(var.on ? [1] : []) > 0) ? 1 : 0',
  ],
  [
    'a private address, whose removal would be an update',
    knotted('aws_eip', `instance = ${PEER}\nassociate_with_private_ip = "10.0.0.1"`),
    /"own" { lifecycle { ignore_changes = \[associate_with_private_ip\] } }.*private_ip_address = "10.0.0.1" }/,
  ],
  [
    'a list that was left alone where it was unset',
    knotted('azurerm_storage_account', `network_rules { virtual_network_subnet_ids = [${PEER}] }`),
    `[${PEER}] lifecycle { ignore_changes = [ip_rules] } }`,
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

test.each([
  [
    'an argument that the standalone type lacks',
    knotted('google_compute_instance', `attached_disk {\nsource = ${PEER}\nkms_key_self_link = "k"\n}`),
  ],
  [
    'an address whose instance may be null',
    knotted('aws_eip', `instance = var.maybe\nassociate_with_private_ip = ${PEER}`),
  ],
  [
    'a list that would have to be blocks',
    knotted('azurerm_virtual_network', `subnet = [{ name = ${PEER}, delegation = [{ name = "d" }] }]`),
  ],
  ['a prefix beside a filter', replicating('prefix = "p"\nfilter {}')],
  [
    'a filter that may be absent',
    replicating('dynamic "filter" {\nfor_each = var.on ? [1] : []\ncontent { prefix = "p" }\n}'),
  ],
  ['groups of which none is the first', knotted('aws_vpc_endpoint', `security_group_ids = [for _ in [1] : ${PEER}]`)],
  [
    'target groups that the creation waits on',
    knotted('aws_autoscaling_group', `min_elb_capacity = 1\ntarget_group_arns = [${PEER}]`),
  ],
])('leaves %s', async (_, source) => {
  expect(await kindsOffered(source)).toEqual(['manual']);
});

test.each([
  ['an empty filter', replicating('filter {}')],
  ["an endpoint's groups", knotted('aws_vpc_endpoint', `security_group_ids = [${PEER}]`)],
  ['what cannot be imported', knotted('google_bigquery_dataset', `access { user_by_email = ${PEER} }`)],
])('moving %s rests on an assumption', async (_, source) => {
  const { fix } = await withFix('split-binding', source);
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toMatch(/^It assumes that /);
});

test.each([
  ['aws_autoscaling_group', 'target_group_arns'],
  ['aws_elb', 'instances'],
])('an attachment of %s stays in place, and needs no import', async (type, name) => {
  const { fix } = await withFix('split-binding', knotted(type, `${name} = [${PEER}]`));
  expect(fix.safety).toBe('safe');
  expect(fix.migration.steps.join()).toContain('Remove nothing by hand');
});

test('of arguments that exclude each other, an empty one becomes null', async () => {
  const route = `route {\ncidr_block = var.maybe\ngateway_id = var.maybe\nnat_gateway_id = ${PEER}\n}`;
  const { text } = await withFix('split-binding', knotted('aws_route_table', route));
  expect(text).toContain('destination_cidr_block = var.maybe\n gateway_id = var.maybe == "" ? null : var.maybe');
  const rule = `security_rule {\nsource_port_range = "1"\nsource_port_ranges = var.maybe\ndescription = ${PEER}\n}`;
  const azure = await withFix('split-binding', knotted('azurerm_network_security_group', rule));
  expect(azure.text).toContain('source_port_ranges = try(length(var.maybe), 0) == 0 ? null : var.maybe');
});

test('a table with a `local` route is not split', async () => {
  const routes = `route { gateway_id = "local" }\nroute { nat_gateway_id = ${PEER} }`;
  expect(await kindsOffered(knotted('aws_route_table', routes))).not.toContain('split-binding');
});

test('a block that is emptied and added to starts with no blank line', async () => {
  const body = `  instance = ${PEER}\n  associate_with_private_ip = "10.0.0.5"`;
  expect((await withFix('split-binding', knotted('aws_eip', body))).text).toContain('"own" {\n lifecycle {');
});

test('an order to a linter above a block stands above each of its rules', async () => {
  const rule = `#tfsec:ignore:open\ningress {\nprotocol = "-1"\ncidr_blocks = ["0.0.0.0/0"]\nsecurity_groups = [${PEER}]\n}`;
  const { text } = await withFix('split-binding', knotted('aws_security_group', rule));
  expect(text.match(/#tfsec:ignore:open\nresource/g)).toHaveLength(2);
});
