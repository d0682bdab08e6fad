import { expect, test } from 'vitest';
import { diagnosisOf, findingsOf, withFix } from '../../testing/source.js';

const inUse = (source, ...replace) => findingsOf('destroyed-in-use', source, { replace });
const fixed = (source, ...replace) => withFix('create-first', source, { replace });

const GROUP = 'aws_lb_target_group.app';
const balanced = (group, listener = '') => `
  variable "env" {}
  resource "aws_lb_target_group" "app" {
    ${group}
  }
  resource "aws_lb_listener" "web" {
    default_action {
      target_group_arn = aws_lb_target_group.app.arn
    }
    ${listener}
  }
`;

test("names the user in the cloud's words, and only in a scenario that replaces the object", async () => {
  const source = balanced('name = "app"');
  const { findings, impact } = await diagnosisOf(source, { replace: [GROUP] });
  expect(findings).toMatchObject([{ rule: 'destroyed-in-use', node: GROUP, severity: 'warning' }]);
  expect(findings[0].message).toMatch(/`aws_lb_listener.web` still uses it.*ResourceInUse.*unique name/);
  expect(impact.failures).toEqual([{ id: GROUP, rule: 'destroyed-in-use', finding: findings[0].id, certain: true }]);
  expect(await inUse(source)).toEqual([]);
  expect(await inUse(source, 'aws_lb_listener.web')).toEqual([]);
});

test.each([
  ['name = "app"', 'name_prefix = "app-"'],
  ['name = "v8.0"', 'name_prefix = "v8-0-"'],
  ['name = "shop-front"', 'name_prefix = "shop-"'],
  ['name = "${var.env}-app"', 'name_prefix = "${substr("${var.env}-app", 0, 5)}-"'],
])('%s becomes a prefix that fits, which is not safe', async (name, prefix) => {
  const { fix, text, after } = await fixed(balanced(name), GROUP);
  expect(fix).toMatchObject({ safety: 'unverified', resolves: true });
  expect(fix.costs[0]).toContain('itself replaces');
  expect(text).toContain(prefix);
  expect(text).toContain('create_before_destroy = true');
  expect([...after.findings, ...after.cycles]).toEqual([]);
});

test.each(['port = 80', 'name_prefix = "app-"', 'lifecycle { create_before_destroy = false }'])(
  'with %s the flag alone is safe',
  async (group) => {
    const { fix, after } = await fixed(balanced(group), GROUP);
    expect(fix).toMatchObject({ safety: 'safe', resolves: true, costs: [] });
    expect(after.findings).toEqual([]);
  },
);

test('a user that is replaced too holds nothing', async () => {
  expect(await inUse(balanced(''), GROUP, 'aws_lb_listener.web')).toEqual([]);
  const triggered = balanced('', 'lifecycle { replace_triggered_by = [aws_lb_target_group.app] }');
  expect(await inUse(triggered, GROUP)).toEqual([]);
});

test('a user that ignores the change would not move', async () => {
  const { fix } = await fixed(balanced('', 'lifecycle { ignore_changes = [default_action] }'), GROUP);
  expect(fix.safety).toBe('unverified');
});

test('finds a replacement that follows from the choice', async () => {
  const group = 'lifecycle { replace_triggered_by = [terraform_data.version] }';
  const source = `${balanced(group)}resource "terraform_data" "version" {}`;
  expect(await inUse(source, 'terraform_data.version')).toMatchObject([{ node: GROUP }]);
});

test('follows one instance through a module and a list, and no further than the place that holds it', async () => {
  const source = {
    'main.tf': `
      resource "aws_security_group" "all" { for_each = toset(["a", "b"]) }
      locals { ids = { for name, group in aws_security_group.all : name => group.id } }
      module "a" {
        source = "./host"
        groups = ["sg-1", local.ids.a]
      }
      module "b" {
        source = "./host"
        groups = [local.ids.b]
      }
      resource "aws_instance" "tagged" { tags = { group = local.ids.a } }
    `,
    'host/main.tf': `
      variable "groups" {}
      resource "aws_instance" "this" { vpc_security_group_ids = var.groups }
    `,
  };
  const [{ chain }] = await inUse(source, 'aws_security_group.all["a"]');
  expect(chain.slice(1).map(({ node }) => node)).toEqual(['module.a.aws_instance.this']);
});

const database = (name) => `
  variable "env" {}
  resource "aws_db_parameter_group" "pg" { name = "\${var.env}-pg" }
  resource "aws_db_instance" "db" { parameter_group_name = ${name} }
`;

