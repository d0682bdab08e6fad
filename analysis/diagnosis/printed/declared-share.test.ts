import { expect, test } from 'vitest';
import { analyse, filesOf } from '../../../testing/source.js';
import { declaredAmong } from './declared-share.js';

test('a call without source may hold any address, however deep the call lies', async () => {
  const { graph } = await analyse(
    filesOf({
      'main.tf': 'module "app" { source = "./app" }\nmodule "vpc" { source = "acme/vpc/aws" }',
      'app/main.tf': 'module "db" { source = "acme/db/aws" }',
    }),
  );
  const errors = ['module.vpc', 'module.app.module.db', 'module.app'].map((call) => ({ address: `${call}.aws_vpc.a` }));
  expect(declaredAmong(graph, { errors })).toEqual([1, 1, 0]);
});
