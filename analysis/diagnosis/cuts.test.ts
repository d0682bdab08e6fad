import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const PARALLEL = `
  resource "terraform_data" "a" { input = terraform_data.b.id }
  resource "terraform_data" "b" {
    input      = terraform_data.a.id
    depends_on = [terraform_data.a]
  }
`;

test.each([
  ['explicit', ['implicit'], '1 cycle'],
  ['implicit', ['explicit'], '1 cycle'],
  [undefined, [], 'No cycles'],
])('a cut of the kind %s leaves %j', async (kind, left, status) => {
  const cut = { from: 'terraform_data.b', to: 'terraform_data.a', kind };
  const diagnosis = await diagnosisOf(PARALLEL, { cuts: [cut] });
  expect(diagnosis.edges.filter(({ from, to }) => from === cut.from && to === cut.to).map((edge) => edge.kind)).toEqual(
    left,
  );
  expect(diagnosis.status).toBe(status);
});
