import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../../testing/source.js';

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