test('a user that takes a name holds the object, although nothing of it changes', async () => {
  const { text, after } = await fixed(database('aws_db_parameter_group.pg.name'), 'aws_db_parameter_group.pg');
  expect(text).toContain('name_prefix = "${var.env}-pg-"');
  expect(after.findings).toEqual([]);
  expect(await inUse(database('"${var.env}-other"'), 'aws_db_parameter_group.pg')).toEqual([]);
});

test('no fix renames what a user only names', async () => {
  expect(await inUse(database('"${var.env}-pg"'), 'aws_db_parameter_group.pg')).toMatchObject([{ fixes: [] }]);
});

test('a type without a prefix gets a suffix that leaves the object as it is, and the spreading is said', async () => {
  const source = `
    resource "azurerm_resource_group" "main" { name = "shop" }
    resource "azurerm_public_ip" "ip" {
      name                = "front"
      resource_group_name = azurerm_resource_group.main.name
      lifecycle {
        ignore_changes = [tags]
      }
    }
    resource "azurerm_network_interface" "nic" {
      ip_configuration {
        public_ip_address_id = azurerm_public_ip.ip.id
      }
    }
  `;
  const { fix, text, after } = await fixed(source, 'azurerm_public_ip.ip');
  expect(text).toContain('name = "front-${substr(uuid(), 0, 6)}"');
  expect(text).toContain('ignore_changes = [tags, name]');
  expect(fix.safety).toBe('unverified');
  expect(fix.costs.join()).toContain('spreads to `azurerm_resource_group.main`');
  expect(after.findings).toEqual([]);
});

test('a template is held by its group', async () => {
  const source = `
    resource "google_compute_instance_template" "web" { name = "web" }
    resource "google_compute_instance_group_manager" "web" {
      version {
        instance_template = google_compute_instance_template.web.self_link
      }
    }
  `;
  const [{ message }] = await inUse(source, 'google_compute_instance_template.web');
  expect(message).toContain('resourceInUseByAnotherResource');
});

const SECURITY = 'aws_security_group.web';
const secured = (group, others = '') => `
  variable "text" { default = "a" }
  resource "aws_security_group" "web" {
    ${group}
  }
  resource "aws_instance" "web" { vpc_security_group_ids = [aws_security_group.web.id] }
  ${others}
`;

test.each([
  'resource "aws_cloudwatch_log_group" "log" { name = "/app/${aws_security_group.web.name}" }',
  `locals { path = lower(aws_security_group.web.name) }
   resource "aws_cloudwatch_log_group" "log" { name = local.path }`,
])('no fix gives a new name that replaces its reader: %s', async (reader) => {
  const [{ fixes, obstacle }] = await inUse(secured('name = "web"', reader), SECURITY);
  expect(fixes).toEqual([]);
  expect(obstacle).toContain('would also replace `aws_cloudwatch_log_group.log`');
});

test('a reader in place is no obstacle, and what is replaced anyway is named', async () => {
  const others = `
    resource "aws_cloudwatch_log_group" "log" { tags = { group = aws_security_group.web.name } }
    resource "aws_security_group_rule" "in" { security_group_id = aws_security_group.web.id }
  `;
  const { fix } = await fixed(secured('name = "web"', others), SECURITY);
  expect(fix.costs[0]).toContain('and with it `aws_security_group_rule.in`.');
  expect(fix.migration.plan).toContain('`aws_security_group_rule.in` as replaced');
});

test.each([
  ['cidr_block = "10.0.1.0/24"', 'unverified'],
  ['', 'safe'],
])('the spread to a subnet with "%s" is a cost, and %s', async (range, safety) => {
  const source = secured('tags = { net = aws_subnet.a.id }', `resource "aws_subnet" "a" { ${range} }`);
  const { fix } = await fixed(source, SECURITY);
  expect(fix.safety).toBe(safety);
  expect(fix.costs[0]).toContain('spreads to `aws_subnet.a`');
});

test('no fix spreads the flag to what this plan replaces under the same address', async () => {
  const source = secured(
    'tags = { net = aws_subnet.a.id }',
    'resource "aws_subnet" "a" { cidr_block = "10.0.1.0/24" }',
  );
  const [{ obstacle }] = await inUse(source, SECURITY, 'aws_subnet.a');
  expect(obstacle).toContain('would spread to `aws_subnet.a`');
});

test('the flag alone is not safe for a name that only this change moves', async () => {
  const { fix, text } = await withFix('create-first', secured('name = var.text'), { change: ['var.text'] });
  expect(text).not.toContain('name_prefix');
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toContain('never be replaced with the same `name`');
});

test('is no surer than the replacement', async () => {
  const source = secured('description = var.text');
  const [likely] = await findingsOf('destroyed-in-use', source, { change: ['var.text'] });
  expect(likely.message).toMatch(/is likely destroyed.*may fail/);
  expect((await inUse(source, SECURITY))[0].message).toContain('the apply fails');
});

