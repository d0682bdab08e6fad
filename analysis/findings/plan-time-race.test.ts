import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const packing = (command, folder, more = '') => `
  resource "terraform_data" "build" {
    provisioner "local-exec" {
      command = "${command}"
    }
  }
  data "archive_file" "app" {
    source_dir = "\${path.module}/${folder}"
    ${more}
  }
  output "hash" { value = data.archive_file.app.output_sha }
`;
const RACE = packing('cd app && npm ci', 'app');

test('fires on an archive of what a step writes', async () => {
  expect(await findingsOf('plan-time-race', RACE)).toMatchObject([
    { node: 'data.archive_file.app', severity: 'warning' },
  ]);
});

test('orders the read, or makes it a resource', async () => {
  const ordered = await withFix('add-depends-on', RACE);
  expect(ordered.after).toMatchObject({ findings: [], dataSources: [{ read: 'apply' }] });
  const managed = await withFix('data-to-resource', RACE);
  expect(managed.text).toContain('value = archive_file.app.output_sha');
  expect(managed.after.order.longestChain).toEqual(['terraform_data.build', 'archive_file.app']);
});

test('is less sure when the paths cannot be compared', async () => {
  const [{ message }] = await findingsOf('plan-time-race', packing('make', 'app'));
  expect(message).toContain('may write anywhere');
});

test('says that a function call cannot be deferred', async () => {
  const [{ message, fixes }] = await findingsOf(
    'plan-time-race',
    `
    resource "local_file" "key" { filename = "key.pem" }
    output "key" { value = file("./key.pem") }
  `,
  );
  expect(message).toContain('cannot be deferred');
  expect(fixes).toEqual([]);
});

test.each([
  ['ordered', packing('cd app && npm ci', 'app', 'depends_on = [terraform_data.build]')],
  ['of another folder', packing('cd app && npm ci', 'site')],
])('is silent on a read that is %s', async (_, source) => {
  expect(await findingsOf('plan-time-race', source)).toEqual([]);
});

test.each(['destroy', '"destroy"'])('is silent on a step with when = %s', async (when) => {
  expect(await findingsOf('plan-time-race', RACE.replace('command', `when = ${when}\ncommand`))).toEqual([]);
});

test('is silent on a file that the archive excludes', async () => {
  expect(await findingsOf('plan-time-race', packing('touch app/.env', 'app', 'excludes = [".env"]'))).toEqual([]);
});

test('offers no fix that would make a count unknown', async () => {
  const source = `${RACE}resource "terraform_data" "parts" { count = data.archive_file.app.output_size }`;
  expect(await findingsOf('plan-time-race', source)).toMatchObject([{ fixes: [] }]);
});

test.each([
  ['2.3.0', []],
  ['2.4.0', ['add-depends-on', 'data-to-resource']],
])('reads from the archive only a hash that the provider %s has', async (version, kinds) => {
  const findings = await findingsOf('plan-time-race', {
    'main.tf': `${packing('cd app && npm ci', 'app', 'output_path = "app.zip"')}  output "sum" { value = filesha256(data.archive_file.app.output_path) }\n`,
    '.terraform.lock.hcl': `provider "registry.terraform.io/hashicorp/archive" { version = "${version}" }`,
  });
  const { fixes } = findings.find(({ node }) => node === 'data.archive_file.app');
  expect(fixes.map(({ kind }) => kind)).toEqual(kinds);
});

test.each(['cd web && npm run build', 'npm --prefix web run build', 'make -C web'])(
  'is less sure of `%s`, which builds in another folder',
  async (command) => {
    const [{ message }] = await findingsOf('plan-time-race', packing(command, 'app'));
    expect(message).toContain('may write anywhere');
  },
);

test("is silent on a build that is another archive's", async () => {
  const other = 'data "archive_file" "web" {\n source_dir = "web"\n depends_on = [terraform_data.build]\n}\n';
  expect(await findingsOf('plan-time-race', packing('make -C web', 'app') + other)).toEqual([]);
});

const hashing = (hash, more = '') =>
  `${packing('touch app/a', 'app', `output_path = "app.zip"\n${more}`)}  output "sum" { value = ${hash} }\n`;

test.each([
  'filebase64sha256(data.archive_file.app.output_path)',
  'filebase64sha256("${path.module}/app.zip")',
  'base64sha256(file("app.zip"))',
])("gives %s the archive's own hash", async (hash) => {
  const { text, after } = await withFix('archive-hash', hashing(hash, 'depends_on = [terraform_data.build]'));
  expect(text).toContain('value = data.archive_file.app.output_base64sha256 }');
  expect(after.findings).toEqual([]);
});

test('is silent on the hash of an archive that is read first, in each call of its module', async () => {
  const findings = await findingsOf('plan-time-race', {
    'main.tf': 'module "a" { source = "./app" }\nmodule "b" { source = "./app" }\n',
    'app/main.tf': `
      data "archive_file" "app" { output_path = "app.zip" }
      output "sum" { value = filemd5(data.archive_file.app.output_path) }
    `,
  });
  expect(findings).toEqual([]);
});

const eachPacking = (hash) => `
  resource "terraform_data" "build" {
    provisioner "local-exec" { command = "touch second/a" }
  }
  data "archive_file" "app" {
    for_each    = toset(["first", "second"])
    source_dir  = each.key
    output_path = "\${each.key}.zip"
  }
  resource "terraform_data" "function" {
    for_each = toset(["first", "second"])
    input    = filemd5(${hash})
  }
`;

test.each(['data.archive_file.app[each.key].output_path', '"${each.key}.zip"'])(
  'makes an archive with `for_each` wait, and takes the hash of %s from its instance',
  async (path) => {
    const { text } = await withFix('add-depends-on', eachPacking(path));
    expect(text).toContain('input = data.archive_file.app[each.key].output_md5');
  },
);

test('says why an archive with `for_each` has no fix', async () => {
  const [{ message, fixes }] = await findingsOf('plan-time-race', eachPacking('"first.zip"'));
  expect(message).toContain('which instance');
  expect(fixes).toEqual([]);
});

test("does not give one archive's hash to instances that hash other files", async () => {
  const [{ message, fixes }] = await findingsOf(
    'plan-time-race',
    `
    data "archive_file" "app" { output_path = "app.zip" }
    resource "terraform_data" "upload" {
      for_each = toset(["app.zip", "other.zip"])
      input    = filemd5(each.key)
    }
  `,
  );
  expect(message).toContain('may hash another file');
  expect(fixes).toEqual([]);
});

test("names its guess where a variable only happens to be the archive's path", async () => {
  const source = `${hashing('filemd5(var.path)', 'depends_on = [terraform_data.build]')}variable "path" { default = "app.zip" }`;
  expect((await withFix('archive-hash', source)).fix.safety).toBe('unverified');
});

test('mends every call in one block that hashes the archive too early', async () => {
  const calls = '[filemd5("app.zip"), filesha1("./app.zip"), base64sha256(file("app.zip"))]';
  const { text, after } = await withFix('archive-hash', hashing(calls, 'depends_on = [terraform_data.build]'));
  expect(text).not.toMatch(/file\w*\(/);
  expect(after.findings).toEqual([]);
});

test('says that an archive which becomes a resource replaces what cannot take a new hash', async () => {
  const user = 'resource "terraform_data" "user" { triggers_replace = data.archive_file.app.output_sha }';
  const { fix } = await withFix('data-to-resource', RACE + user);
  expect(fix.costs[0]).toContain('`terraform_data.user` may be replaced');
  expect(fix.migration.plan).toContain('destroyed and created again');
});
