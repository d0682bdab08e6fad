import { expect, test } from 'vitest';
import { analyse, filesOf, MUTUAL_GROUPS } from '../../../testing/source.js';
import { chosenMove, offeredSplits } from '../../index.js';

const splitsIn = async (source) => offeredSplits(await analyse(filesOf(source), { root: '.' }));

const several = (count, type, name, body = () => '') =>
  Array.from({ length: count }, (_, i) => `resource "${type}" "${name}${i}" {\n${body(i)}\n}\n`).join('');

const LAYERED = {
  'network.tf': `resource "aws_vpc" "main" {}\n${several(4, 'aws_subnet', 's', () => 'vpc_id = aws_vpc.main.id')}`,
  'main.tf': several(8, 'aws_instance', 'i', () => 'subnet_id = aws_subnet.s0.id'),
};

test('a cut has its layers, its values and a name, and `move` makes it', async () => {
  const analysis = await analyse(filesOf(LAYERED), { root: '.' });
  const { splits } = offeredSplits(analysis);
  expect(splits).toMatchObject([
    {
      intoRoot: 'network',
      leaving: 'lower',
      lower: { resources: 5 },
      upper: { resources: 8 },
      values: ['aws_subnet.s0.id'],
    },
  ]);
  expect(chosenMove(analysis, splits[0]).fix).toBeDefined();
});

test('the folder is a free one', async () => {
  expect((await splitsIn({ ...LAYERED, 'network/notes.md': 'x\n' })).splits[0].intoRoot).toBe('network-2');
});

test('a provider is best apart from what configures it', async () => {
  const cluster = `resource "aws_eks_cluster" "shop" { name = aws_instance.i0.id }
provider "kubernetes" { host = aws_eks_cluster.shop.endpoint }
${several(4, 'kubernetes_namespace_v1', 'n')}`;
  const [best] = (await splitsIn({ ...LAYERED, 'cluster.tf': cluster })).splits;
  expect(best.merits[0]).toContain('The `kubernetes` provider is apart from `aws_eks_cluster.shop`');
});

test('two halves that do not refer to each other are a cut', async () => {
  const chain = (name) => several(4, 'random_pet', name, (i) => (i ? `prefix = random_pet.${name}${i - 1}.id` : ''));
  const [best] = (await splitsIn(chain('a') + chain('b'))).splits;
  expect(best).toMatchObject({ values: [], waits: 0, upper: { resources: 4 }, lower: { resources: 4 } });
});

test('a module goes whole, and its resources count', async () => {
  const calls = ['a', 'b'].map((name) => `module "${name}" { source = "./m" }\n`).join('');
  const [best] = (await splitsIn({ 'main.tf': calls, 'm/main.tf': several(5, 'random_pet', 'p') })).splits;
  expect(best).toMatchObject({ addresses: [expect.stringMatching(/^module\.\w$/)], lower: { resources: 5 } });
});

test('what the move would change stays', async () => {
  const file = 'resource "local_file" "f" {\nfilename = "a.txt"\ncontent = aws_vpc.main.id\n}\n';
  const { splits } = await splitsIn({ ...LAYERED, 'network.tf': LAYERED['network.tf'] + file });
  expect(splits.length).toBeGreaterThan(0);
  expect(splits.flatMap(({ addresses }) => addresses)).not.toContain('local_file.f');
});

const allBefore = (i) => Array.from({ length: i }, (_, j) => `random_pet.p${j}.id, random_pet.p${j}.prefix`).join(', ');

test.each([
  ['too small', several(3, 'random_pet', 'p')],
  ['has a cycle', MUTUAL_GROUPS + several(10, 'random_pet', 'p')],
  ['too tangled', several(30, 'random_pet', 'p', (i) => `prefix = join("", [${allBefore(i)}])`)],
  [
    'Nearly everything is in `module.all`',
    {
      'main.tf': 'module "all" { source = "./m" }\nresource "random_pet" "leaf" {}\n',
      'm/main.tf': several(30, 'random_pet', 'p'),
    },
  ],
])('there is no cut: %s', async (reason, source) => {
  expect(await splitsIn(source)).toEqual({ splits: [], reason: expect.stringContaining(reason) });
});

test('what is tied by its name only is never called independent', async () => {
  const source = {
    'buckets.tf': several(6, 'google_storage_bucket', 'b', (i) => `name = "shop-${i}"`),
    'acl.tf': several(6, 'google_storage_bucket_acl', 'a', () => 'bucket = "shop-0"'),
  };
  const { splits } = await splitsIn(source);
  const [bucket, acl] = ['google_storage_bucket.b0', 'google_storage_bucket_acl.a0'];
  expect(splits.length).toBeGreaterThan(0);
  for (const { upper, lower, waits } of splits) {
    expect(upper.addresses.includes(bucket) && lower.addresses.includes(acl)).toBe(false);
    expect(waits > 0).toBe(lower.addresses.includes(bucket) && upper.addresses.includes(acl));
  }
});

test('modules of mixed contents are not named after the largest minority', async () => {
  const calls = ['shop', 'blog'].map((name) => `module "${name}" { source = "./m" }\n`).join('');
  const types = ['aws_iam_role', 'aws_iam_policy', 'aws_ecs_service', 'aws_s3_bucket', 'aws_sqs_queue'];
  const { splits } = await splitsIn({
    'main.tf': calls + several(12, 'aws_vpc', 'v'),
    'm/main.tf': types.map((type) => several(1, type, 'x')).join(''),
  });
  expect(splits.map(({ intoRoot }) => intoRoot)).not.toContain('identity');
});
