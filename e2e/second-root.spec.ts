import { expect, test } from './app.js';

const CLUSTER = `resource "aws_eks_cluster" "shop" {
  tags = { Namespace = kubernetes_namespace_v1.web.id }
}

provider "kubernetes" {
  host = aws_eks_cluster.shop.endpoint
}

resource "kubernetes_namespace_v1" "web" {}
`;

test("a second root's script can be downloaded after the fix is applied and the page reloaded", async ({
  app,
  page,
}) => {
  await app.paste(CLUSTER);
  await app.button('Simulate').first().click();
  await app.button('Apply').click();
  await expect(app.diagnosis.getByRole('heading', { name: 'Applied 1' })).toBeVisible();
  await page.reload();
  await expect(app.button('Copy the script')).toBeVisible();
  const script = String(await app.download('Download the script'));
  expect(script).toMatch(/^#!\/usr\/bin\/env bash\n[^]*kubernetes_namespace_v1\.web[^]*state push/);
});
