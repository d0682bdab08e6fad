import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createModuleLoader, parseFile } from '../../../parser/index.js';
import { filesOf } from '../../../testing/source.js';
import { instanceKeysOf, maskSecrets, NO_INPUTS, simulatedFiles } from '../index.js';

/** No name or shape gives it away. */
const PLAIN = 'opensesame';

async function mask(source, rest = {}) {
  const files = filesOf(source);
  const known = { loader: createModuleLoader(files), caches: { tables: new Map() } };
  const { inputs, places } = await maskSecrets({ ...NO_INPUTS, files, ...rest }, known);
  const faults = (texts) => [...texts].map(([path, text]) => parseFile(path, text).diagnostics.length > 0);
  const lines = (texts) => [...texts.values()].map((text) => text.split('\n').length);
  expect([faults(inputs.files), lines(inputs.files)]).toEqual([faults(files), lines(files)]);
  return { inputs, places, text: [...inputs.files.values()].join('\n') };
}

const block = (header, ...lines) => `${header} {\n${lines.join('\n')}\n}\n`;
const local = (line) => block('locals', line);
const script = (line) => local(`a = <<EOT\n#!/bin/sh\n${line}\necho done\nEOT`);
const sensitive = (name, ...lines) => block(`variable "${name}"`, 'sensitive = true', ...lines);

