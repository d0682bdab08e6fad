import { describe, expect, test } from 'vitest';
import { awsLock, diagnosisOf, kindsOffered, withFix } from '../../../testing/source.js';

const LOG_GROUP = `
  resource "aws_cloudwatch_log_group" "logs" {
    name = "/aws/lambda/\${aws_lambda_function.app.function_name}"
  }
  resource "aws_lambda_function" "app" {
    function_name = "resize"
    depends_on    = [aws_cloudwatch_log_group.logs]
  }
`;

const roleThat = (policy, name = 'name = "runner"') => `
  resource "aws_iam_role" "runner" {
    ${name}
    path = "/jobs/"
    tags = { key = aws_iam_policy.p.policy_id }
  }
  resource "aws_iam_policy" "p" {
    policy = jsonencode({ Statement = [${policy}] })
  }
`;

test('lifts a written name, and keeps the order the other way', async () => {
  const { text, after, fix } = await withFix('hoist-value', LOG_GROUP);
  expect(text).toContain('app_function_name = "resize"');
  expect(text).toContain('name = "/aws/lambda/${local.app_function_name}"');
  expect(after.order.create).toEqual([['aws_cloudwatch_log_group.logs'], ['aws_lambda_function.app']]);
  expect(fix.costs.join()).toContain('no longer waits for `aws_lambda_function.app`');
});

test('rules out deleting the wait for a log group', async () => {
  expect(await kindsOffered(LOG_GROUP)).not.toContain('drop-depends-on');
});

test("builds an ARN with the role's path where the cloud stores it unread", async () => {
  const { text } = await withFix('hoist-value', roleThat('{ Resource = aws_iam_role.runner.arn }'));
  expect(text).toContain(
    ':iam::${data.aws_caller_identity.current.account_id}:role${local.runner_path}${local.runner_name}"',
  );
});

test.each([
  ['a principal', roleThat('{ Principal = { AWS = aws_iam_role.runner.arn } }')],
  ['a generated name', roleThat('{ Resource = aws_iam_role.runner.arn }', 'name_prefix = "runner"')],
  [
    'an ignored name',
    roleThat('{ Resource = aws_iam_role.runner.arn }', 'name = "x"\nlifecycle { ignore_changes = [name] }'),
  ],
])('builds no ARN for %s', async (_, source) => {
  expect(await kindsOffered(source)).toEqual(['manual']);
});

test.each([
  ['count = 1', 'name = join("", aws_lambda_function.app.*.function_name)', 'range(1) : local.app_function_name]'],
  [
    'for_each = toset(["a"])',
    'for_each = aws_lambda_function.app\nname = each.value.function_name',
    'name = local.app_function_name',
  ],
])('lifts the name of a function with %s', async (repetition, reader, expected) => {
  const source = LOG_GROUP.replace(/name = "\/aws.*/, reader).replace(
    'function_name = "resize"',
    `${repetition}\nfunction_name = "resize"`,
  );
  const { text, after } = await withFix('hoist-value', source);
  expect(text).toContain(expected);
  expect(after.order.create[0]).toEqual(['aws_cloudwatch_log_group.logs']);
});

test.each([
  ['5.100.0', 'name'],
  ['6.0.0', 'region'],
  [undefined, 'id'],
])('reads the region as the locked provider %s spells it', async (version, attribute) => {
  const source = `resource "aws_sns_topic" "t" {
      name = "t"
      tags = { key = aws_kms_key.k.id }
    }
    resource "aws_kms_key" "k" { description = aws_sns_topic.t.arn }`;
  const lock = version && { '.terraform.lock.hcl': awsLock(version) };
  const { text } = await withFix('hoist-value', { 'main.tf': source, ...lock });
  expect(text).toContain(`\${data.aws_region.current.${attribute}}`);
});

test.each([
  ['a data source without credentials', '', 'data.google_project.current.project_id'],
  ["the provider's variable", 'variable "p" {}\nprovider "google" { project = var.p }', 'var.p'],
  ["the provider's text", 'provider "google" { project = "shop" }', 'local.google_project'],
  [
    'no setting that may be null',
    'variable "p" { default = null }\nprovider "google" { project = var.p }',
    'data.google_project.current.project_id',
  ],
  ['what is in state already', 'data "google_client_config" "me" {}', 'data.google_client_config.me.project'],
])('takes a project from %s', async (_, more, code) => {
  const { text, fix } = await withFix(
    'hoist-value',
    `${more}
    resource "google_service_account" "app" {
      account_id  = "runner"
      description = google_compute_address.app.address
    }
    resource "google_compute_address" "app" { description = google_service_account.app.email }`,
  );
  expect(text).toContain(`@\${${code}}.iam.gserviceaccount.com`);
  expect(text.includes('google_client_config')).toBe(more.includes('google_client_config'));
  expect(fix.safety).toBe('safe');
});

