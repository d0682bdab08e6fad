import { expect, test } from 'vitest';
import { withFix } from '../../testing/source.js';

const APP = `
  variable "peer" { default = null }
  resource "terraform_data" "early" {}
  resource "terraform_data" "late" { input = var.peer }
  output "early" { value = terraform_data.early.id }
`;

test('waits for the part of a module that does not wait in turn', async () => {
  const { text, after } = await withFix('narrow-depends-on', {
    'main.tf': `
      module "app" {
        source = "./app"
        peer   = terraform_data.job.id
      }
      resource "terraform_data" "job" {
        depends_on = [module.app]
      }
    `,
    'app/main.tf': APP,
  });
  expect(text).toContain('depends_on = [module.app.early]');
  expect(after.order.create.flat()).toEqual([
    'module.app.terraform_data.early',
    'terraform_data.job',
    'module.app.terraform_data.late',
  ]);
});

test("hands a call's wait to the part of the module that can wait", async () => {
  const { after } = await withFix('narrow-depends-on', {
    'main.tf': `
      module "app" {
        source     = "./app"
        depends_on = [terraform_data.job]
      }
      resource "terraform_data" "job" { input = module.app.early }
    `,
    'app/main.tf': APP,
  });
  expect(after.order.create.flat()).toEqual([
    'module.app.terraform_data.early',
    'terraform_data.job',
    'module.app.terraform_data.late',
  ]);
});