describe('masks', () => {
  test.each([
    ['a sensitive argument', block('resource "aws_ssm_parameter" "a"', `value = "${PLAIN}"`)],
    ['one in a nested block', block('resource "aws_mq_broker" "a"', block('user', `password = "${PLAIN}"`))],
    [
      'one in a dynamic block',
      block(
        'resource "azurerm_container_app" "a"',
        block('dynamic "secret"', 'for_each = [1]', block('content', `value = "${PLAIN}"`)),
      ),
    ],
    [
      'one in a nested attribute',
      block('resource "helm_release" "a"', `set_sensitive = [{ name = "a", value = "${PLAIN}" }]`),
    ],
    ['one in a provider block', block('provider "azurerm"', `client_certificate_password = "${PLAIN}"`)],
    ['a sensitive map', block('resource "kubernetes_secret" "a"', `data = { a = base64encode("${PLAIN}") }`)],
    ["an unknown provider's secret", block('resource "github_actions_secret" "a"', `plaintext_value = "${PLAIN}"`)],
    ['a backend', block('terraform', block('backend "s3"', `secret_key = "${PLAIN}"`))],
    ['a connection', block('resource "x_y" "a"', block('connection', `password = "${PLAIN}"`))],
    ['a default', sensitive('a', `default = "${PLAIN}"`)],
    ['a default with structure', sensitive('a', `default = { b = [{ c = "${PLAIN}" }] }`)],
    ['a default of an optional attribute', sensitive('a', `type = object({ b = optional(string, "${PLAIN}") })`)],
    [
      'a default in an override',
      { 'a.tf': sensitive('a'), 'override.tf': block('variable "a"', `default = "${PLAIN}"`) },
    ],
    ['a default in a hidden file', { 'a.tf': sensitive('a', `default = "${PLAIN}"`), 'a.tofu': local('a = 1') }],
    ['a default by its name', block('variable "dbPassword"', `default = "${PLAIN}"`)],
    [
      'what a call gives',
      { 'a.tf': block('module "m"', 'source = "./m"', `a = "${PLAIN}"`), 'm/a.tf': sensitive('a') },
    ],
    [
      'what a call gives through a local',
      {
        'a.tf': local(`x = "${PLAIN}"`) + block('module "m"', 'source = "./m"', 'a = local.x'),
        'm/a.tf': sensitive('a'),
      },
    ],
    [
      'what a downloaded module gets',
      {
        'a.tf': block('module "m"', 'source = "a/b/c"', `a = "${PLAIN}"`),
        '.terraform/modules/m/a.tf': sensitive('a'),
      },
    ],
    ['a variable file', { 'a.tf': sensitive('a'), 'prod.tfvars': `a = "${PLAIN}"` }],
    ['one in JSON', { 'a.tf': sensitive('a'), 'prod.tfvars.json': `{ "a": "x\${${PLAIN}}" }` }],
    ['Terragrunt inputs', { 'm/a.tf': sensitive('a'), 'u/terragrunt.hcl': `inputs = merge({}, { a = "${PLAIN}" })` }],
    [
      'a local that they include',
      {
        'm/a.tf': sensitive('a'),
        'u/terragrunt.hcl': 'inputs = { a = local.env.locals.b }',
        'env.hcl': local(`b = "${PLAIN}"`),
      },
    ],
    ['the fallback of get_env', { 'terragrunt.hcl': `inputs = { a = get_env("DB_PASSWORD", "${PLAIN}") }` }],
    ['a variable that becomes a password', block('variable "a"', `default = "${PLAIN}"`) + local('password = var.a')],
    ['a key that becomes one', local(`a = { b = "${PLAIN}" }\npassword = local.a.b`)],
    [
      'an element that becomes one',
      block('resource "x_y" "a"', `for_each = { a = { b = "${PLAIN}" } }`, 'password = each.value.b'),
    ],
    ['a file that becomes one', { 'a.tf': local('password = file("${path.module}/a.txt")'), 'a.txt': PLAIN }],
    [
      'a local that only a sensitive argument reads',
      local(`a = "${PLAIN}"`) + block('resource "aws_ssm_parameter" "a"', 'value = local.a'),
    ],
    [
      'a local that a script or a URL takes as a password',
      local(`a = "${PLAIN}"\nb = "${PLAIN}."\nc = "PASSWORD=\${local.a} x://u:\${local.b}@h"`),
    ],
    ['an option in a list', local(`a = ["--password", "${PLAIN}"]`)],
    ['base64 that starts like a path', local(`secret_key = "/A/${PLAIN}"`)],
    ['an earlier default', sensitive('a', `# default = "${PLAIN}"`)],
    ['an earlier value', { 'a.tf': sensitive('a'), 'a.tfvars': `# a = "${PLAIN}"` }],
    ['sensitive()', local(`a = sensitive("${PLAIN}")`)],
    ['a sensitive output', block('output "a"', 'sensitive = true', `value = "${PLAIN}"`)],
    ['a branch', local(`password = var.a == "b" ? "${PLAIN}" : null`)],
    ['a dollar sign', local(`password = "$a$${PLAIN}$"`)],
    ['escapes', local(`password = "\\"a\\\\$\${${PLAIN}}"`)],
    ['a name and a value', local(`a = [{ name = "DB_PASSWORD", value = "${PLAIN}" }]`)],
    ['a map of passwords', local(`passwords = { a = "${PLAIN}" }`)],
    ['a password for each stage', block('variable "db_password"', `default = { prod = "${PLAIN}" }`)],
    ['JSON in a string', local(`a = "{\\"api_key\\": \\"${PLAIN}\\"}"`)],
    ['a line of a string', local(`a = "cd /\\nTOKEN=${PLAIN}\\nls"`)],
    ['a comment', `# password = "${PLAIN}"\n// token: ${PLAIN}\n/* DB_PASS=${PLAIN}*/\n`],
    ['a default that is commented out', `# variable "password" {\n#   default = "${PLAIN}"\n# }\n`],
    ['a sentence', `# the password is ${PLAIN}1\n`],
    ['a key in comments', `# -----BEGIN RSA PRIVATE KEY-----\n# ${PLAIN}\n# -----END RSA PRIVATE KEY-----\n`],
    ['a copy', `# was ${PLAIN}1\n${local(`password = "${PLAIN}1"\na = "x-${PLAIN}1"`)}`],
    ['broken syntax', `resource "x_y" "a" {\n  password = "${PLAIN}\n  token = “${PLAIN}”\n  b = [\n`],
    ['an argument that is set twice', local(`password = "a"\npassword = "${PLAIN}"`)],
    [
      'configuration in JSON',
      {
        'a.tf.json': JSON.stringify({
          variable: { a: { sensitive: true, default: PLAIN } },
          resource: { aws_ssm_parameter: { a: { value: `\${upper("${PLAIN}")}` } } },
          '//': `password=${PLAIN}`,
        }),
      },
    ],
    ['a template', { 'a.tftpl': `%{ if a }\nexport DB_PASSWORD=${PLAIN}\n%{ endif }` }],
    ['a template of JSON', { 'a.json.tpl': `{ "a": "\${b["c"]}", "password": "${PLAIN}" }` }],
    [
      'YAML',
      {
        'a.yaml': `db:\n  password: two ${PLAIN} # why\n  token: |\n    ${PLAIN}\n  env:\n    - name: API_KEY\n      value: ${PLAIN}\n`,
      },
    ],
    ['JSON data', { 'a.json': `[{ "clientSecret": "a\\"${PLAIN}" }]` }],
    ['INI and XML', { 'a.ini': `[db]\npassword = ${PLAIN}\n`, 'a.xml': `<Password>${PLAIN}</Password>` }],
    ['a source', block('module "m"', `source = "git::https://me:${PLAIN}@example.com/m.git"`)],
  ])('%s', async (_, source) => {
    const { text, places } = await mask(source);
    expect(text).not.toContain(PLAIN);
    expect(places).not.toEqual([]);
    expect(JSON.stringify(places)).not.toContain(PLAIN);
  });

  test.each([
    'export DB_PASSWORD=@',
    'export DB_PASSWORD=a$b&@',
    'export DB_PASSWORD=$Up3r@',
    'export DB_PASSWORD="a $b @"',
    "PGPASSWORD='@' psql",
    'docker run -e MYSQL_ROOT_PASSWORD=@ mysql',
    'echo "GITHUB_TOKEN=@" >> .env',
    'X=$${DB_PASSWORD:-@}',
    '$env:API_KEY = "@"',
    '$password = ConvertTo-SecureString "@" -AsPlainText',
    'ENV SECRET_KEY_BASE @',
    'join --token @ --name a',
    'mysql -u root -p@ db',
    'docker login -u a -p @',
    'curl -s -u me:@ https://example.com',
    'curl -H "Authorization: Bearer @" https://example.com',
    'curl -H "X-Api-Key: @" https://example.com',
    'curl "https://example.com/a?b=c&access_token=@&d=e"',
    'psql postgres://me:a%40$@\x40db:5432/app',
    'redis-cli -u redis://:@\x40cache',
    "CREATE USER a IDENTIFIED BY '@';",
    "ALTER USER a WITH PASSWORD '@';",
    'echo "root:@" | chpasswd',
    'run "Server=a;Password=@;Database=b"',
    'run "AccountName=a;AccountKey=@=="',
    '-----BEGIN OPENSSH PRIVATE KEY-----\n@\n@\n-----END OPENSSH PRIVATE KEY-----',
    `run ghp_@${'A'.repeat(26)}`,
    'run xoxb-1234-@',
    'run glpat-@1234567890',
    'run https://hooks.slack.com/services/T0/B0/@123456',
    'run eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0.@',
  ])('in a script: %s', async (line) => {
    const { text } = await mask(script(line.replace(/@(?!db|cache)/g, PLAIN)));
    expect(text).not.toContain(PLAIN);
    expect(text).toContain('echo done');
  });
});

