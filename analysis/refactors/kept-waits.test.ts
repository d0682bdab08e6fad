import { expect, test } from 'vitest';
import { diagnosisOf, kindsOffered, withFix } from '../../testing/source.js';

const FILE = `resource "local_file" "f" {
  filename = "x.txt"
  content  = terraform_data.user.id
}\n`;

test('a hoist into a provisioner rests on what the command does', async () => {
  const user =
    'resource "terraform_data" "user" {\nprovisioner "local-exec" { command = "cat ${local_file.f.filename}" }\n}\n';
  const { fix } = await withFix('hoist-value', FILE + user);
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toBe(
    'It assumes that the provisioners of `terraform_data.user` can run before `local_file.f` exists.',
  );
});

test.each([
  'resource "terraform_data" "user" { input = file(local_file.f.filename) }',
  'data "local_file" "r" { filename = local_file.f.filename }\nresource "terraform_data" "user" { input = data.local_file.r.id }',
  'resource "local_file" "copy" { source = local_file.f.filename }\nresource "terraform_data" "user" { input = local_file.copy.id }',
])('a name is not hoisted into what opens the file: %s', async (user) => {
  expect(await kindsOffered(`${FILE}${user}\n`)).not.toContain('hoist-value');
});

test('a lookup that waits for more than its resource is replaced only on an assumption', async () => {
  const source = `resource "local_file" "f" {
  filename = "x.txt"
  content  = "hi"
}
resource "terraform_data" "patch" {
  provisioner "local-exec" { command = "echo more >> \${local_file.f.filename}" }
}
data "local_file" "f" {
  filename   = local_file.f.filename
  depends_on = [terraform_data.patch]
}
output "o" { value = data.local_file.f.content }
`;
  const { fix } = await withFix('read-directly', source);
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toContain('need not wait for `terraform_data.patch`');
  expect((await withFix('read-directly', source.replace('[terraform_data.patch]', '[local_file.f]'))).fix.safety).toBe(
    'safe',
  );
});

test.each(['add-depends-on', 'data-to-resource'])('%s names what a deferred read would replace', async (kind) => {
  const { fix } = await withFix(
    kind,
    `resource "null_resource" "build" {
  triggers = { always = timestamp() }
  provisioner "local-exec" { command = "mkdir -p \${path.module}/dist && echo hi > \${path.module}/dist/a.js" }
}
data "archive_file" "z" {
  type        = "zip"
  source_dir  = "\${path.module}/dist"
  output_path = "\${path.module}/z.zip"
}
resource "random_id" "v" {
  byte_length = 4
  keepers     = { h = data.archive_file.z.output_md5 }
}
`,
  );
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toContain('`random_id.v` may be replaced');
});

test("an output with nothing behind it keeps its call's wait", async () => {
  const files = {
    'main.tf': `resource "terraform_data" "b" {
  provisioner "local-exec" { command = "sleep 2; echo hi > out.txt" }
}
module "app" {
  source     = "./mod"
  depends_on = [terraform_data.b]
}
resource "terraform_data" "after" {
  input = module.app.conf
  provisioner "local-exec" { command = "cat out.txt" }
}
`,
    'mod/main.tf': `data "cloudinit_config" "c" {
  part { content = "x" }
}
resource "terraform_data" "up" { input = data.cloudinit_config.c.rendered }
output "conf" { value = "static" }
`,
  };
  expect((await withFix('narrow-depends-on', files)).text).toContain(
    'value = "static"\n\n depends_on = [var.wait_for]',
  );
});

test('dropping a wait that could be narrowed is a guess', async () => {
  const { cycles } = await diagnosisOf({
    'main.tf': `module "db" {
  source = "./mod"
  client = terraform_data.app.id
}
resource "terraform_data" "app" {
  provisioner "local-exec" { command = "cat db.conf" }
  depends_on = [module.db]
}
`,
    'mod/main.tf': `variable "client" { type = string }
resource "terraform_data" "srv" {
  provisioner "local-exec" { command = "sleep 1" }
}
resource "local_file" "conf" {
  filename = "db.conf"
  content  = terraform_data.srv.id
}
resource "terraform_data" "acl" { input = var.client }
output "id" { value = terraform_data.srv.id }
`,
  });
  expect(cycles[0].fixes.map(({ kind, safety }) => [kind, safety])).toEqual([
    ['narrow-depends-on', 'safe'],
    ['drop-depends-on', 'unverified'],
  ]);
});

