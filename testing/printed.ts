// What Terraform prints, each with a value that must never be kept.
export const VALUE = 'dummy-value-7';
export const CYCLE = 'Error: Cycle: aws_security_group.api, aws_security_group.worker\n';

const outputs = (name) =>
  JSON.stringify({ [name]: { sensitive: true, type: 'string', value: VALUE } }, undefined, 2) + '\n';

const SHOWN = `# terraform_data.a:
resource "terraform_data" "a" {
    endpoint = "${VALUE}"
    id       = "5cf09506"
}
`;

const PLAN = `Terraform will perform the following actions:

  # terraform_data.a will be created
  + resource "terraform_data" "a" {
      + id    = (known after apply)
      + input = "${VALUE}"
    }

Plan: 1 to add, 0 to change, 0 to destroy.
`;

export const PRINTED = {
  'output -json': outputs('db'),
  'output -json whose first output is named like a block': outputs('data'),
  'output -json after a prompt': `$ terraform output -json\n${outputs('db')}`,
  output: `endpoint = "${VALUE}"\npw = <sensitive>\n`,
  show: SHOWN,
  'show in colour': `${SHOWN}\n\x1b[0m\x1b[1m\x1b[32m\nOutputs:\n\n\x1b[0mpw = "${VALUE}"\n`,
  'show of an instance in a module': SHOWN.replace(
    'terraform_data.a:',
    'module.m["a b"].terraform_data.a[0]: (tainted)',
  ),
  'show of an object without an id': `# x_y.a:\nresource "x_y" "a" {\n    a = "${VALUE}"\n    b = (sensitive value)\n}\n`,
  'one output under its command': `me@host:~/infra$ terraform output -raw db\n${VALUE}\n`,
  'show in a CI log': SHOWN.replace(/^/gm, '2026-03-01T10:00:00.1234567Z '),
  'a plan': PLAN,
  'a plan in a CI log': PLAN.replace(/^/gm, '2026-03-01T10:00:00.1234567Z '),
  'a plan that only moves': `  # x_y.a has moved to x_y.b\n    resource "x_y" "b" {\n        id = "${VALUE}"\n    }\n\nPlan: 0 to add, 0 to change, 0 to destroy.\n`,
  'an apply': `terraform_data.a: Creation complete after 0s [id=${VALUE}]\n`,
  'JSON lines': `{"@level":"info","@module":"terraform.ui","outputs":{"a":{"value":"${VALUE}"}},"type":"outputs"}\n`,
  'the log of another error': `+ export X=${VALUE}\n╷\n│ Error: Invalid count argument\n│ \n│   on main.tf line 2\n╵\n`,
  state: JSON.stringify({ version: 4, terraform_version: '1.15.5', lineage: 'x', outputs: { a: { value: VALUE } } }),
};

export const LOG = `+ export X=${VALUE}\n${PLAN}╷\n│ ${CYCLE}│ \n╵\n# cleaning up ${VALUE}\n`;
