import { expect, test } from 'vitest';
import { withFix } from '../../testing/source.js';

test('turns a splat into the one output of each instance', async () => {
  const { text, after, fix } = await withFix('narrow-reference', {
    'main.tf': `
      module "node" {
        source = "./node"
        count  = 2
        peer   = terraform_data.registry.id
      }
      resource "terraform_data" "registry" {
        input = module.node[*].early
      }
    `,
    'node/main.tf': `
      variable "peer" {}
      resource "terraform_data" "early" {}
      resource "terraform_data" "late" { input = var.peer }
      output "early" { value = terraform_data.early.id }
    `,
  });
  expect(text).toContain('input = [module.node[0].early, module.node[1].early]');
  expect(fix.costs.join()).toContain('keys are spelled out');
  expect(after.status).toBe('No cycles');
});
