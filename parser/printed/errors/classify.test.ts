import { describe, expect, test } from 'vitest';
import { classifyError } from './classify.js';
import { STORED_ERROR } from './schema.js';

const SECRET = 'dummy-value-7';
const on = (address, summary, rest = {}) => classifyError({ summary, detail: '', address, ...rest });

describe('a failed step', () => {
  test.each([
    [
      'not-enabled',
      `Error creating KeyRing: googleapi: Error 403: KMS API has not been used in project ${SECRET} before`,
    ],
    ['not-enabled', `creating Vault: Code="MissingSubscriptionRegistration" ${SECRET}`],
    [
      'not-permitted',
      'creating Function: InvalidParameterValueException: The role defined for the function cannot be assumed by Lambda.',
    ],
    ['not-permitted', `checking for presence of existing Secret "${SECRET}": StatusCode=403 Code="Forbidden"`],
    ['not-found', `namespaces "${SECRET}" not found`],
    [
      'not-found',
      `creating Instance: InvalidParameterValue: Value (${SECRET}) is invalid. Invalid IAM Instance Profile name`,
    ],
    ['not-found', 'unable to build kubernetes objects: no matches for kind "Issuer" in version "v1"'],
    ['not-ready', 'creating Service: The target group does not have an associated load balancer.'],
    ['not-ready', 'Internal error occurred: failed calling webhook "a.b": no endpoints available for service'],
    ['in-use', `deleting Security Group (${SECRET}): DependencyViolation: resource has a dependent object`],
    [
      'in-use',
      `Error when reading or editing Template: ${SECRET} is already being used by x, resourceInUseByAnotherResource`,
    ],
    ['in-use', 'deleting Subnet: Code="InUseSubnetCannotBeDeleted"'],
    ['already-exists', `creating IAM Role (${SECRET}): EntityAlreadyExists`],
    ['already-exists', 'cannot re-use a name that is still in use'],
    ['concurrent-change', 'creating Subnet: Code="AnotherOperationInProgress"'],
    ['concurrent-change', 'another operation (install/upgrade/rollback) is in progress'],
    ['not-permitted', 'creating Stream: the role that is attached to it is not authorized'],
    ['other', 'getting credentials: exec: executable aws not found'],
    ['timed-out', 'context deadline exceeded'],
    ['step-failed', `creating Thing: the server said ${SECRET}`],
    ['provisioner-failed', 'local-exec provisioner error'],
    [
      'provider-on-localhost',
      'Post "http://localhost/api/v1/namespaces": dial tcp 127.0.0.1:80: connect: connection refused',
    ],
    [
      'provider-unconfigured',
      'Kubernetes cluster unreachable: invalid configuration: no configuration has been provided',
    ],
    ['other', 'creating VPC: VpcLimitExceeded: The maximum number of VPCs has been reached.'],
    ['other', "Error creating instance: googleapi: Error 403: Quota 'CPUS' exceeded."],
    ['other', 'creating Bucket: StatusCode: 403, api error ExpiredToken'],
    ['other', `creating Bucket: "${SECRET}" is not a valid name`],
  ])('is %s: %s', (cause, summary) => {
    const error = on('x_y.a', summary);
    expect(error.cause).toBe(cause);
    expect(JSON.stringify(error)).not.toContain(SECRET);
  });

  test('counts on any provider once the log shows the step', () => {
    expect(on('x_y.a', 'Oops').cause).toBe('other');
    expect(on('x_y.a', 'Oops', { action: 'create' }).cause).toBe('step-failed');
  });

  test('is a provisioner’s whatever its command printed', () => {
    const detail = 'Output: dial tcp 127.0.0.1:5432: no such file or directory, quota exceeded';
    expect(on('x_y.a', 'local-exec provisioner error', { detail }).cause).toBe('provisioner-failed');
  });

  test.each([
    ['delete', 'Error deleting subnet: in use'],
    ['delete', 'waiting for EC2 Subnet (s-1) delete: timeout while waiting'],
    ['create', 'error creating role: already exists'],
  ])('takes its action, %s, from the message', (action, summary) => {
    expect(on('x_y.a', summary).action).toBe(action);
  });
});