test.each([
  local(
    'password_length = 16\nsecret_id = aws_x.y.id\nkey_name = "deployer"\nsecret_name = "db"\nhttp_tokens = "required"',
  ),
  local('password = ""\ntoken = null\nsecret = var.a\napi_key = "${var.a}:${var.b}"\nmanage_password = true'),
  local('key = "prod/terraform.tfstate"\nkms_key_id = "alias/a"\npublic_key = "ssh-rsa AAAAB3NzaC1yc2EAAAADAQAB a"'),
  local(
    'secret = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:db-AbC123"\nprivate_key = file("~/.ssh/id_rsa")',
  ),
  local('secrets = [{ name = "DB_PASSWORD", valueFrom = "/prod/db/password" }]\npassword = lookup(var.a, "db")'),
  local(
    'a = "https://example.com:8443/a@b"\nb = "git::ssh://git@example.com/m.git"\nc = ["secretsmanager:GetSecretValue"]',
  ),
  block('resource "google_secret_manager_secret_version" "a"', 'secret = "db-password"'),
  block('resource "aws_ssm_parameter" "a"', 'name = "/${var.env}"', 'value = var.env') +
    block('variable "env"', 'default = "prod"'),
  sensitive('a', 'description = "The token: keep it safe"', 'type = string', 'default = null'),
  {
    'a.tf': block('module "m"', 'source = "./m"', 'a = "plain"'),
    'm/a.tf': block('variable "a"', ''),
    'n/a.tf': sensitive('a'),
  },
  script(
    'export DB_PASSWORD=${var.a}\nTOKEN=$(curl a)\nPASS="$1"\nA_SECRET=$${B_SECRET}\nlogin --password-stdin a\nmkdir -p a',
  ),
  '# password = var.password\n# token = data.x_y.a.token\n# secret: the name of the secret to read\n',
])('leaves alone %j', async (source) => {
  expect((await mask(source)).inputs.files).toEqual(filesOf(source));
});

test('references, numbers, formats and JSON keep their shape, and equal secrets stay equal', async () => {
  const { text } = await mask(
    local('password = "abc${var.a}-${x_y.b.id}def"\ntoken = format("abc%s", var.a)\nurl = "a://me:abc@${var.host}/"') +
      sensitive('pin', 'default = 4711') +
      sensitive('json', 'default = "{\\"a\\": \\"def\\", \\"b\\": true}"'),
  );
  expect(text).toContain('"masked-1${var.a}-${x_y.b.id}masked-2"');
  expect(text).toContain('format("masked-1%s", var.a)');
  expect(text).toContain('"a://me:masked-1@${var.host}/"');
  expect(text).toContain('default = 3');
  expect(text).toContain('"{\\"a\\": \\"masked-2\\", \\"b\\": true}"');
});

