import { expect, test } from 'vitest';
import { readPrinted, refusalIn } from '../../../../parser/index.js';
import { API_IS_OFF, diagnosisBeside, errorOn, KEY_RING } from '../../../../testing/errors.js';
import { HELD_TYPES, PREREQUISITES } from '../../../knowledge/index.js';
import { fails } from '../../diagnose.js';

const RING = 'google_kms_key_ring.records[3]';

test('a refusal takes the wait that it lacks, through an instance key', async () => {
  const { error, finding } = await diagnosisBeside(KEY_RING, errorOn(RING, API_IS_OFF));
  expect(error).toMatchObject({ kind: 'apply-failed', address: RING, location: { file: 'main.tf', line: 1 } });
  expect(finding.rule).toBe('missing-order');
  expect(finding.fixes[0].resolves).toBe(true);
});

test.each([
  'Error creating KeyRing: googleapi: Error 409: KeyRing already exists',
  "Error creating KeyRing: googleapi: Error 403: Permission 'cloudkms.keyRings.create' denied",
  'Error creating KeyRing: something new',
])('it takes none that would read otherwise: %s', async (summary) => {
  const { error } = await diagnosisBeside(KEY_RING, errorOn(RING, summary));
  expect(error).toMatchObject({ kind: 'apply-failed', finding: undefined, isMended: false });
});

test('a module that is called twice has its finding once, for both calls', async () => {
  const source = {
    'main.tf': 'module "a" {\n source = "./m"\n}\nmodule "b" {\n source = "./m"\n}\n',
    'm/main.tf': KEY_RING.replaceAll('"p"', 'var.p') + '\nvariable "p" {\n default = "p"\n}\n',
  };
  const { finding } = await diagnosisBeside(source, errorOn(`module.b.${RING}`, API_IS_OFF));
  expect(finding.rule).toBe('missing-order');
});

test('a wait that is there is named, and proves nothing', async () => {
  const source = KEY_RING.replace('count ', 'depends_on = [google_project_service.kms]\n    count ');
  const diagnosis = await diagnosisBeside(source, errorOn(RING, API_IS_OFF));
  expect(diagnosis.error.explanation).toContain('It waits for `google_project_service.kms`');
  expect(diagnosis.error).toMatchObject({ isMended: false, mayBeMended: true });
  expect(fails(diagnosis)).toBe(true);
  expect(fails(diagnosis, 'cycle')).toBe(false);
  expect(fails(diagnosis, 'never')).toBe(false);
});

const group = (lifecycle = '') => `
  resource "aws_security_group" "web" {
    name = "web"
    ${lifecycle}
  }

  resource "aws_instance" "web" {
    vpc_security_group_ids = [aws_security_group.web.id]
  }
`;
const HELD = errorOn('aws_security_group.web', 'deleting Security Group (sg-1): DependencyViolation');

test('a failed destroy gets the finding of the replacement, and its proved fix', async () => {
  const { finding } = await diagnosisBeside(group(), HELD);
  expect(finding.rule).toBe('destroyed-in-use');
  expect(finding.fixes[0]).toMatchObject({ kind: 'create-first', resolves: true });
});

test('but not where the log has destroyed the user too', async () => {
  const log = [
    'aws_instance.web: Destroying... [id=i-1]',
    'aws_instance.web: Destruction complete after 3s',
    'aws_security_group.web: Destroying... [id=sg-1]',
  ];
  const { error, findings } = await diagnosisBeside(group(), `${log.join('\n')}\n${HELD}`);
  expect(findings.map(({ rule }) => rule)).not.toContain('destroyed-in-use');
  expect(error.explanation).toContain('`aws_instance.web`');
});

test('a name that is taken gets the finding of the replacement', async () => {
  const source = group('lifecycle {\n      create_before_destroy = true\n    }');
  const text = errorOn('aws_security_group.web', 'creating Security Group (web): InvalidGroup.Duplicate');
  expect((await diagnosisBeside(source, text)).finding.rule).toBe('name-taken');
});

const NAMESPACE = `
  resource "kubernetes_namespace" "app" {
    metadata {
      name = "app"
    }
  }

  resource "kubernetes_secret" "key" {
    metadata {
      name      = "key"
      namespace = "app"
    }
  }
`;

test('a name that stands for a reference explains "not found", and a destroy in the wrong order', async () => {
  const created = await diagnosisBeside(NAMESPACE, errorOn('kubernetes_secret.key', 'namespaces "app" not found'));
  expect(created.finding.needs).toEqual(['kubernetes_namespace.app']);
  const destroyed = await diagnosisBeside(NAMESPACE, errorOn('kubernetes_namespace.app', 'deleting: is not empty'));
  expect(destroyed.finding.id).toBe(created.finding.id);
});

test('a log group that exists already leads to the function that made it', async () => {
  const source = `
    resource "aws_lambda_function" "api" {
      function_name = "api"
    }

    resource "aws_cloudwatch_log_group" "api" {
      name = "/aws/lambda/api"
    }
  `;
  const text = errorOn('aws_cloudwatch_log_group.api', 'creating Log Group: ResourceAlreadyExistsException');
  expect((await diagnosisBeside(source, text)).finding.node).toBe('aws_lambda_function.api');
});

test('an address that is not here, or is in a module without source, is said to be so', async () => {
  const source = 'module "eks" {\n  source = "a/b/aws"\n}\n';
  const said = async (address) => (await diagnosisBeside(source, errorOn(address, 'creating: AccessDenied'))).error;
  expect((await said('x_y.a')).explanation).toContain('The source has no `x_y.a`');
  expect((await said('module.eks.x_y.a')).explanation).toContain('inside `module.eks`');
});

test('no error that a missing wait is known for is taken for one that is not about order', () => {
  const words = PREREQUISITES.flatMap(({ failsWith }) => failsWith ?? []);
  const causeOf = (each) => readPrinted(errorOn('x_y.a', `putting Thing: ${each}`)).printouts[0].errors[0].cause;
  expect(words.filter((each) => causeOf(each) === 'other')).toEqual([]);
});

test('each refusal to delete what is held is known as that', () => {
  expect(HELD_TYPES.filter(({ refusal }) => refusalIn(refusal) !== 'in-use')).toEqual([]);
});