test.each([
  ['azurerm_subnet', 'address_prefixes', '["10.0.1.0/24"]', 'azurerm_network_interface', 'subnet_id'],
  ['azurerm_subnet', 'address_prefixes', '["10.0.1.0/24"]', 'azurerm_virtual_network_gateway', 'subnet_id'],
  ['azurerm_public_ip', 'domain_name_label', '"shop"', 'azurerm_network_interface', 'public_ip_address_id'],
])('%s with a fixed %s (%s) under %s has advice, and no fix', async (type, argument, value, user, place) => {
  const source = `
    variable "name" { default = "a" }
    resource "${type}" "held" {
      name = var.name
      ${argument} = ${value}
    }
    resource "${user}" "user" {
      ip_configuration { ${place} = ${type}.held.id }
    }
  `;
  for (const options of [{ change: ['var.name'] }, { replace: [`${type}.held`] }]) {
    const [{ message, fixes, obstacle }] = await findingsOf('destroyed-in-use', source, options);
    expect(fixes).toEqual([]);
    expect(obstacle).toContain(`the same \`${argument}\``);
    expect(message).toContain('in an earlier apply');
  }
});

test('an instance that has a group by its name holds it, and cannot move in place', async () => {
  const source = `
    resource "aws_security_group" "web" { name = "web" }
    resource "aws_instance" "web" { security_groups = [aws_security_group.web.name] }
  `;
  const [{ message, fixes }] = await inUse(source, SECURITY);
  expect(message).toMatch(/`aws_instance.web` still uses it.*`vpc_security_group_ids`/);
  expect(fixes).toEqual([]);
});

test.each([
  ['aws_lb', 'subnets', 'still uses'],
  ['aws_db_subnet_group', 'subnet_ids', 'may still use'],
])('%s holds a subnet', async (type, argument, words) => {
  const source = `
    resource "aws_subnet" "a" { cidr_block = "10.0.1.0/24" }
    resource "${type}" "user" { ${argument} = [aws_subnet.a.id] }
  `;
  const [{ message }] = await inUse(source, 'aws_subnet.a');
  expect(message).toContain(`\`${type}.user\` ${words} it`);
});

const SHARED = balanced('name = var.name').replace('variable "env" {}', 'variable "name" { default = null }');
const caller = (name, argument = '', source = './m') => `module "${name}" {\nsource = "${source}"\n${argument}\n}\n`;
const TWICE = { 'm/main.tf': SHARED, 'main.tf': caller('named', 'name = "app"') + caller('unnamed') };

test('a name that may be null stays null', async () => {
  const { fix, text } = await fixed(TWICE, `module.named.${GROUP}`);
  expect(text).toContain('name_prefix = var.name == null ? null : "${substr(var.name, 0, 5)}-"');
  expect(fix.costs[0]).toContain('every call of its module');
  const some = balanced('for_each = { a = "app", b = null }\nname = each.value').replace('app.arn', 'app["a"].arn');
  expect((await fixed(some, GROUP)).text).toContain('name_prefix = each.value == null ? null :');
});

test('a fix is refused where its new argument fails in another root', async () => {
  const files = {
    'm/main.tf': SHARED.replace('{ default = null }', '{}'),
    'a/main.tf': caller('m', 'name = "app"', '../m'),
    'b/main.tf': caller('m', 'name = null', '../m'),
  };
  const [finding] = await findingsOf('destroyed-in-use', files, { root: 'a', replace: [`module.m.${GROUP}`] });
  expect(finding).toMatchObject({ fixes: [], obstacle: expect.stringContaining('in `b`') });
});

test('the flag is not safe where another call, here or in another root, has a fixed name', async () => {
  const { fix } = await fixed(TWICE, `module.unnamed.${GROUP}`);
  expect(fix).toMatchObject({ safety: 'unverified', costs: [expect.stringContaining(`module.named.${GROUP}`)] });
  const files = {
    'm/main.tf': SHARED,
    'a/main.tf': caller('m', '', '../m'),
    'b/main.tf': caller('m', 'name = "app"', '../m'),
  };
  const [finding] = await findingsOf('destroyed-in-use', files, { root: 'a', replace: [`module.m.${GROUP}`] });
  expect(finding.fixes[0].safety).toBe('unverified');
  expect(finding.fixes[0].costs.join()).toContain('in `b` will never be replaced with the same `name`');
});

test('a name that a postcondition tests is not changed', async () => {
  const check = 'lifecycle {\npostcondition {\ncondition = self.name == "app"\nerror_message = ""\n}\n}';
  const [finding] = await inUse(balanced(`name = "app"\n${check}`), GROUP);
  expect(finding).toMatchObject({ fixes: [], obstacle: 'its postcondition tests the `name`' });
});