test('a word that is a password too stays elsewhere, and a name of a block always does', async () => {
  const { text } = await mask(
    block('resource "x_y" "db1234"', 'engine = "postgres"', 'password = "postgres"', 'token = "db1234"'),
  );
  expect(text).toBe(
    block('resource "x_y" "db1234"', 'engine = "postgres"', 'password = "masked-1"', 'token = "masked-2"'),
  );
});

test('lists each by place and name, and masks nothing twice', async () => {
  const { places, inputs } = await mask(sensitive('a', 'default = "b"') + script('export DB_PASSWORD=c'));
  expect(places).toMatchObject([
    { file: 'main.tf', line: 3, name: 'var.a' },
    { file: 'main.tf', line: 8, name: 'DB_PASSWORD' },
  ]);
  expect((await mask(inputs.files)).places).toEqual([]);
});

test('a step that moves a secret out of its place carries only the mask', async () => {
  const before = block('resource "aws_ssm_parameter" "a"', `value = "${PLAIN}"`, 'name = "a"');
  const at = (text) => ({ file: 'main.tf', start: before.indexOf(text), end: before.indexOf(text) + text.length });
  const edits = [
    { ...at(`"${PLAIN}"`), text: 'local.b' },
    { file: 'new.tf', start: 0, end: 0, text: local(`b = "${PLAIN}"`) },
  ];
  const { inputs } = await mask(before, {
    simulation: [{ title: `Hoist \`${PLAIN}\``, edits, cuts: [{ from: `x_y.a["${PLAIN}"]`, to: 'x_y.b' }] }],
    selection: { kind: 'node', id: `x_y.a["${PLAIN}"]`, others: [`x_y.b["${PLAIN}"]`] },
    replace: [`x_y.a["${PLAIN}"]`],
  });
  expect(JSON.stringify(inputs)).not.toContain(PLAIN);
  expect(inputs.selection).toMatchObject({ id: 'x_y.a["masked-1"]', others: ['x_y.b["masked-1"]'] });
  expect([...simulatedFiles(inputs).values()]).toEqual([
    before.replace(`"${PLAIN}"`, 'local.b'),
    local('b = "masked-1"'),
  ]);
});

test('any text stays as valid as it was', async () => {
  const bits = [
    'password=',
    'token: ',
    '://a:',
    '@',
    'abc1',
    ' ',
    '\\"',
    '\\\\',
    '\\n',
    '$${',
    '${var.a}',
    '%%{',
    '$',
    '{',
    '}',
    "'",
    '*/',
    '🪢',
    '%{ if a }b%{ endif }',
  ];
  const text = fc.array(fc.constantFrom(...bits), { maxLength: 10 }).map((parts) => parts.join(''));
  const forms = (inner) => [
    `a = "${inner}"`,
    `password = "${inner}"`,
    `password = <<E\n${inner}\nE`,
    `a = <<-E\n  ${inner}\n  E`,
    `# ${inner}`,
  ];
  const property = fc.asyncProperty(text, async (inner) => {
    for (const source of forms(inner)
      .map(local)
      .filter((each) => !parseFile('a.tf', each).diagnostics.length)) {
      const { text: masked } = await mask(source);
      if (!/#|\$\$\{var/.test(source)) expect(masked.split('${var.a}').length).toBe(source.split('${var.a}').length);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
}, 60_000);

test.each([
  ['merge markers', block('resource "aws_ssm_parameter" "a"', '<<<<<<< HEAD', `value = "${PLAIN}"`, '=======')],
  ['a comma', `variable "a" { default = "${PLAIN}", sensitive = true }\n`],
  ['single quotes', sensitive('a', `default = '${PLAIN}'`)],
  ['a stray quote', block('resource "aws_db_instance" "a"', `password = "ab"${PLAIN}"`, 'port =')],
  ['an open heredoc', local('a = <<E') + block('resource "aws_ssm_parameter" "a"', `value = "${PLAIN}"`)],
  ['no quotes', block('resource "aws_db_instance" "a"', `password = ${PLAIN}42`)],
  ['a block that is commented out', sensitive('a', `default = "${PLAIN}"`).replace(/^(?=.)/gm, '# ')],
  ['a block in a heredoc', script(block('resource "aws_ssm_parameter" "a"', `value = "${PLAIN}"`))],
])('masks a secret despite %s', async (_, source) => {
  expect((await mask(source)).text).not.toContain(PLAIN);
});

test('a port among sensitive settings stays', async () => {
  const source = block(
    'resource "aws_secretsmanager_secret_version" "a"',
    'secret_string = jsonencode({ port = 5432 })',
  );
  expect((await mask(source)).text).toBe(source);
});

test("a plan's lists of names are no instance keys", () => {
  const graph = 'digraph { "a.b[\\"key\\"]" -> "c.d" }\n// {"names":["id","output"]}\n';
  expect(instanceKeysOf(new Map([['graph.dot', graph]]))).toEqual(['key']);
});