test.each([
  ['empty-lookup', 'no matching EC2 VPC found'],
  ['empty-lookup', 'Your query returned no results. Please change your search criteria and try again.'],
  ['empty-lookup', `Resource Group "${SECRET}" was not found`],
  ['empty-lookup', "reading EKS Cluster (a): couldn't find resource"],
  ['missing-file', 'error archiving directory: could not archive missing directory: ./dist'],
  ['missing-state', 'Unable to find remote state'],
  ['other', 'multiple EC2 VPCs matched; use additional constraints'],
])('a lookup is %s: %s', (cause, summary) => {
  expect(on('module.m.data.x_y.a', summary).cause).toBe(cause);
});

test.each([
  ['Error acquiring the state lock', 'ConditionalCheckFailedException: not found'],
  ['Invalid count argument', 'The given "count" argument value is null. An integer is required.'],
  ['Invalid for_each argument', 'Sensitive values cannot be used as for_each arguments.'],
  ['Reference to undeclared resource', 'A managed resource "a" "b" has not been declared in the root module.'],
  ['Failed to load "tfplan" as a plan file', 'stat tfplan: no such file or directory'],
  ['Failed to query available provider packages', 'the registry does not exist'],
  ['Unsupported attribute', 'This object does not have an attribute named "arn".'],
])('%s is not about order', (summary, detail) => {
  expect(classifyError({ summary, detail }).cause).toBe('other');
});

describe('names', () => {
  test('of an unknown for_each, across wrapped lines', () => {
    const detail =
      'The "for_each" map includes keys derived from resource attributes that cannot\nbe determined until apply';
    expect(classifyError({ summary: 'Invalid for_each argument', detail, context: 'module "m"' })).toMatchObject({
      cause: 'unknown-count',
      attribute: 'for_each',
      block: 'module.m',
    });
  });

  test('in the words of 0.11', () => {
    const summary = "module.m.x_y.a: value of 'count' cannot be computed";
    expect(classifyError({ summary, detail: '' })).toMatchObject({ cause: 'unknown-count', address: 'module.m.x_y.a' });
  });

  test('in the nested list of 0.11, and never a value that looks like one', () => {
    const detail =
      '1 error(s) occurred:\n\n* module.m.x_y.a (destroy): 1 error(s) occurred:\n\n* x_y.a: Error deleting: in use';
    expect(classifyError({ summary: 'Error applying plan:', detail })).toEqual({
      cause: 'in-use',
      address: 'module.m.x_y.a',
      action: 'delete',
    });
    expect(classifyError({ summary: 'my_bucket.example: went wrong', detail: '' })).toEqual({ cause: 'other' });
  });

  test('of an inconsistent plan stop at the top-level attribute', () => {
    const detail = `When expanding the plan for x_y.a[0] to include new values learned so far during apply, provider\n"registry.terraform.io/x/x" produced an invalid new value for .tags["${SECRET}"]: was cty.StringVal("${SECRET}")`;
    const error = classifyError({ summary: 'Provider produced inconsistent final plan', detail });
    expect(error).toEqual({ cause: 'inconsistent-plan', address: 'x_y.a[0]', attribute: 'tags' });
  });

  test('of a function in a local', () => {
    const error = classifyError({
      summary: 'Error in function call',
      detail: `Call to function "filemd5" failed: open ${SECRET}: no such file or\ndirectory.`,
      context: 'locals',
      excerpt: `  13:   hash = filemd5("${SECRET}")`,
    });
    expect(error).toEqual({ cause: 'missing-file', block: 'local.hash', call: 'filemd5' });
  });

  test('of units survive storing', () => {
    const summary =
      'resolving dependency "net" outputs: /live/net/terragrunt.hcl is a dependency of /live/app/terragrunt.hcl but detected no outputs.';
    expect(STORED_ERROR.parse(classifyError({ summary, detail: '' }))).toEqual({
      cause: 'unit-without-outputs',
      block: 'dependency.net',
      unit: '/live/app',
      units: ['/live/net'],
    });
  });

  test('of a loop of units, and of moves', () => {
    const summary = 'Found a dependency cycle between modules: /a/terragrunt.hcl -> /b -> /a/terragrunt.hcl';
    expect(classifyError({ summary, detail: '' })).toMatchObject({ cause: 'unit-cycle', units: ['/a', '/b'] });
    const detail = 'The following:\n  - m/main.tf:2,1: x_y.a[*] → x_y.b[*]\n';
    expect(classifyError({ summary: 'Cyclic dependency in move statements', detail }).moves).toEqual([
      { file: 'm/main.tf', line: 2 },
    ]);
  });
});