describe('a provider that there are no facts on', () => {
  const trusting = (name, arn) => `
    resource "acme_link" "l" { role_arn = ${arn} }
    locals { arn = aws_iam_role.r.arn }
    resource "aws_iam_role" "r" {
      ${name} = "r"
      assume_role_policy = jsonencode({ Principal = { AWS = acme_link.l.user_arn } })
    }`;

  test.each(['aws_iam_role.r.arn', 'local.arn'])('gets %s with the condition first', async (arn) => {
    const { fix, after } = await withFix('hoist-value', trusting('name', arn));
    expect(fix.safety).toBe('unverified');
    expect(fix.costs[0]).toContain('It assumes that `acme_link.role_arn` can be set before `aws_iam_role.r` exists');
    expect(after.status).toBe('No cycles');
  });

  test('is not said to refuse anything', async () => {
    const { cycles } = await diagnosisOf(trusting('name_prefix', 'aws_iam_role.r.arn'));
    expect(cycles[0].fixes.map(({ kind }) => kind)).toEqual(['manual']);
    expect(JSON.stringify(cycles[0].fixes)).not.toMatch(/refused|must exist/);
  });

  test('leaves open which of a reference and a wait is meant', async () => {
    const { cycles } = await diagnosisOf(`
      resource "acme_team" "t" { parent_id = acme_org.o.name }
      resource "acme_org" "o" {
        name       = "o"
        depends_on = [acme_team.t]
      }`);
    expect(cycles[0].fixes.map(({ kind, safety }) => `${kind} ${safety}`)).toEqual([
      'hoist-value unverified',
      'drop-depends-on unverified',
    ]);
  });
});

test.each([
  ['a number that is stored as text', 'local_file', 'content = 42', 'content', 'tostring(local.made_content)'],
  [
    'a list that is stored as a set',
    'aws_cloudfront_distribution',
    'aliases = ["b", "a"]',
    'aliases',
    'toset(local.made_aliases)',
  ],
  [
    'a value that the schema hides',
    'local_sensitive_file',
    'content = "x"',
    'content',
    'sensitive(local.made_content)',
  ],
])('%s is lifted as it read back', async (_, type, argument, attribute, code) => {
  const { text, fix } = await withFix(
    'hoist-value',
    `resource "${type}" "made" {\n${argument}\ndepends_on = [terraform_data.reader]\n}
    resource "terraform_data" "reader" { input = ${type}.made.${attribute} }`,
  );
  expect(text).toContain(`input = ${code}`);
  expect(fix.safety).toBe('safe');
});

test('an ARN is built only while its resource exists, since its name may be null otherwise', async () => {
  const source = roleThat('{ Resource = aws_iam_role.runner[0].arn }', 'count = var.on ? 1 : 0\nname = var.name');
  const { text, fix } = await withFix('hoist-value', `${source}\nvariable "on" { type = bool }\nvariable "name" {}`);
  expect(text).toContain('runner_arns = [for each_index in range(var.on ? 1 : 0) : "arn:');
  expect(fix.safety).toBe('safe');
});

test('each value of a splat is converted as it would read back', async () => {
  const { text, fix } = await withFix(
    'hoist-value',
    `variable "n" { default = 1 }
resource "local_file" "app" {
  count    = var.n
  filename = terraform_data.log.id
  content  = 42
}
resource "terraform_data" "log" { input = local_file.app[*].content }
`,
  );
  expect(text).toContain(': tostring(item)]');
  expect(fix.safety).toBe('safe');
});

test("a service account's address is not built for a project in a domain", async () => {
  const source = (project) => `resource "google_service_account" "s" {
  account_id  = "runner"
  project     = "${project}"
  description = terraform_data.log.id
}
resource "terraform_data" "log" { input = google_service_account.s.email }
`;
  expect(await kindsOffered(source('proj'))).toContain('hoist-value');
  expect(await kindsOffered(source('example.com:proj'))).not.toContain('hoist-value');
});

test('a value that a condition only tests is no use of the object', async () => {
  const source = `locals { env = { OTHER = aws_sqs_queue.q.name } }
resource "aws_sqs_queue" "q" {
  name = "q"
  tags = { f = aws_lambda_function.f.version }
}
resource "aws_lambda_function" "f" {
  dynamic "environment" {
    for_each = length(keys(local.env)) == 0 ? [] : [true]
    content { variables = local.env }
  }
}\n`;
  expect((await withFix('hoist-value', source)).fix.safety).toBe('safe');
});

test('no host name is built beside an App Service Environment', async () => {
  expect(
    await kindsOffered(`resource "azurerm_linux_web_app" "a" {
  name         = "a"
  app_settings = { SELF = azurerm_linux_web_app.b.default_hostname }
}
resource "azurerm_linux_web_app" "b" {
  name            = "b"
  service_plan_id = azurerm_service_plan.p.id
  site_config {
    cors { allowed_origins = ["https://\${azurerm_linux_web_app.a.default_hostname}"] }
  }
}
resource "azurerm_service_plan" "p" {
  app_service_environment_id = "x"
}
`),
  ).toEqual(['manual']);
});
