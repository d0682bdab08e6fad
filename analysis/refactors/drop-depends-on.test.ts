import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../testing/source.js';

test('removes only the backward entry', async () => {
  const { text, after } = await withFix(
    'drop-depends-on',
    `
    resource "terraform_data" "network" {
      depends_on = [terraform_data.account, terraform_data.server] # why not
    }
    resource "terraform_data" "server" { input = terraform_data.network.id }
    resource "terraform_data" "account" {}
  `,
  );
  expect(text).toContain('depends_on = [terraform_data.account] # why not');
  expect(after.status).toBe('No cycles');
});

test("leaves a lookup's wait for what it reads", async () => {
  const kinds = await kindsOffered(`
    resource "aws_ssm_parameter" "host" { value = terraform_data.server.id }
    data "aws_ssm_parameter" "host" { depends_on = [aws_ssm_parameter.host] }
    resource "terraform_data" "server" { input = data.aws_ssm_parameter.host.value }
  `);
  expect(kinds).toEqual(['manual']);
});

test('is not offered where it would leave the loop whole', async () => {
  const kinds = await kindsOffered(`
    resource "terraform_data" "a" {
      input      = terraform_data.b.id
      depends_on = [terraform_data.c]
    }
    resource "terraform_data" "b" { input = terraform_data.a.id }
    resource "terraform_data" "c" { input = terraform_data.b.id }
  `);
  expect(kinds).toEqual(['manual']);
});