test('a part that is split out of an output keeps its wait and its precondition', async () => {
  const { text } = await withFix('split-value', {
    'main.tf': `module "db" {
  source = "./mod"
  client = terraform_data.app.id
}
resource "terraform_data" "app" {
  input = module.db.info.host
}
`,
    'mod/main.tf': `variable "client" { type = string }
resource "terraform_data" "srv" {}
resource "terraform_data" "migrate" {
  provisioner "local-exec" { command = "sleep 2; touch ready" }
}
resource "terraform_data" "acl" { input = var.client }
output "info" {
  value      = { host = terraform_data.srv.id, acl = terraform_data.acl.id }
  depends_on = [terraform_data.migrate]
  precondition {
    condition     = terraform_data.srv.id != ""
    error_message = "No."
  }
}
output "plain" { value = terraform_data.srv.id }
`,
  });
  expect(text).toMatch(/output "host" \{[^}]*depends_on = \[terraform_data.migrate\]\s+precondition \{/);
});

test("a module's output is not hoisted where another root needs the object behind it", async () => {
  const files = {
    'a/main.tf': `module "m" {
  source = "../mod"
  name   = "x.txt"
  peer   = random_id.k.hex
}
resource "random_id" "k" {
  byte_length = 4
  keepers     = { n = module.m.name }
}
`,
    'b/main.tf': `module "m" {
  source = "../mod"
  name   = "y.txt"
}
resource "local_file" "copy" {
  source   = module.m.name
  filename = "copy.txt"
}
`,
    'mod/main.tf': `variable "name" {}
variable "peer" { default = "" }
resource "time_sleep" "slow" { create_duration = "2s" }
resource "local_file" "b" {
  filename = var.name
  content  = "\${var.peer}\${time_sleep.slow.id}"
}
output "name" { value = local_file.b.filename }
`,
  };
  const idsIn = async (source) => (await diagnosisOf(source, { root: 'a' })).cycles[0].fixes.map(({ id }) => id);
  expect(await idsIn(files)).toEqual(['hoist-value:random_id.k-module.m']);
  expect(await idsIn({ ...files, 'b/main.tf': '' })).toEqual([
    'hoist-value:random_id.k-module.m',
    'hoist-value:module.m.output.name-local_file.b',
  ]);
});

test('a lookup that waits through a reference is replaced only on an assumption', async () => {
  const { fix } = await withFix(
    'read-directly',
    `resource "local_file" "f" {
  filename = "x.txt"
  content  = "hi"
}
resource "terraform_data" "edit" {
  input = local_file.f.filename
  provisioner "local-exec" { command = "sleep 1; printf more >> x.txt" }
}
data "local_file" "f" {
  filename = terraform_data.edit.input
}
output "o" { value = data.local_file.f.content }
`,
  );
  expect(fix.costs[0]).toContain('need not wait for `terraform_data.edit`');
});

test('a wait for a permission is dropped only on an assumption', async () => {
  expect(
    (
      await withFix(
        'drop-depends-on',
        `resource "aws_iam_role" "r" {
  name               = "r"
  assume_role_policy = "{}"
}
resource "aws_iam_role_policy" "p" {
  role   = aws_iam_role.r.id
  policy = jsonencode({ Statement = [{ Action = "sqs:ReceiveMessage", Resource = "*" }, { Action = "lambda:GetEventSourceMapping", Resource = aws_lambda_event_source_mapping.m.arn }] })
}
resource "aws_lambda_function" "f" {
  function_name = "f"
  role          = aws_iam_role.r.arn
}
resource "aws_lambda_event_source_mapping" "m" {
  function_name    = aws_lambda_function.f.arn
  event_source_arn = "arn:aws:sqs:us-east-1:111111111111:q"
  depends_on       = [aws_iam_role_policy.p]
}
`,
      )
    ).fix.safety,
  ).toBe('unverified');
});
